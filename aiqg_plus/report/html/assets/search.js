// Finding the rows that have all the words typed.

/** In lower case, and without the spaces that differ between two ways of writing the same JSON. */
function folded(text) {
  return text
    .normalize()
    .toLowerCase()
    .replace(/\s+/g, " ")
    .replace(/ ?([{}[\],:]) ?/g, "$1")
    .trim();
}

/** `work`, done once for each value. Thousands of rows may share one source. */
function remembered(work) {
  const answers = new Map();
  return (value) => answers.get(value) ?? answers.set(value, work(value)).get(value);
}

const foldedText = remembered(folded);

const ownText = remembered((row) => {
  const parts = [row.id, row.suite.name, ...Object.values(row.per ?? {}), ...row.counted];
  for (const { check, findings } of row.checks) {
    for (const { code, message, path, output, source, expected } of findings) {
      parts.push(`${check}/${code}`, message, path, output?.text, source?.text, expected?.text);
    }
  }
  for (const call of row.turns.flatMap((turn) => turn.calls))
    parts.push(writtenCall(call.name, call.arguments), call.result);
  return folded(parts.join(" "));
});

/** The rows that match: first the one with that very id, then those with that very output. */
function searched(rows, query) {
  if (!query.trim()) return rows;
  const wanted = folded(query);
  for (const word of query.split(/\s+/).map(folded).filter(Boolean)) {
    const has = remembered((text) => foldedText(text).includes(word));
    rows = rows.filter((row) => ownText(row).includes(word) || row.texts.some(has));
  }
  const closeness = (row) => {
    if (row.id === query.trim()) return 0;
    if (row.id?.toLowerCase() === query.trim().toLowerCase()) return 1;
    return foldedText(row.texts[0] ?? "") === wanted ? 2 : 3;
  };
  const groups = Map.groupBy(rows, closeness);
  return [0, 1, 2, 3].flatMap((rank) => groups.get(rank) ?? NONE);
}
