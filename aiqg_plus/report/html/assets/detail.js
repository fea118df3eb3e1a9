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
  const [before, span, after] = quoteParts(quote);
  return labelled(label, element("code", before, span && element(`mark.${side}`, span), after), caption(quote));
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
  return rule?.kind === "snapshot" || (output && expected && isWhole(output) && isWhole(expected));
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
    finding.help && labelled("Help", finding.help),
  );
}

function sideBySide(row) {
  if (!row.texts) return null;
  const [output, source, input, expected] = row.texts;
  const pane = (title, text, side, locate) =>
    text && element("figure", element("figcaption", title), scroller(marked(text, row.findings.map(locate), side)));
  return element(
    "div.panes",
    pane("Output", output, "wrong", (finding) => findingSpan(output, finding.output, finding.path)),
    pane("Source", source, "right", (finding) => finding.source && quoteSpan(source, finding.source)),
    pane("Expected", expected, "right", (f) => f.expected && findingSpan(expected, f.expected, f.path)),
    pane("Input", input, "right", () => null),
  );
}

function scroller(content) {
  const node = element("pre", content);
  node.tabIndex = 0;
  return node;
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
  const fixed = Object.entries(row.fixed ?? {}).map(([check, count]) => `${plural(count, "finding")} of ${check}`);
  const passed = row.passed ?? suite.checks;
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
      fixed.length > 0 && labelled("Fixed", fixed.join(", ")),
      passed.length > 0 && labelled("Passed", passed.join(", ")),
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
