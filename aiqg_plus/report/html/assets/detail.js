// What a row of the table opens to.

const place = ({ file, line }) => (file ? (line ? `${file}:${line}` : file) : "");
const shellWord = (word) => (/^[\w@%+=:,./-]+$/.test(word) ? word : `'${word.replaceAll("'", `'"'"'`)}'`);
const labelled = (label, ...content) => element("div.quote", element("span.label", label), element("div", content));

function caption(quote) {
  const text = [quote.note, place(quote)].filter(Boolean).join(" · ");
  return text && element("small", text);
}

function excerpt(quote, side) {
  const [before, span, after] = quoteParts(quote);
  return [before, span && element(`mark.${side}`, span), after];
}

function quoteLine(label, quote, side) {
  return quote && labelled(label, element("code", excerpt(quote, side)), caption(quote));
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

function findingBlock(finding, check, row) {
  const rule = row.suite.rules.get(check.check);
  const asked = rule?.places.get(finding.option ?? "") ?? rule?.places.get("");
  const where = [`${check.check}/${finding.code}`, place(finding.at ?? {}), finding.path !== "$" && finding.path];
  return element(
    "div.finding",
    element("p.message", pill(finding.known ? "known" : check.status), " ", finding.message),
    element("p.where", where.map((text) => text && element("span", text))),
    isComparison(finding, rule)
      ? diffLines(finding)
      : [
          quoteLine("Output", finding.output, "wrong"),
          quoteLine("Source", finding.source, "right"),
          quoteLine("Expected", finding.expected, "right"),
        ],
    finding.trace && labelled("Trace", element("code", finding.trace)),
    asked && labelled("Rule", element("code", asked.text ?? ""), element("small", place(asked))),
    finding.reason && labelled("Reason", finding.reason),
    finding.help && labelled("Help", finding.help),
  );
}

/** A text with the findings' quotes of it marked. Where it was cut short, those past the cut follow it. */
function pane(title, text, side, quotes) {
  if (!text) return null;
  const spans = quotes.map(([quote, path]) => findingSpan(text, quote, path));
  const isCut = text.endsWith("…");
  const later = quotes.filter(([quote], index) => isCut && quote?.end && !spans[index]);
  const content = element("pre", marked(text, spans, side), later.map(([quote]) => ["\n\n", excerpt(quote, side)]));
  content.tabIndex = 0;
  return element("figure", element("figcaption", title), content);
}

function sideBySide({ texts, findings }) {
  if (!texts) return null;
  const [output, source, input, expected] = texts;
  const having = (side) => findings.filter((finding) => finding[side]);
  return element(
    "div.panes",
    pane("Output", output, "wrong", findings.map((finding) => [finding.output, finding.path])),
    pane("Source", source, "right", having("source").map((finding) => [finding.source])),
    pane("Expected", expected, "right", having("expected").map((finding) => [finding.expected, finding.path])),
    pane("Input", input, "", []),
  );
}

function spelled(value) {
  if (typeof value === "number") return String(Math.round(value * 1000) / 1000);
  if (value === null || typeof value !== "object") return String(value);
  if (Array.isArray(value)) return value.map(spelled).join("; ") || "none";
  return Object.entries(value).map(([key, item]) => `${key}: ${spelled(item)}`).join(", ");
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
  for (const text of detail.querySelectorAll("pre")) {
    const mark = text.querySelector("mark");
    if (mark) text.scrollTop = mark.offsetTop - text.clientHeight / 2;
  }
}
