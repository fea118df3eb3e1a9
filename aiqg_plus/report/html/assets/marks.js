// Showing a text: its marks, its differences from another, and its direction.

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

const RIGHT_TO_LEFT = /[\p{sc=Hebrew}\p{sc=Arabic}\p{sc=Syriac}\p{sc=Thaana}\p{sc=Nko}]/u;
const QUOTED = /"((?:[^"\\]|\\.)*)"?/g;

/** By most of its words: a browser goes by the first, which may be a Latin name. */
function readsRightToLeft(text) {
  const all = text.match(/[\p{L}\p{M}]+/gu) ?? [];
  return all.length > 0 && 2 * all.filter((word) => RIGHT_TO_LEFT.test(word)).length >= all.length;
}

/** The lines that read from right to left, and in any other line, such as JSON or a message, the quotations that do. */
function rightToLeftSpans(text) {
  return [...text.matchAll(/.+/g)].flatMap(({ 0: line, index }) => {
    if (readsRightToLeft(line.replace(QUOTED, ""))) return [[index, index + line.length, "line"]];
    const quotations = [...line.matchAll(QUOTED)].filter((match) => readsRightToLeft(match[1]));
    return quotations.map((match) => [index + match.index + 1, index + match.index + 1 + match[1].length, ""]);
  });
}

/** The text node and offset in it of a place in an element's text. `isEnd` chooses between two nodes that meet there. */
function boundary(node, place, isEnd) {
  const walker = document.createTreeWalker(node, NodeFilter.SHOW_TEXT);
  while (walker.nextNode() && place >= walker.currentNode.length + isEnd) place -= walker.currentNode.length;
  return [walker.currentNode, place];
}

/** Gives each piece of recorded text under an element its direction. */
function setDirections(root) {
  for (const node of root.querySelectorAll("pre, code, .text, .gist")) {
    for (const [start, end, kind] of RIGHT_TO_LEFT.test(node.textContent) ? rightToLeftSpans(node.textContent) : []) {
      const range = new Range();
      range.setStart(...boundary(node, start, false));
      range.setEnd(...boundary(node, end, true));
      range.insertNode(Object.assign(element(`bdi.${kind}`, range.extractContents()), { dir: "rtl" }));
    }
    for (const mark of node.querySelectorAll("mark")) if (!mark.textContent) mark.remove();
  }
}
