// The page's data as rows, each with what it does to the verdict.

const GRAVITY = ["error", "blocks", "allowed", "warn", "known", "fixed", "pass"];
const NONE = [];
const NO_TEXTS = { texts: NONE, turns: NONE, marks: NONE, calls: {} };

/** The checks that a check's result is a miss for: an output that cannot be read is one for all that apply to it. */
function missedChecks({ check }, result, suite) {
  const others = suite.unreadable.includes(check)
    ? suite.checks.filter((name) => !result.skipped?.includes(name))
    : NONE;
  return [check, ...others];
}

/** The checks that did not pass because of these new findings. With `per`, only the values that fall short count. */
function causesOf(result, fresh, suite) {
  const isCause = (check, rule) => {
    if (!rule || rule.status === "pass") return false;
    if (rule.status === "error") return check.status === "error";
    return !result.per || rule.short.size === 0 || rule.short.has(result.per[rule.per]);
  };
  return fresh.flatMap((check) =>
    missedChecks(check, result, suite).filter((name) => isCause(check, suite.rules.get(name))),
  );
}

function effectOf(result, fresh, causes, suite) {
  if (result.status === "error") return "error";
  const failing = fresh.filter((check) => check.status === "fail");
  const hasError = failing.some((check) => suite.rules.get(check.check)?.status === "error");
  if (hasError || causes.some((name) => suite.rules.get(name).status === "fail")) return "blocks";
  if (fresh.length > 0) return failing.length > 0 ? "allowed" : "warn";
  if (result.status !== "pass") return "known";
  return result.fixed ? "fixed" : "pass";
}

function makeRow(suite, result, hasBaseline) {
  const checks = result.checks ?? NONE;
  const findings = checks.flatMap((check) => check.findings);
  const scores = checks.map((check) => check.score).filter((score) => score != null);
  const faulted = checks.filter((check) => check.findings.length > 0);
  const fresh = faulted.filter((check) => check.findings.some((finding) => !finding.known));
  const causes = causesOf(result, fresh, suite);
  const effect = effectOf(result, fresh, causes, suite);
  const tags = [
    hasBaseline && fresh.length > 0 && effect !== "error" && "new",
    result.fixed && "fixed",
    findings.some((finding) => finding.known) && "known",
    effect === "allowed" && "allowed",
  ];
  const leading = fresh.find((check) => causes.includes(check.check) && check.status === result.status) ?? fresh[0];
  return {
    ...NO_TEXTS,
    ...result,
    key: null,
    number: 0,
    suite,
    checks,
    findings,
    causes,
    missed: faulted.flatMap((check) => missedChecks(check, result, suite)),
    counted: checks.flatMap((check) => check.figures ?? NONE).map((figure) => figure.name),
    tags: tags.filter(Boolean),
    lead: leading?.findings.find((finding) => !finding.known) ?? findings[0],
    gravity: GRAVITY.indexOf(effect),
    score: scores.length ? Math.min(...scores) : null,
    facts: checks.find(({ details }) => Number.isInteger(details?.kept) && details.total > 0)?.details ?? null,
  };
}

function readTexts(data, rowNumber) {
  if (!data.previews[rowNumber]) return null;
  const [indexes, more] = data.previews[rowNumber];
  const texts = indexes.map((index) => data.texts[index]);
  const turns = more.turns?.map(([role, calls], index) => ({ role, calls, text: texts.at(index - more.turns.length) }));
  return { ...more, texts, turns: turns ?? NONE };
}

/** Gives each row the name that the page's address knows it by, and each finding of a whole case the rows it names. */
function linkRows(rows) {
  const byKey = new Map();
  const keyOf = (suite, id) => (id === null ? suite.name : `${suite.name}/${id}`);
  for (const row of rows) {
    row.key = keyOf(row.suite, row.id);
    if (byKey.has(row.key)) row.key += `#${row.number}`;
    byKey.set(row.key, row);
  }
  for (const whole of rows.filter((row) => row.id === null)) {
    for (const { check, findings } of whole.checks) {
      for (const finding of findings) {
        finding.rows = finding.outputs?.map((id) => byKey.get(keyOf(whole.suite, id))).filter(Boolean);
        const isCause = whole.causes.includes(check) && !finding.known;
        for (const row of isCause ? (finding.rows ?? NONE) : NONE) row.causes = [...row.causes, check];
      }
    }
  }
  return rows;
}

function readRows(data) {
  for (const suite of Object.values(data.cases)) {
    const rules = suite.rules.map((rule) => [
      rule.name,
      { ...rule, places: new Map(rule.places), short: new Set(rule.short) },
    ]);
    Object.assign(suite, { rules: new Map(rules), unreadable: data.unreadable });
  }
  const complete = (row, number) => Object.assign(row, { number }, readTexts(data, number));
  const rows = data.rows.map(([suite, at, result]) => complete(makeRow(data.cases[suite], result, data.baseline), at));
  for (const [suiteNumber, first, [ids, scored, skipped]] of data.passes) {
    const suite = data.cases[suiteNumber];
    const plain = makeRow(suite, { id: "", status: "pass", skipped: undefined });
    ids.forEach((id, index) => {
      const row = scored[index] ? makeRow(suite, { id, status: "pass", checks: scored[index] }) : { ...plain };
      rows.push(Object.assign(complete(row, first + index), { id, skipped: skipped[index] }));
    });
  }
  return linkRows(rows);
}
