// The card that explains one finding and offers its corrections.

import { byId, element, legible, onViewChange, place, typeset } from "./dom.js";
import * as editor from "./editor.js";
import * as findings from "./findings.js";
import { addWord } from "./settings.js";
import { announce } from "./status.js";
import * as underlines from "./underlines.js";

export const box = byId("card");
const listeners = [];
let finding = null;
let returnFocus = null;

export const current = () => finding;
export const onChange = (listener) => listeners.push(listener);
export const hasFocus = () => box.contains(document.activeElement);

export function open(chosen) {
  if (chosen === finding) return;
  finding = chosen;
  box.dataset.category = byId("card-category").textContent = finding.category;
  byId("card-add").hidden = finding.category !== "spelling" || /\s/.test(finding.text);
  byId("card-message").textContent = typeset(finding.message);
  byId("card-fixes").replaceChildren(...finding.replacements.map(fixButton));
  refresh();
}

/** Opens the card with its finding scrolled into view. */
export function reveal(chosen) {
  const [mark] = underlines.marksOf(chosen);
  if (mark && !underlines.isInView(mark.getBoundingClientRect())) mark.scrollIntoView({ block: "center" });
  open(chosen);
  refresh();
}

/** Moves the focus into the open card. When that closes, the focus goes to the text or to `onLeave`. */
export function enter(onLeave = null) {
  returnFocus = onLeave;
  box.querySelector("button").focus({ preventScroll: true });
}

export function close() {
  if (!finding) return;
  const onLeave = hasFocus() && (returnFocus ?? (() => editor.textarea.focus({ preventScroll: true })));
  finding = returnFocus = null;
  refresh();
  if (onLeave) onLeave();
}

function fixButton(replacement, index) {
  const button = element("button", index ? "" : "primary", legible(replacement) || "Remove");
  if (replacement) button.ariaLabel = `Change to ${legible(replacement)}`;
  button.addEventListener("click", () => {
    announce(replacement ? `Changed to ${replacement}.` : "Removed.");
    findings.fix(finding, replacement);
  });
  return button;
}

function refresh() {
  const marks = underlines.marksOf(finding);
  for (const mark of document.querySelectorAll("mark.active")) mark.classList.remove("active");
  for (const mark of marks) mark.classList.add("active");
  position();
  for (const listener of listeners) listener();
}

function position() {
  const anchor = underlines.marksOf(finding).at(-1)?.getBoundingClientRect();
  box.hidden = !anchor || !(underlines.isInView(anchor) || hasFocus());
  if (!box.hidden) place(box, anchor);
}

byId("card-ignore").addEventListener("click", () => {
  announce("Ignored.");
  findings.ignore(finding);
});

byId("card-add").addEventListener("click", () => {
  const word = finding.text;
  announce(`Added ${word} to your dictionary.`);
  addWord(word);
  findings.drop(({ category, text }) => category === "spelling" && text === word);
});

// A click leaves the focus, and a phone's keyboard, as they were.
box.addEventListener("mousedown", (event) => event.preventDefault());
editor.onChange(close);
findings.onChange(() => finding && (findings.shown().includes(finding) ? refresh() : close()));
onViewChange(position);
