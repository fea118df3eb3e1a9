// Hebrew and Arabic in reading order, on every page.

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
