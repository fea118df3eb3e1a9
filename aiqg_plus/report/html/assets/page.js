// The page's own controls, and the start.

function setUpTheme() {
  const root = document.documentElement;
  const system = matchMedia("(prefers-color-scheme: dark)");
  const isDark = () => (root.dataset.theme ? root.dataset.theme === "dark" : system.matches);
  const label = () => (byId("theme").textContent = isDark() ? "Light" : "Dark");
  byId("theme").addEventListener("click", () => {
    root.dataset.theme = isDark() ? "light" : "dark";
    writeAddress({ theme: root.dataset.theme });
    label();
  });
  system.addEventListener("change", label);
  followAddress((address) => {
    root.dataset.theme = ["light", "dark"].find((theme) => theme === address.get("theme")) ?? "";
    label();
  });
}

/** The address lists the folds that are not as the page has them. */
function setUpFolds() {
  const folds = [...document.querySelectorAll("details")].map((node, index) => ({
    node,
    name: `${index}`,
    usual: node.open,
  }));
  const changed = () => folds.filter(({ node, usual }) => node.open !== usual).map(({ name }) => name);
  followAddress((address) => {
    for (const { node, name, usual } of folds) node.open = usual !== address.getAll("fold").includes(name);
  });
  document.addEventListener("toggle", () => writeAddress({ fold: changed() }), { capture: true });
}

/** Following a link to a section would replace the view in the address. */
function setUpSections() {
  for (const link of document.querySelectorAll("nav a")) {
    link.addEventListener("click", (event) => {
      event.preventDefault();
      Object.assign(document.querySelector(link.hash), { tabIndex: -1 }).focus({ preventScroll: true });
      document.querySelector(link.hash).scrollIntoView();
    });
  }
}

/** Paper cannot be unfolded, so what blocks the run is printed open. */
function setUpPrinting() {
  let closed = [];
  addEventListener("beforeprint", () => {
    closed = [...document.querySelectorAll("#blocking details:not([open])")];
    for (const fold of closed) fold.open = true;
  });
  addEventListener("afterprint", () => {
    for (const fold of closed) fold.open = false;
  });
  byId("print").addEventListener("click", () => print());
}

/** A target under the axis extends it, which only squeezes the series into the upper part. */
function setUpTarget(chart, index) {
  const input = chart.querySelector("input");
  const line = chart.querySelector(".target");
  const [low, high] = [Number(chart.dataset.low), Number(chart.dataset.high)];
  const name = `target${index + 1}`;
  const draw = () => {
    const isSet = input.value !== "" && input.validity.valid;
    const floor = isSet ? Math.min(low, input.valueAsNumber) : low;
    const depth = (value) => `${(100 * (high - value)) / (high - floor)}%`;
    line.classList.toggle("unset", !isSet);
    for (const end of isSet ? ["y1", "y2"] : []) line.setAttribute(end, depth(input.valueAsNumber));
    chart.querySelector(".series").setAttribute("height", depth(low));
    chart.querySelector(".low").textContent = floor + chart.dataset.unit;
  };
  input.addEventListener("input", () => {
    writeAddress({ [name]: input.value !== input.defaultValue && (input.value || "none") });
    draw();
  });
  followAddress((address) => {
    const wanted = address.get(name) ?? input.defaultValue;
    input.value = Number.isFinite(Number(wanted)) ? wanted : "";
    draw();
  });
}

function setUpTable() {
  const table = new OutputTable(readRows(JSON.parse(byId("data").textContent)));
  for (const button of document.querySelectorAll("button[data-case]")) {
    button.addEventListener("click", () => {
      table.select(button.dataset);
      byId("outputs").scrollIntoView();
    });
  }
  addEventListener("keydown", (event) => {
    if (event.key !== "/" || event.ctrlKey || event.metaKey || event.target.matches("input, select")) return;
    event.preventDefault();
    byId("search").focus();
  });
  // A link to a view of the table opens at the table. After a reload or Back, the browser restores the place itself.
  const isLink = performance.getEntriesByType("navigation")[0]?.type === "navigate";
  if (isLink && Object.values(table.view()).flat().some(Boolean)) byId("outputs").scrollIntoView();
}

const section = location.hash ? byId(location.hash.slice(1)) : null;
document.documentElement.classList.add("with-scripts");
setDirections(document.body);
setUpTheme();
setUpFolds();
setUpSections();
setUpPrinting();
document.querySelectorAll(".chart").forEach(setUpTarget);
setUpTable();
section?.scrollIntoView();
