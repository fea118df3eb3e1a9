// The page's own controls, and the start.

function setUpTheme() {
  const root = document.documentElement;
  const system = matchMedia("(prefers-color-scheme: dark)");
  const isDark = () => (root.dataset.theme ? root.dataset.theme === "dark" : system.matches);
  const label = () => (byId("theme").textContent = isDark() ? "Light" : "Dark");
  byId("theme").addEventListener("click", () => {
    root.dataset.theme = isDark() ? "light" : "dark";
    label();
  });
  system.addEventListener("change", label);
  label();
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
function setUpTarget(chart) {
  const input = chart.querySelector("input");
  const line = chart.querySelector(".target");
  const [low, high] = [Number(chart.dataset.low), Number(chart.dataset.high)];
  input.addEventListener("input", () => {
    const isSet = input.value !== "" && input.validity.valid;
    const floor = isSet ? Math.min(low, input.valueAsNumber) : low;
    const depth = (value) => `${(100 * (high - value)) / (high - floor)}%`;
    line.classList.toggle("unset", !isSet);
    for (const end of isSet ? ["y1", "y2"] : []) line.setAttribute(end, depth(input.valueAsNumber));
    chart.querySelector(".series").setAttribute("height", depth(low));
    chart.querySelector(".low").textContent = floor + chart.dataset.unit;
  });
}

function setUpTable() {
  const table = new OutputTable(readRows(JSON.parse(byId("data").textContent)));
  for (const button of document.querySelectorAll("button[data-check]")) {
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
}

setUpTheme();
setUpPrinting();
document.querySelectorAll(".chart").forEach(setUpTarget);
setUpTable();
document.documentElement.classList.add("with-scripts");
