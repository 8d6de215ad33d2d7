// Suggests the rest of the word being typed. Tab is taken only while a suggestion is in sight.

import { byId, onViewChange, place } from "./dom.js";
import * as editor from "./editor.js";
import { isWordPart } from "./edits.js";
import * as server from "./server.js";
import { wantsCompletion } from "./settings.js";
import { announce } from "./status.js";
import { isInView, rectangleAt } from "./underlines.js";

const PAUSE_MS = 90;
const LEAST_PROBABILITY = 0.3;
const LEAST_SAVING = 2; // Letters.

const { textarea } = editor;
const chip = byId("suggestion");
let offer = null;
let declinedAt = null; // The start of the word for which Escape was pressed.
let controller = new AbortController();
let timer;

const caretIsAt = (offset) => textarea.selectionStart === offset && textarea.selectionEnd === offset;

function withdraw() {
  clearTimeout(timer);
  controller.abort();
  controller = new AbortController();
  offer = null;
  chip.hidden = true;
}

async function ask() {
  const { signal } = controller;
  const text = editor.text();
  const caret = textarea.selectionEnd;
  if (!/\p{L}{2}$/u.test(text.slice(Math.max(caret - 2, 0), caret)) || isWordPart(text[caret])) return;
  // Nobody asked for a suggestion, so nobody needs to hear that there is none.
  const [best] = await server.complete(text, caret, signal).catch(() => []);
  if (signal.aborted || !best || !caretIsAt(caret) || best.start === declinedAt) return;
  if (best.probability < LEAST_PROBABILITY || best.text.length - (best.end - best.start) < LEAST_SAVING) return;
  offer = best;
  chip.firstElementChild.textContent = best.text;
  announce(`${best.text}: Tab accepts.`);
  position();
}

function position() {
  const anchor = offer && rectangleAt(offer.start);
  chip.hidden = !anchor || !isInView(anchor);
  if (!chip.hidden) place(chip, anchor);
}

function accept() {
  const { start, end, text: inserted } = offer;
  editor.edit([{ start, removed: editor.text().slice(start, end), inserted }]);
}

editor.onChange(({ typed, edits }) => {
  withdraw();
  if (edits[0].start <= declinedAt) declinedAt = null;
  if (typed && wantsCompletion()) timer = setTimeout(ask, PAUSE_MS);
});

textarea.addEventListener("keydown", (event) => {
  if (chip.hidden || event.isComposing) return;
  if (event.key === "Escape") {
    declinedAt = offer.start;
    withdraw();
  } else if (event.key === "Tab" && !event.shiftKey && caretIsAt(offer.end)) {
    event.preventDefault();
    accept();
  }
});

chip.addEventListener("mousedown", (event) => event.preventDefault());
chip.addEventListener("click", accept);
textarea.addEventListener("blur", withdraw);
document.addEventListener("selectionchange", () => offer && !caretIsAt(offer.end) && withdraw());
onViewChange(position);
