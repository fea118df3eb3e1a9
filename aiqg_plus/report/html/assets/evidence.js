// Finding evidence in a text. Spans here are [start, end) in UTF-16 units; the data's offsets count code points.

/** A quote's text before, in and after its span. */
function quoteParts({ text, start = 0, end = 0 }) {
  const points = Array.from(text);
  return [points.slice(0, start), points.slice(start, end), points.slice(end)].map((part) => part.join(""));
}

const isCut = (text) => text.endsWith("…");
const isRoot = (path) => !path || path === "$";

const JSON_TOKEN = /"(?:[^"\\]|\\.)*"?|[{}[\],:]|[^\s"{}[\],:]+/g;
const JSON_CHARACTER = /\\u[dD][89abAB]..\\u....|\\u....|\\.|./gsu;

/** Where the value at a dotted path stands in a JSON text, which may be cut short or have prose around it. */
function fieldSpan(text, path, from) {
  const open = [];
  const here = () => open.map((level) => level.key).join(".") === path;
  for (const { 0: token, index } of text.matchAll(JSON_TOKEN)) {
    const level = open.at(-1);
    if (index < from) {
      continue;
    } else if (token === "{" || token === "[") {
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

/** The span of the value at a path, if the text has it, and where each code point of that value begins. */
function valueAt(text, path, answerAt = 0) {
  const answer = Array.from(text).slice(0, answerAt).join("").length;
  const field = isRoot(path) ? null : fieldSpan(text, path, answer);
  const isString = field !== null && text[field[0]] === '"';
  const [from, to] = field ? [field[0] + isString, field[1]] : [answer, text.length];
  const characters = text.slice(from, to).matchAll(isString ? JSON_CHARACTER : /./gsu);
  return { field, places: [...Array.from(characters, ({ index }) => from + index), to] };
}

/** Each place where an excerpt's span may stand in the longer text that it was cut from. */
function* quoteSpans(text, quote, from = 0, to = text.length) {
  const [before, span, after] = quoteParts(quote);
  const parts = [before.replace(/^…/, ""), span, after.replace(/…$/, "")];
  const escaped = parts.map((part) => JSON.stringify(part).slice(1, -1));
  for (const [left, middle, right] of span ? [parts, escaped] : []) {
    const whole = left + middle + right;
    for (let at = text.indexOf(whole, from); at >= 0 && at + whole.length <= to; at = text.indexOf(whole, at + 1)) {
      // An excerpt with no ellipsis is a whole line or value: "12.00" is not the one in "112.00".
      const opens = left !== before || at === from || /[\n"]/.test(text[at - 1]);
      const closes = right !== after || at + whole.length === to || /[\r\n"]/.test(text[at + whole.length]);
      yield { span: [at + left.length, at + left.length + middle.length], isWhole: opens && closes };
    }
  }
}

/** Where a finding's quote stands: at its offset, or else where its words are, or else the whole of its field. */
function findingSpan(text, quote, path, answerAt) {
  const { field, places } = valueAt(text, path, answerAt);
  if (!quote) return field;
  const { offset = 0, start = 0 } = quote;
  const found = [...quoteSpans(text, quote, ...(field ?? []))];
  const cited = found.find(({ span }) => span[0] === places[offset + start]);
  // What stands past the cut may have a twin before it.
  const isPastCut =
    isCut(text) && places.at(-1) === text.length && offset + Array.from(quote.text).length >= places.length;
  if (cited || isPastCut) return cited?.span ?? null;
  return found.find(({ isWhole }) => isWhole)?.span ?? field;
}

/** The spans of the claims at each path, with their labels, as far as the text goes. */
function claimSpans(text, marks, answerAt) {
  return Object.entries(marks).flatMap(([path, claims]) => {
    const { field, places } = valueAt(text, path, answerAt);
    const shown = field || isRoot(path) ? claims.filter(([start]) => start < places.length - 1) : [];
    return shown.map(([start, end, label]) => [places[start], places[end] ?? places.at(-1), label]);
  });
}

/** Excerpts as passages, each with its spans. Those that overlap are joined, so that no words are shown twice. */
function passages(quotes) {
  const joined = [];
  for (const { text, start = 0, end = 0, offset = 0 } of quotes.toSorted((a, b) => (a.offset ?? 0) - (b.offset ?? 0))) {
    const opening = Number(text.startsWith("…"));
    const points = Array.from(text.replace(/^…|…$/g, ""));
    const at = offset + opening;
    const agrees = (last) =>
      last.points.slice(at - last.at).every((point, index) => point === (points[index] ?? point));
    let passage = joined.at(-1);
    if (!passage || at < passage.at || at >= passage.at + passage.points.length || !agrees(passage)) {
      joined.push((passage = { at, points: [], spans: [] }));
    }
    passage.points.push(...points.slice(passage.at + passage.points.length - at));
    passage.spans.push([start, end].map((place) => offset + place - passage.at));
  }
  return joined.map(({ points, spans }) => ({
    text: points.join(""),
    spans: spans.map((span) => span.map((place) => points.slice(0, place).join("").length)),
  }));
}
