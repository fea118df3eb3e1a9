// Showing a text: its marks, and its differences from another.

const characters = new Intl.Segmenter("en", { granularity: "grapheme" });
const words = new Intl.Segmenter("en", { granularity: "word" });

/** The text with each `[start, end, kind]` marked in whole characters. Where spans overlap, the later one shows. */
function marked(text, spans, kind) {
  const whole = characters.segment(text);
  const owners = new Array(text.length).fill(null);
  for (const span of spans.filter((span) => span && span[0] < Math.min(span[1], text.length))) {
    const last = whole.containing(Math.min(span[1], text.length) - 1);
    owners.fill(span, whole.containing(span[0]).index, last.index + last.segment.length);
  }
  const nodes = [];
  for (let start = 0, end = 1; end <= text.length; end++) {
    if (owners[end] === owners[start]) continue;
    const [span, part] = [owners[start], text.slice(start, end)];
    nodes.push(span ? Object.assign(element(`mark.${span[2] ?? kind}`, part), span[2] && { title: span[2] }) : part);
    start = end;
  }
  return nodes;
}

/** For each of two short texts, the spans of the words that the other lacks. */
function differences(first, second) {
  const [a, b] = [first, second].map((text) => [...words.segment(text)]);
  const same = (i, j) => a[i].segment === b[j].segment;
  const common = Array.from({ length: a.length + 1 }, () => new Uint16Array(b.length + 1));
  for (let i = a.length - 1; i >= 0; i--) {
    for (let j = b.length - 1; j >= 0; j--) {
      common[i][j] = same(i, j) ? common[i + 1][j + 1] + 1 : Math.max(common[i + 1][j], common[i][j + 1]);
    }
  }
  const spans = [[], []];
  const note = (side, { segment, index }) => {
    const last = spans[side].at(-1);
    if (last?.[1] === index) last[1] += segment.length;
    else spans[side].push([index, index + segment.length]);
  };
  for (let i = 0, j = 0; i < a.length || j < b.length;) {
    if (i < a.length && j < b.length && same(i, j)) [i, j] = [i + 1, j + 1];
    else if (j === b.length || (i < a.length && common[i + 1][j] >= common[i][j + 1])) note(0, a[i++]);
    else note(1, b[j++]);
  }
  return spans;
}
