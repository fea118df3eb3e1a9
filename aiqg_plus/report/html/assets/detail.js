// What a row of the table opens to.

const place = ({ file, line }) => (file ? (line ? `${file}:${line}` : file) : "");
const shellWord = (word) => (/^[\w@%+=:,./-]+$/.test(word) ? word : `'${word.replaceAll("'", `'"'"'`)}'`);
const labelled = (label, ...content) => element("div.quote", element("span.label", label), element("div", content));

function caption(quote) {
  const text = [quote.note, place(quote)].filter(Boolean).join(" · ");
  return text && element("small", text);
}

function quoteLine(label, quote, side) {
  if (!quote) return null;
  const [before, span] = quoteParts(quote);
  const text = marked(quote.text, [[before.length, before.length + span.length]], side);
  return labelled(label, element("code", text), caption(quote));
}

function diffLines({ expected, output }) {
  const spans = differences(expected?.text ?? "", output?.text ?? "");
  const line = (label, quote, side, changed) =>
    labelled(label, quote ? element("code", marked(quote.text, changed, side)) : element("i.muted", "nothing"));
  return element(
    "div.diff",
    line("− Expected", expected, "right", spans[0]),
    line("+ Output", output, "wrong", spans[1]),
  );
}

/** Two whole values are compared word by word; a span in a longer text is shown as it was marked. */
function isComparison({ output, expected, source }, rule) {
  const isWhole = (quote) => quoteParts(quote)[0] === "" && quoteParts(quote)[2] === "" && !quote.note;
  if (source || !(output || expected)) return false;
  return rule?.showsDiff || (output && expected && isWhole(output) && isWhole(expected));
}

const RULE_CONTEXT = 80;

function wholeWord(word) {
  const escaped = word.replace(/[$()*+./?[\\\]^{|}]/g, "\\$&");
  return new RegExp(String.raw`(?<![\p{L}\p{N}_])${escaped}(?![\p{L}\p{N}_])`, "iu");
}

/** A long rule around the entry that the finding is about: its name, as in `lost:name`, or its value or field. */
function ruleExcerpt(text, { code, expected, output, path }) {
  if (text.length <= 2 * RULE_CONTEXT) return text;
  const names = [code.split(/:(.*)/s)[1], ...[expected, output].map((quote) => quote && quoteParts(quote)[1]), path];
  const at = names.map((name) => (isRoot(name) ? -1 : text.search(wholeWord(name)))).find((index) => index >= 0);
  if (at === undefined) return text;
  const [start, end] = [text.lastIndexOf(" ", at - RULE_CONTEXT) + 1, text.indexOf(" ", at + RULE_CONTEXT)];
  return `${start > 0 ? "… " : ""}${end < 0 ? text.slice(start) : `${text.slice(start, end)} …`}`;
}

function findingBlock(finding, check, row) {
  const rule = row.suite.rules.get(check.check);
  const asked = rule?.places.get(finding.option ?? "") ?? rule?.places.get("");
  const where = [`${check.check}/${finding.code}`, place(finding.at ?? {}), finding.path !== "$" && finding.path];
  return element(
    "div.finding",
    element("p.message", pill(finding.known ? "known" : check.status), " ", element("span.text", finding.message)),
    element(
      "p.where",
      where.map((text) => text && element("span", text)),
    ),
    isComparison(finding, rule)
      ? diffLines(finding)
      : [
          quoteLine("Output", finding.output, "wrong"),
          quoteLine("Source", finding.source, "right"),
          quoteLine("Expected", finding.expected, "right"),
        ],
    finding.rows?.length > 0 &&
      element(
        "div.panes",
        finding.rows.map((named) => namedOutput(named, finding.path)),
      ),
    finding.trace && labelled("Trace", element("code", finding.trace)),
    asked && labelled("Rule", element("code", ruleExcerpt(asked.text ?? "", finding)), element("small", place(asked))),
    finding.reason && labelled("Reason", finding.reason),
    finding.help && labelled("Help", finding.help),
  );
}

function pane(title, ...content) {
  return element("figure", element("figcaption", title), Object.assign(element("pre", content), { tabIndex: 0 }));
}

/** A text with the quotes of it marked, over any `claims`. Where it was cut short, those past the cut follow it. */
function markedText(text, side, quotes, claims = [], answerAt = 0) {
  const spans = quotes.map(([quote, path]) => findingSpan(text, quote, path, answerAt));
  const later = quotes.filter(([quote], index) => isCut(text) && quote?.end && !spans[index]).map(([quote]) => quote);
  const following = passages(later).map((passage) => ["\n\n… ", marked(passage.text, passage.spans, side), " …"]);
  return [marked(text, [...claims, ...spans], side), following];
}

/** An output that a finding of the whole case names. Its path ends in the group, as in `total [group]`. */
function namedOutput({ id, texts: [output] }, path = "") {
  return pane(id, output ? markedText(output, "wrong", [[null, path.split(" [")[0]]]) : element("i.muted", "no text"));
}

function outputPane({ texts: [output], findings, marks, answerAt }) {
  const claims = marks.flatMap((byPath) => claimSpans(output, byPath, answerAt));
  const labels = marks.flatMap((byPath) => Object.values(byPath).flat()).map(([, , label]) => label);
  const key = [...Map.groupBy(labels, (label) => label)].map(([label, { length }]) =>
    element(`small.key.${label}`, `${length} ${label}`),
  );
  const unmarked =
    labels.length > claims.length && element("small", `${labels.length - claims.length} past the end of this text`);
  const quotes = findings.map((finding) => [finding.output, finding.path]);
  return pane(["Output", key, unmarked], markedText(output, "wrong", quotes, claims, answerAt));
}

function sideBySide(row) {
  if (row.id === null) return null;
  if (row.texts.length === 0) return element("p.note", "This report does not have the text of this output.");
  const [output, source, input, expected] = row.texts;
  const having = (side) => row.findings.filter((finding) => finding[side]);
  const isLastTurn = row.marks.length === 0 && row.turns.at(-1)?.text === output;
  const hasExpectedCalls = Object.values(row.calls)
    .flat()
    .some((call) => call.expected !== undefined);
  return element(
    "div.panes",
    output && !isLastTurn && outputPane(row),
    source &&
      pane(
        "Source",
        markedText(
          source,
          "right",
          having("source").map((finding) => [finding.source]),
        ),
      ),
    expected &&
      !hasExpectedCalls &&
      pane(
        "Expected",
        markedText(
          expected,
          "right",
          having("expected").map((finding) => [finding.expected, finding.path]),
        ),
      ),
    input && pane("Input", input),
  );
}

function spelled(value) {
  if (typeof value === "number") return String(Math.round(value * 1000) / 1000);
  if (value === null || typeof value !== "object") return String(value);
  if (Array.isArray(value)) return value.map(spelled).join("; ") || "none";
  return Object.entries(value)
    .map(([key, item]) => `${key}: ${spelled(item)}`)
    .join(", ");
}

function scoreLine({ check, score, details }) {
  const facts = Object.entries({ ...(score == null ? {} : { score }), ...details });
  const chips = facts.map(([name, value]) =>
    element("span.chip", element("span.muted", name.replaceAll("_", " ")), " ", spelled(value)),
  );
  return facts.length > 0 && labelled(check, chips);
}

function rowDetail(row) {
  const { suite } = row;
  const passed = row.passed ?? suite.checks.filter((check) => !row.skipped?.includes(check));
  const selects = row.id === null ? "" : ` --id ${shellWord(row.id)}`;
  return element(
    "div.detail",
    row.checks.map((check) => check.findings.map((finding) => findingBlock(finding, check, row))),
    row.omitted && element("p.note", `Left out for size: ${plural(row.omitted, "more finding")}.`),
    agentRun(row),
    sideBySide(row),
    element(
      "div.about",
      row.checks.map(scoreLine),
      row.per && labelled("Where", spelled(row.per)),
      row.fixed?.map((text) => labelled("Fixed", text)),
      passed.length > 0 && labelled("Passed", passed.join(", ")),
      row.skipped && labelled("Skipped", row.skipped.join(", ")),
      suite.command && labelled("Rerun", element("code.command", suite.command + selects)),
    ),
  );
}

/** Scrolls each long text to its first mark. */
function showMarks(detail) {
  for (const text of detail.querySelectorAll(".panes pre, .run")) {
    const mark = text.querySelector("mark.wrong, mark.right, .pill.fail") ?? text.querySelector("mark:not(.supported)");
    if (mark) text.scrollTop = mark.offsetTop - text.clientHeight / 2;
  }
}
