// The findings in order. The list is one tab stop, and the arrow keys move within it.

import * as card from "./card.js";
import { byId, element, legible, setChildren, typeset } from "./dom.js";
import * as findings from "./findings.js";

const PAGE = 100;

const list = byId("findings");
let rows = new Map(); // From finding to {key, button}.
let limit = PAGE;
let tabStop = 0;

const buttons = () => [...rows.values()].map(({ button }) => button);

function draw() {
  const shown = findings.shown();
  const hadFocus = list.contains(document.activeElement);
  rows = new Map(shown.slice(0, limit).map((finding) => [finding, rowOf(finding)]));
  setChildren(list, buttons().map((button) => button.parentNode));
  byId("more").hidden = shown.length <= limit;
  setTabStop(tabStop);
  if (hadFocus && !list.contains(document.activeElement)) focusRow(tabStop, { preventScroll: true });
}

function rowOf(finding) {
  const { text, message, category, replacements } = finding;
  const key = JSON.stringify([message, replacements[0]]);
  if (rows.get(finding)?.key === key) return rows.get(finding);
  const change = element("span", "change", element(replacements[0] === "" ? "s" : "span", "", legible(text)));
  if (replacements[0]) change.append(" ", element("span", "arrow", "→"), " ", element("b", "", legible(replacements[0])));
  const button = element(
    "button",
    "finding",
    change,
    element("span", "category", category),
    element("span", "message", typeset(message)),
  );
  button.dataset.category = category;
  button.ariaHasPopup = "dialog";
  button.addEventListener("focus", () => setTabStop(buttons().indexOf(button)));
  button.addEventListener("keyup", ({ key }) => /^(Tab|Arrow|Home|End)/.test(key) && card.reveal(finding));
  button.addEventListener("click", ({ detail: clicks }) => {
    const index = buttons().indexOf(button);
    card.reveal(finding);
    // On a phone the list is below the text, and going back to it would scroll the fix out of sight.
    card.enter(() => focusRow(index, { preventScroll: clicks > 0 }));
  });
  element("li", "", button);
  return { key, button };
}

function setTabStop(index) {
  tabStop = Math.max(Math.min(index, rows.size - 1), 0);
  buttons().forEach((button, position) => (button.tabIndex = position === tabStop ? 0 : -1));
}

function focusRow(index, options) {
  setTabStop(index);
  (buttons()[tabStop] ?? byId("summary")).focus(options);
}

list.addEventListener("keydown", (event) => {
  const index = { ArrowDown: tabStop + 1, ArrowUp: tabStop - 1, Home: 0, End: rows.size }[event.key];
  if (index === undefined) return;
  event.preventDefault();
  focusRow(index);
});

byId("more").addEventListener("click", () => {
  limit += PAGE;
  draw();
  focusRow(limit - PAGE);
});

findings.onChange(draw);
card.onChange(() => {
  for (const [finding, { button }] of rows) button.classList.toggle("active", finding === card.current());
});
