// Finding and marking evidence in a text. Spans here are [start, end) in UTF-16 units.

/** A quote's text before, in and after its span, whose offsets count code points. */
function quoteParts({ text, start = 0, end = 0 }) {
  const points = Array.from(text);
  return [points.slice(0, start), points.slice(start, end), points.slice(end)].map((part) => part.join(""));
}

const JSON_TOKEN = /"(?:[^"\\]|\\.)*"?|[{}[\],:]|[^\s"{}[\],:]+/g;

/** Where the value at a dotted path stands in a JSON text, which may be cut short or have prose around it. */
function fieldSpan(text, path) {
  const open = [];
  const here = () => open.map((level) => level.key).join(".") === path;
  for (const { 0: token, index } of text.matchAll(JSON_TOKEN)) {
    const level = open.at(-1);
    if (token === "{" || token === "[") {
      open.push({ key: token === "[" ? 0 : null, isList: token === "[", start: index });
    } else if (!level || token === ":") {
      continue;
    } else if (token === "}" || token === "]") {
      open.pop();
      if (here()) return [level.start, index + 1];
    } else if (token === ",") {
      level.key = level.isList ? level.key + 1 : null;
    } else if (level.key === null) {
      level.key = token.slice(1, -1);
    } else if (here()) {
      return [index, index + token.length];
    }
  }
  return null;
}

/** Where an excerpt's span stands in the longer text that it was cut from. */
function quoteSpan(text, quote, from = 0, to = text.length) {
  const [before, span, after] = quoteParts(quote);
  if (!span) return null;
  const parts = [before.replace(/^…/, ""), span, after.replace(/…$/, "")];
  const escaped = parts.map((part) => JSON.stringify(part).slice(1, -1));
  for (const [left, middle, right] of [parts, escaped]) {
    const whole = left + middle + right;
    for (let at = text.indexOf(whole, from); at >= 0 && at + whole.length <= to; at = text.indexOf(whole, at + 1)) {
      // An excerpt with no ellipsis is a whole line or value: "12.00" is not the one in "112.00".
      const opens = left !== before || at === from || /[\n"]/.test(text[at - 1]);
      const closes = right !== after || at + whole.length === to || /[\r\n"]/.test(text[at + whole.length]);
      if (opens && closes) return [at + left.length, at + left.length + middle.length];
    }
  }
  return null;
}

/** As `quoteSpan`, inside the finding's own field where the text is JSON. */
function findingSpan(text, quote, path) {
  const field = path && path !== "$" ? fieldSpan(text, path) : null;
  return (quote && quoteSpan(text, quote, ...(field ?? []))) || field;
}

function marked(text, spans, side) {
  const nodes = [];
  let done = 0;
  for (const [start, end] of spans.filter(Boolean).sort((a, b) => a[0] - b[0])) {
    if (end <= done) continue;
    nodes.push(text.slice(done, Math.max(done, start)), element(`mark.${side}`, text.slice(Math.max(done, start), end)));
    done = end;
  }
  return [...nodes, text.slice(done)];
}

/** For each of two short texts, the spans of the words that the other lacks. */
function differences(first, second) {
  const [a, b] = [first, second].map((text) => [...text.matchAll(/\p{N}+(?:[.,]\p{N}+)*|[\p{L}\p{M}]+|\s+|./gsu)]);
  const common = Array.from({ length: a.length + 1 }, () => new Uint16Array(b.length + 1));
  for (let i = a.length - 1; i >= 0; i--) {
    for (let j = b.length - 1; j >= 0; j--) {
      common[i][j] = a[i][0] === b[j][0] ? common[i + 1][j + 1] + 1 : Math.max(common[i + 1][j], common[i][j + 1]);
    }
  }
  const spans = [[], []];
  const note = (side, { 0: word, index }) => {
    const last = spans[side].at(-1);
    if (last?.[1] === index) last[1] += word.length;
    else spans[side].push([index, index + word.length]);
  };
  for (let i = 0, j = 0; i < a.length || j < b.length; ) {
    if (i < a.length && j < b.length && a[i][0] === b[j][0]) [i, j] = [i + 1, j + 1];
    else if (j === b.length || (i < a.length && common[i + 1][j] >= common[i][j + 1])) note(0, a[i++]);
    else note(1, b[j++]);
  }
  return spans;
}
