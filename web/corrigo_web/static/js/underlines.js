// Draws the findings on an invisible copy of the text, which lies behind the textarea.
// Each line is a block of its own and is kept while it stays the same, so long text costs little.

import { byId, element, setChildren } from "./dom.js";
import * as editor from "./editor.js";
import * as findings from "./findings.js";

const layer = byId("underlines");
const scroller = byId("scroller");
const findingOfMark = new WeakMap();
let lines = []; // Of {start, key, node}.
let marksOfFinding = new Map();

export const marksOf = (finding) => marksOfFinding.get(finding) ?? [];

export function findingAtPoint(x, y) {
  return findingOfMark.get(document.elementsFromPoint(x, y).find((node) => findingOfMark.has(node)));
}

/** Where the character at `offset` is on the screen. */
export function rectangleAt(offset) {
  const line = lines.findLast(({ start }) => start <= offset);
  const walker = document.createTreeWalker(line.node, NodeFilter.SHOW_TEXT);
  let rest = offset - line.start;
  while (walker.nextNode()) {
    if (rest < walker.currentNode.length) {
      const range = new Range();
      range.setStart(walker.currentNode, rest);
      range.setEnd(walker.currentNode, rest + 1);
      return range.getBoundingClientRect();
    }
    rest -= walker.currentNode.length;
  }
  return line.node.getBoundingClientRect();
}

export function isInView(rectangle) {
  const view = scroller.getBoundingClientRect();
  return rectangle.bottom > Math.max(view.top, 0) && rectangle.top < Math.min(view.bottom, innerHeight);
}

function draw() {
  const spare = Map.groupBy(lines.toReversed(), ({ key }) => key);
  const shown = findings.shown();
  let first = 0;
  let start = 0;
  marksOfFinding = new Map(shown.map((finding) => [finding, []]));
  lines = editor.text().split("\n").map((text) => {
    const end = start + text.length;
    while (shown[first]?.end <= start) first++;
    let last = first;
    while (shown[last]?.start < end) last++;
    const own = shown.slice(first, last);
    const spans = own.map((each) => [Math.max(each.start - start, 0), each.end - start, each.category]);
    const key = `${spans}\n${text}`;
    const node = spare.get(key)?.pop()?.node ?? lineOf(text, spans);
    own.forEach((finding, index) => {
      findingOfMark.set(node.children[index], finding);
      marksOfFinding.get(finding).push(node.children[index]);
    });
    const line = { start, key, node };
    start = end + 1;
    return line;
  });
  setChildren(layer, lines.map(({ node }) => node));
}

function lineOf(text, spans) {
  const line = element("div");
  let position = 0;
  for (const [start, end, category] of spans) {
    const mark = element("mark", "", text.slice(start, end));
    mark.dataset.category = category;
    line.append(text.slice(position, start), mark);
    position = end;
  }
  line.append(text.slice(position));
  return line;
}

findings.onChange(draw);

// Until the copy has grown with a new line, the textarea scrolls within itself. Pass that on.
editor.textarea.addEventListener("scroll", () => {
  scroller.scrollTop += editor.textarea.scrollTop;
  editor.textarea.scrollTop = 0;
});
