// An agent's run: its calls compared with those expected, and each turn, call and result.

const CALL_TONES = new Map([
  ["matched", "pass"],
  ...["differs", "missing", "extra", "unreadable"].map((status) => [status, "fail"]),
  ["failed", "warn"],
]);

/** A check that passed has allowed its extra calls. */
function callPill(status, hasPassed) {
  const tone = status === "extra" && hasPassed ? null : CALL_TONES.get(status);
  return element(`span.pill.${tone ?? "known"}`, status === "failed" ? "tool error" : status);
}

const writtenCall = (name, values) => `${name}(${values ?? "…"})`;
const hasPassed = (row, check) => !row.checks.some((each) => each.check === check && each.status !== "pass");

/** From each call of the run to what a check's list says of it. */
function pairCalls(turns, listed) {
  const byTurn = Map.groupBy(listed, (call) => call.turn);
  return new Map(turns.flatMap(({ calls }, turn) => calls.map((call, index) => [call, byTurn.get(turn)?.[index]])));
}

function callLine(call, madeArguments, isPassing) {
  const made = call.status === "missing" ? "" : writtenCall(call.name, call.arguments ?? madeArguments);
  const expected = ["matched", "differs", "missing"].includes(call.status) ? writtenCall(call.name, call.expected) : "";
  const spans = call.status === "differs" ? differences(made, expected) : [[], []];
  const cell = (label, text, changed, side) =>
    element(
      "td",
      element("span.label", label),
      text ? element("code", marked(text, changed, side)) : element("i.muted", "none"),
    );
  const cells = [cell("Made", made, spans[0], "wrong"), cell("Expected", expected, spans[1], "right")];
  return element("tr", element("td", callPill(call.status, isPassing)), cells);
}

function callsTable(row, check, listed) {
  const made = new Map([...pairCalls(row.turns, listed)].map(([call, entry]) => [entry, call.arguments]));
  const paired = listed.filter((call) => !["ignored", "made"].includes(call.status));
  // Without the run, this is the only list of its calls.
  const shown = row.turns.length > 0 ? paired : listed;
  const head = element(
    "tr",
    ["Call", "Made", "Expected"].map((title) => element("th", title)),
  );
  const lines = shown.map((call) => callLine(call, made.get(call), hasPassed(row, check)));
  const ignored = listed.filter((call) => call.status === "ignored" && shown === paired).length;
  const note = [
    ignored > 0 && element("small", `${plural(ignored, "ignored call")} not listed`),
    made.has(undefined) && element("small", "the last calls are left out for size"),
  ];
  return shown.length > 0 && element("figure", element("figcaption", check, note), element("table.calls", head, lines));
}

function runPane(row) {
  if (row.turns.length === 0) return null;
  const quotes = row.findings.map((finding) => finding.output).filter(Boolean);
  const withMarks = (text) =>
    marked(
      text,
      quotes.map((quote) => findingSpan(text, quote)),
      "wrong",
    );
  const [check, listed = []] = Object.entries(row.calls)[0] ?? [];
  const entries = pairCalls(row.turns, listed);
  const step = (kind, label, ...content) =>
    element(`li.quote.${kind}`, element("span.label", label), element("div", content));
  const callSteps = (call) => {
    const status = entries.get(call)?.status ?? "made";
    const text = writtenCall(call.name, call.arguments);
    // A failed attempt may have the very arguments that a finding quotes of the next.
    const written = element("code", status === "failed" ? text : withMarks(text));
    return [
      step("call", "call", status !== "made" && [callPill(status, hasPassed(row, check)), " "], written),
      call.result !== null &&
        step("result", call.failed ? "error" : "result", element("pre", call.result || element("i", "empty"))),
    ];
  };
  const steps = row.turns.map(({ role, text, calls }) => [
    text &&
      step(role === "tool" ? "result" : role, role, element("pre", role === "assistant" ? withMarks(text) : text)),
    calls.map(callSteps),
  ]);
  const size = `${plural(row.turns.length, "turn")}, ${plural(entries.size, "call")}`;
  const rest =
    row.turnsLeftOut > 0 && element("p.note", `Left out for size: ${plural(row.turnsLeftOut, "more turn")}.`);
  const run = Object.assign(element("ol.run", steps), { tabIndex: 0 });
  return element("figure", element("figcaption", "Run", element("small", size)), run, rest);
}

const agentRun = (row) => [Object.entries(row.calls).map((entry) => callsTable(row, ...entry)), runPane(row)];
