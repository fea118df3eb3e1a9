// The table of outputs: sorted, filtered and paged in memory, with only one page in the document.

const GRAVITY = ["error", "blocks", "allowed", "warn", "known", "fixed", "pass"];
const NONE = [];
const collator = new Intl.Collator("en", { numeric: true });

/** What a row does to the verdict, given its checks with new findings. */
function effectOf(result, fresh, suite) {
  if (result.status === "error") return "error";
  const failing = fresh.filter((check) => check.status === "fail");
  if (failing.some((check) => suite.rules.get(check.check)?.status !== "pass")) return "blocks";
  if (fresh.length > 0) return failing.length > 0 ? "allowed" : "warn";
  if (result.status !== "pass") return "known";
  return result.fixed ? "fixed" : "pass";
}

function makeRow(suite, result, texts, hasBaseline) {
  const checks = result.checks ?? NONE;
  const findings = checks.flatMap((check) => check.findings);
  const scores = checks.map((check) => check.score).filter((score) => score != null);
  const fresh = checks.filter((check) => check.findings.some((finding) => !finding.known));
  const effect = effectOf(result, fresh, suite);
  const tags = [
    hasBaseline && fresh.length > 0 && effect !== "error" && "new",
    result.fixed && "fixed",
    findings.some((finding) => finding.known) && "known",
    effect === "allowed" && "allowed",
  ];
  const leading = fresh.find((check) => check.status === result.status) ?? fresh[0];
  return {
    ...result,
    suite,
    checks,
    findings,
    texts,
    tags: tags.filter(Boolean),
    lead: leading?.findings.find((finding) => !finding.known) ?? findings[0],
    gravity: GRAVITY.indexOf(effect),
    score: scores.length ? Math.min(...scores) : null,
    facts: checks.find(({ details }) => Number.isInteger(details?.kept) && details.total > 0)?.details ?? null,
    searchText: null,
  };
}

function readRows(data) {
  for (const suite of Object.values(data.cases)) {
    const rules = suite.rules.map(([name, showsDiff, status, places]) => [
      name,
      { showsDiff, status, places: new Map(places) },
    ]);
    suite.rules = new Map(rules);
  }
  const texts = (rowNumber) => data.previews[rowNumber]?.map((index) => data.texts[index]);
  const rows = data.rows.map(([suite, at, result]) => makeRow(data.cases[suite], result, texts(at), data.baseline));
  for (const [suiteNumber, first, [ids, scored, skipped]] of data.passes) {
    const suite = data.cases[suiteNumber];
    const plain = makeRow(suite, { id: "", status: "pass" });
    ids.forEach((id, index) => {
      const row = scored[index] ? makeRow(suite, { id, status: "pass", checks: scored[index] }) : { ...plain };
      row.id = id;
      row.skipped = skipped[index];
      row.texts = texts(first + index);
      rows.push(row);
    });
  }
  return rows;
}

function searchText(row) {
  const words = [row.id ?? "", row.suite.name, ...Object.values(row.per ?? {})];
  for (const { check, findings } of row.checks) {
    for (const { code, message, path, output, source, expected } of findings) {
      words.push(`${check}/${code}`, message, path, output?.text, source?.text, expected?.text);
    }
  }
  const [output, , input] = row.texts ?? NONE;
  return [...words, output, input].join("\n").toLowerCase();
}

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
  check: (row) => row.checks.filter((check) => check.findings.length).map((check) => check.check),
};

class OutputTable {
  constructor(rows) {
    this.rows = rows;
    this.opened = new Set();
    this.node = byId("table");
    const unused = {
      case: rows.every((row) => row.suite === rows[0].suite),
      score: rows.every((row) => row.score === null),
      facts: rows.every((row) => row.facts === null),
    };
    for (const heading of [...this.node.tHead.rows[0].cells]) {
      if (unused[heading.dataset.sort]) heading.remove();
      else heading.addEventListener("click", () => this.sortBy(heading.dataset.sort));
    }
    this.columns = [...this.node.tHead.rows[0].cells].map((heading) => heading.dataset.sort);
    for (const name of Object.keys(FACETS)) this.fillFilter(name);
    byId("search").addEventListener("input", () => this.filter());
    byId("clear").addEventListener("click", () => this.select({}));
    byId("size").addEventListener("change", () => this.show(1));
    byId("page").addEventListener("change", () => this.show(Math.round(byId("page").valueAsNumber) || 1));
    byId("previous").addEventListener("click", () => this.turn(-1));
    byId("next").addEventListener("click", () => this.turn(1));
    byId("open-all").addEventListener("click", () => this.toggleAll());
    this.sortBy("status");
  }

  fillFilter(name) {
    const counts = new Map();
    for (const row of this.rows) {
      for (const value of FACETS[name](row)) counts.set(value, (counts.get(value) ?? 0) + 1);
    }
    const select = byId(name);
    for (const [value, count] of counts) select.add(new Option(`${visible(value)} (${number(count)})`, value));
    select.hidden = counts.size < (name === "case" ? 2 : 1);
    select.addEventListener("change", () => this.filter());
  }

  /** Sets every filter: those not given are cleared. */
  select(values) {
    byId("search").value = "";
    for (const name of Object.keys(FACETS)) {
      byId(name).value = values[name] ?? "";
      if (byId(name).selectedIndex < 0) byId(name).value = "";
    }
    this.filter();
    byId("search").focus({ preventScroll: true });
  }

  sortBy(column) {
    this.direction = this.column === column ? -this.direction : 1;
    this.column = column;
    const key = SORT_KEYS[column];
    this.sorted = this.rows.slice().sort((first, second) => {
      const a = key(first);
      const b = key(second);
      if (a === b) return 0;
      if (a === null || b === null) return a === null ? 1 : -1;
      return this.direction * (typeof a === "string" ? collator.compare(a, b) : a - b);
    });
    for (const heading of this.node.tHead.rows[0].cells) {
      const order = this.direction > 0 === (column !== "findings") ? "ascending" : "descending";
      heading.setAttribute("aria-sort", heading.dataset.sort === column ? order : "none");
    }
    this.filter();
  }

  filter() {
    const words = byId("search").value.toLowerCase().split(/\s+/).filter(Boolean);
    const tests = Object.entries(FACETS)
      .map(([name, facet]) => [facet, byId(name).value])
      .filter(([, wanted]) => wanted)
      .map(([facet, wanted]) => (row) => facet(row).includes(wanted))
      .concat(words.map((word) => (row) => (row.searchText ??= searchText(row)).includes(word)));
    this.matching = tests.reduce((rows, test) => rows.filter(test), this.sorted);
    byId("clear").hidden = tests.length === 0;
    this.show(1);
  }

  turn(step) {
    this.show(this.page + step);
    if (this.node.getBoundingClientRect().top < 0) byId("outputs").scrollIntoView();
  }

  show(page) {
    const size = Number(byId("size").value);
    const total = this.matching.length;
    const pages = Math.max(1, Math.ceil(total / size));
    this.page = Math.min(Math.max(page, 1), pages);
    const first = (this.page - 1) * size;
    this.shown = this.matching.slice(first, first + size);
    this.node.tBodies[0].replaceChildren();
    for (const row of this.shown) this.addLine(row);
    const range = `${number(first + 1)}–${number(first + this.shown.length)} of ${number(total)}`;
    const among = total < this.rows.length ? ` that match, among ${number(this.rows.length)}` : "";
    byId("count").textContent = total ? range + among : "No output matches";
    Object.assign(byId("page"), { value: this.page, max: pages });
    byId("pages").textContent = `of ${number(pages)}`;
    byId("previous").ariaDisabled = this.page === 1;
    byId("next").ariaDisabled = this.page === pages;
    this.labelToggle();
  }

  addLine(row) {
    const button = element("button.opener", row.id === null ? element("i", "whole case") : row.id);
    const others = row.findings.length + (row.omitted ?? 0) - 1;
    const message = row.lead?.message;
    const cells = {
      status: [pill(row.status), row.tags.map((tag) => element(`span.tag.${tag}`, tag))],
      case: row.suite.name,
      id: button,
      findings: message && element("div", element("span", message), others > 0 && element("small", `+${number(others)}`)),
      score: row.score?.toFixed(2),
      facts: row.facts && `${row.facts.kept}/${row.facts.total}`,
    };
    const line = element("tr.row", this.columns.map((name) => element(`td.${name}`, cells[name])));
    this.node.tBodies[0].append(line);
    const setOpen = (open) => {
      button.ariaExpanded = open;
      if (line.nextElementSibling?.matches(".opened")) line.nextElementSibling.remove();
      if (!open) return this.opened.delete(row);
      const cell = Object.assign(element("td", rowDetail(row)), { colSpan: this.columns.length });
      line.after(element("tr.opened", cell));
      showMarks(cell);
      return this.opened.add(row);
    };
    setOpen(this.opened.has(row));
    line.addEventListener("click", (event) => {
      // A drag that selects text is not a click on the row.
      if (!button.contains(event.target) && !getSelection().isCollapsed) return;
      setOpen(!this.opened.has(row));
      this.labelToggle();
    });
  }

  get allOpen() {
    return this.shown.length > 0 && this.shown.every((row) => this.opened.has(row));
  }

  labelToggle() {
    byId("open-all").textContent = this.allOpen ? "Close all" : "Open all";
  }

  toggleAll() {
    const open = !this.allOpen;
    for (const row of this.shown) this.opened[open ? "add" : "delete"](row);
    this.show(this.page);
  }
}
