// Opens and closes the card as the pointer, the caret and the keyboard move through the text.

import * as card from "./card.js";
import { textarea } from "./editor.js";
import * as findings from "./findings.js";
import { announce } from "./status.js";
import { findingAtPoint } from "./underlines.js";

const HOVER_MS = 120;
const LINGER_MS = 350; // Time to reach the card across other text.

let hovered;
let hoverOpened = null; // A card that was opened on purpose stays when the pointer leaves.
let timer;

/** Goes to the next finding after the caret, or the one before it, and round again at the end. */
export function goToFinding(backward) {
  const shown = findings.shown();
  const here = card.current();
  const caret = textarea.selectionStart;
  const target = backward
    ? (shown.findLast(({ start }) => start < (here?.start ?? caret)) ?? shown.at(-1))
    : (shown.find(({ end }) => end > (card.hasFocus() ? here.end : caret - 1)) ?? shown[0]);
  if (!target) return announce("No findings.");
  textarea.setSelectionRange(target.start, target.start);
  hoverOpened = null;
  card.reveal(target);
  card.enter();
}

function hover(finding) {
  if (finding === hovered) return;
  hovered = finding;
  clearTimeout(timer);
  timer = setTimeout(settleHover, card.current() ? LINGER_MS : HOVER_MS);
}

function settleHover() {
  if (card.hasFocus() || card.box.matches(":hover") || hovered === card.current()) return;
  if (findings.shown().includes(hovered)) card.open((hoverOpened = hovered));
  else if (card.current() === hoverOpened) card.close();
}

function openAt(finding) {
  hoverOpened = null;
  if (finding && textarea.selectionStart === textarea.selectionEnd) card.open(finding);
  else card.close();
}

textarea.addEventListener("pointermove", ({ pointerType, buttons, clientX, clientY }) => {
  if (pointerType === "mouse" && !buttons) hover(findingAtPoint(clientX, clientY));
});
textarea.addEventListener("pointerleave", () => hover(undefined));
card.box.addEventListener("pointerenter", () => (hovered = card.current()));
card.box.addEventListener("pointerleave", () => hover(undefined));

textarea.addEventListener("click", ({ clientX, clientY }) => openAt(findingAtPoint(clientX, clientY)));

textarea.addEventListener("keyup", ({ key, isComposing }) => {
  if (isComposing || !/^(Arrow|Home|End|Page)/.test(key)) return;
  const finding = findings.at(textarea.selectionStart);
  if (finding && finding !== card.current()) announce(`${finding.category}: ${finding.message}`);
  openAt(finding);
});

for (const type of ["pointerdown", "focusin"]) {
  addEventListener(type, ({ target }) => target.closest?.("#card, #text, #findings") || card.close());
}
