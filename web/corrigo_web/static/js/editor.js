// The text and its undo history. The browser's own history is of no use: setting text from a script wipes
// it, and the one command that doesn't is slow on long text and raises a phone's keyboard.

import { byId } from "./dom.js";
import { applied, difference, endOf, inverted } from "./edits.js";

const TYPING_PAUSE_MS = 1000;
const MOST_STEPS = 1000;

export const textarea = byId("text");
const listeners = [];
const past = []; // Of changes, {edits, whole}; each is one step of undo.
const future = [];
let current = "";
let composing = false;
let replacingAll = false;
let run = null; // The typing that further keys join: {kind, time, caret, before}.

export const text = () => current;
export const canUndo = () => past.length > 0;
export const canRedo = () => future.length > 0;

/** The listener gets {edits, before, whole, typed}; `whole` means that this is another text altogether. */
export const onChange = (listener) => listeners.push(listener);

/** Makes the edits as one step, unless the text is no longer what they expect. */
export function edit(edits, whole = false) {
  if (!edits.length || !edits.every(({ start, removed }) => current.startsWith(removed, start))) return;
  record({ edits, whole });
  write({ edits, whole });
}

export function replaceAll(replacement) {
  edit([{ start: 0, removed: current, inserted: replacement.replace(/\r\n?/g, "\n") }], true);
  textarea.setSelectionRange(0, 0);
}

export const undo = () => travel(past, future);
export const redo = () => travel(future, past);

export function forgetHistory() {
  past.length = future.length = 0;
  run = null;
}

function travel(from, to) {
  if (!from.length) return;
  const { edits, whole } = from.pop();
  to.push({ edits: inverted(edits), whole });
  write(to.at(-1));
}

function record(change) {
  if (past.push(change) > MOST_STEPS) past.shift();
  future.length = 0;
}

function write(change) {
  // An input method that is left composing would put its word back.
  if (composing) textarea.blur();
  run = null;
  announce(change, applied(current, change.edits), false);
  textarea.value = current;
  const caret = endOf(inverted(change.edits).at(-1));
  textarea.setSelectionRange(caret, caret);
}

function announce(change, after, typed) {
  const before = current;
  current = after;
  for (const listener of listeners) listener({ ...change, before, typed });
}

textarea.addEventListener("compositionstart", () => {
  composing = true;
  run = null;
});
textarea.addEventListener("compositionend", () => (composing = false));

textarea.addEventListener("beforeinput", (event) => {
  const { selectionStart, selectionEnd } = textarea;
  replacingAll = selectionEnd > 0 && selectionEnd - selectionStart === current.length;
  if (!composing && (selectionStart !== run?.caret || selectionEnd !== run.caret)) run = null;
  const command = { historyUndo: undo, historyRedo: redo }[event.inputType];
  if (command) {
    event.preventDefault();
    command();
  }
});

textarea.addEventListener("input", ({ inputType: kind, timeStamp: time }) => {
  const { value, selectionEnd: caret } = textarea;
  if (value === current) return;
  const changeFrom = (before, whole) => ({
    edits: [whole ? { start: 0, removed: before, inserted: value } : difference(before, value, caret)],
    whole,
  });
  const joins = run !== null && run.kind === kind && (composing || time - run.time < TYPING_PAUSE_MS);
  const before = joins ? run.before : current;
  record(changeFrom(before, joins ? past.pop().whole : replacingAll));
  run = /Text$|^deleteContent/.test(kind) ? { kind, time, caret, before } : null;
  announce(changeFrom(current, replacingAll), value, kind === "insertText" || kind === "insertCompositionText");
  replacingAll = false;
});
