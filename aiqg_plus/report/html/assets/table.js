// The table of outputs: sorted, filtered and paged in memory, with only one page in the document.

const collator = new Intl.Collator("en", { numeric: true });
const USUAL_SIZE = "25";

const SORT_KEYS = {
  status: (row) => row.gravity,
  case: (row) => row.suite.name,
  id: (row) => row.id,
  findings: (row) => -(row.findings.length + (row.omitted ?? 0)),
  score: (row) => row.score,
  facts: (row) => row.facts && row.facts.kept / row.facts.total,
};

/** What each filter offers for a row. */
const FACETS = {
  status: (row) => [row.status],
  change: (row) => row.tags.filter((tag) => tag !== "allowed"),
  case: (row) => [row.suite.name],
  check: (row) => row.missed,
  cause: (row) => row.causes,
  figure: (row) => row.counted,
};

const countOutputs = (rows) => rows.reduce((count, row) => count + (row.id !== null), 0);

/** Chooses an option, or `fallback` if the list has no such one. */
function choose(select, value, fallback = "") {
  select.value = value ?? fallback;
  if (select.selectedIndex < 0) select.value = fallback;
}

class OutputTable {
  constructor(rows) {
    this.rows = rows;
    this.node = byId("table");
    const unused = {
      case: rows.every((row) => row.suite === rows[0].suite),
      score: rows.every((row) => row.score === null),
      facts: rows.every((row) => row.facts === null),
    };
    for (const heading of [...this.node.tHead.rows[0].cells]) {
      const column = heading.dataset.sort;
      if (unused[column]) heading.remove();
      else heading.addEventListener("click", () => this.sortBy(column, this.column === column ? -this.direction : 1));
    }
    this.columns = [...this.node.tHead.rows[0].cells].map((heading) => heading.dataset.sort);
    for (const name of Object.keys(FACETS)) this.fillFilter(name);
    byId("filters").addEventListener("submit", (event) => event.preventDefault());
    byId("search").addEventListener("input", () => this.filter());
    byId("clear").addEventListener("click", () => this.select({}));
    byId("size").addEventListener("change", () => this.show(1));
    byId("page").addEventListener("change", () => this.turnTo(Math.round(byId("page").valueAsNumber) || 1));
    byId("previous").addEventListener("click", () => this.turnTo(this.page - 1));
    byId("next").addEventListener("click", () => this.turnTo(this.page + 1));
    byId("open-all").addEventListener("click", () => this.toggleAll());
    followAddress((address) => this.restore(address));
  }

  restore(address) {
    this.setFilters(Object.fromEntries(address));
    choose(byId("size"), address.get("size"), USUAL_SIZE);
    this.opened = new Set(address.getAll("open"));
    const column = this.columns.includes(address.get("sort")) ? address.get("sort") : "status";
    this.sortBy(column, address.has("reversed") ? -1 : 1, Math.round(Number(address.get("page"))) || 1);
  }

  /** What differs from the view that the page opens with. */
  view() {
    const unless = (usual, value) => value !== usual && value;
    return {
      ...Object.fromEntries(["search", ...Object.keys(FACETS)].map((name) => [name, byId(name).value])),
      sort: unless("status", this.column),
      reversed: this.direction < 0 && "yes",
      size: unless(USUAL_SIZE, byId("size").value),
      page: unless(1, this.page),
      open: this.shown.map((row) => row.key).filter((key) => this.opened.has(key)),
    };
  }

  fillFilter(name) {
    const counts = new Map();
    for (const row of this.rows) {
      for (const value of new Set(FACETS[name](row))) counts.set(value, (counts.get(value) ?? 0) + (row.id !== null));
    }
    const select = byId(name);
    for (const [value, count] of counts) {
      const label = `${name === "cause" ? "counts against " : ""}${visible(value)}`;
      select.add(Object.assign(new Option(count ? `${label} (${number(count)})` : label, value), { title: label }));
    }
    select.hidden = counts.size < (name === "case" ? 2 : 1);
    select.addEventListener("change", () => this.filter());
  }

  /** Sets every filter: those not given are cleared. */
  setFilters(values) {
    byId("search").value = values.search ?? "";
    for (const name of Object.keys(FACETS)) choose(byId(name), values[name]);
  }

  select(values) {
    this.setFilters(values);
    this.filter();
    byId("search").focus({ preventScroll: true });
  }

  sortBy(column, direction, page) {
    Object.assign(this, { column, direction });
    const key = SORT_KEYS[column];
    this.sorted = this.rows.toSorted((first, second) => {
      const a = key(first);
      const b = key(second);
      if (a === b) return 0;
      if (a === null || b === null) return a === null ? 1 : -1;
      return direction * (typeof a === "string" ? collator.compare(a, b) : a - b);
    });
    for (const heading of this.node.tHead.rows[0].cells) {
      const order = direction > 0 === (column !== "findings") ? "ascending" : "descending";
      heading.setAttribute("aria-sort", heading.dataset.sort === column ? order : "none");
    }
    this.filter(page);
  }

  filter(page = 1) {
    const query = byId("search").value;
    const chosen = Object.keys(FACETS)
      .map(byId)
      .filter((select) => select.value);
    const keep = (rows, { id, value }) => rows.filter((row) => FACETS[id](row).includes(value));
    this.matching = searched(chosen.reduce(keep, this.sorted), query);
    const named = chosen.map((select) => `${select.ariaLabel.toLowerCase()}: ${select.selectedOptions[0].title}`);
    if (query.trim()) named.push(`search: ${visible(query)}`);
    byId("filtered").textContent = named.length > 0 ? `Filtered by ${named.join("; ")}` : "";
    byId("clear").hidden = named.length === 0;
    this.show(page);
  }

  /** The focus goes where the reader looks: with the top of the table, or on the pager where that is still in view. */
  turnTo(page) {
    const earlier = this.page;
    this.show(page);
    if (this.page === earlier) return;
    if (this.node.getBoundingClientRect().top < 0) byId("outputs").scrollIntoView();
    const { top, bottom } = document.activeElement.getBoundingClientRect();
    if (top < 0 || bottom > innerHeight) this.node.querySelector(".opener").focus();
  }

  show(page) {
    const size = Number(byId("size").value);
    const pages = Math.max(1, Math.ceil(this.matching.length / size));
    this.page = Math.min(Math.max(page, 1), pages);
    const first = (this.page - 1) * size;
    this.shown = this.matching.slice(first, first + size);
    this.node.tBodies[0].replaceChildren();
    for (const row of this.shown) this.addLine(row);
    byId("count").textContent = this.countLine(first);
    Object.assign(byId("page"), { value: this.page, max: pages });
    byId("pages").textContent = `of ${number(pages)}`;
    byId("previous").ariaDisabled = this.page === 1;
    byId("next").ariaDisabled = this.page === pages;
    this.changed();
  }

  /** A row for a whole case is no output, and is counted apart. */
  countLine(first) {
    const [before, shown, total, all] = [this.matching.slice(0, first), this.shown, this.matching, this.rows].map(
      countOutputs,
    );
    const range = shown ? `${number(before + 1)}–${number(before + shown)}` : "0";
    const among = total < all ? ` that match, among ${number(all)}` : "";
    const cases = this.matching.length - total;
    const line = [total && `${range} of ${number(total)}${among}`, cases && plural(cases, "whole case")].filter(
      Boolean,
    );
    return (
      line.join(", and ") ||
      `No output matches${byId("left-out") ? " in what this report holds; see the note above" : ""}`
    );
  }

  addLine(row) {
    const button = element(
      "button.opener",
      row.id === null ? element("i", "whole case") : element("span.text", row.id),
    );
    const others = row.findings.length + (row.omitted ?? 0) - 1;
    const message =
      row.lead?.message ?? (row.counted.length > 0 && element("span.muted", `Counted: ${row.counted.join(", ")}`));
    const cells = {
      status: [pill(row.status), row.tags.map((tag) => element(`span.tag.${tag}`, tag))],
      case: row.suite.name,
      id: button,
      findings:
        message && element("div", element("span.text", message), others > 0 && element("small", `+${number(others)}`)),
      score: row.score?.toFixed(2),
      facts: row.facts && `${row.facts.kept}/${row.facts.total}`,
    };
    const line = element(
      "tr.row",
      this.columns.map((name) => element(`td.${name}`, cells[name])),
    );
    this.node.tBodies[0].append(line);
    setDirections(line);
    const setOpen = (open) => {
      button.ariaExpanded = open;
      if (line.nextElementSibling?.matches(".opened")) line.nextElementSibling.remove();
      if (!open) return this.opened.delete(row.key);
      const cell = Object.assign(element("td", rowDetail(row)), { colSpan: this.columns.length });
      line.after(element("tr.opened", cell));
      setDirections(cell);
      showMarks(cell);
      return this.opened.add(row.key);
    };
    setOpen(this.opened.has(row.key));
    line.addEventListener("click", (event) => {
      // A drag that selects text is not a click on the row.
      if (!button.contains(event.target) && !getSelection().isCollapsed) return;
      setOpen(!this.opened.has(row.key));
      this.changed();
    });
  }

  get allOpen() {
    return this.shown.length > 0 && this.shown.every((row) => this.opened.has(row.key));
  }

  changed() {
    writeAddress(this.view());
    byId("open-all").textContent = this.allOpen ? "Close all" : "Open all";
  }

  toggleAll() {
    const open = !this.allOpen;
    for (const row of this.shown) this.opened[open ? "add" : "delete"](row.key);
    this.show(this.page);
  }
}
