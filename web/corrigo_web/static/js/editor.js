// The text and its undo history. The browser's own history is of no use: setting text from a script wipes
// it, and the one command that doesn't is slow on long text and raises a phone's keyboard.

import { byId } from "./dom.js";
import { applied, difference, inverted } from "./edits.js";

const TYPING_PAUSE_MS = 1000;
const MOST_STEPS = 1000;

export const textarea = byId("text");
const listeners = [];
// A step is a list of changes that are undone together. A change is {edits, whole}.
const past = [];
const future = [];
let current = "";
let composing = false;
let replacingAll = false;
let run = null; // The typing that further keys join: {kind, time, caret}.

export const text = () => current;
export const canUndo = () => past.length > 0;
export const canRedo = () => future.length > 0;

/** The listener gets {edits, before, whole, typed}; `whole` means that this is another text altogether. */
export const onChange = (listener) => listeners.push(listener);

/** Makes the edits as one step, unless the text is no longer what they expect. */
export function edit(edits, whole = false) {
  if (!edits.length || !edits.every(({ start, removed }) => current.startsWith(removed, start))) return;
  record({ edits, whole }, false);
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
  const step = from.pop().map(({ edits, whole }) => ({ edits: inverted(edits), whole }));
  to.push(step.reverse());
  write(...step);
}

function record(change, joinsLastStep) {
  if (joinsLastStep) past.at(-1).push(change);
  else if (past.push([change]) > MOST_STEPS) past.shift();
  future.length = 0;
}

function write(...changes) {
  // An input method that is left composing would put its word back.
  if (composing) textarea.blur();
  run = null;
  for (const change of changes) announce(change, applied(current, change.edits), false);
  textarea.value = current;
  const last = inverted(changes.at(-1).edits).at(-1);
  textarea.setSelectionRange(last.start + last.removed.length, last.start + last.removed.length);
}

function announce(change, after, typed) {
  const before = current;
  current = after;
  for (const listener of listeners) listener({ ...change, before, typed });
}

textarea.addEventListener("compositionstart", () => (composing = true));
textarea.addEventListener("compositionend", () => (composing = false));

textarea.addEventListener("beforeinput", (event) => {
  const { selectionStart, selectionEnd } = textarea;
  replacingAll = selectionEnd > 0 && selectionEnd - selectionStart === current.length;
  if (selectionStart !== run?.caret || selectionEnd !== run.caret) run = null;
  const command = { historyUndo: undo, historyRedo: redo }[event.inputType];
  if (command) {
    event.preventDefault();
    command();
  }
});

textarea.addEventListener("input", ({ inputType: kind, timeStamp: time }) => {
  const { value, selectionEnd: caret } = textarea;
  if (value === current) return;
  const made = replacingAll ? { start: 0, removed: current, inserted: value } : difference(current, value, caret);
  const change = { edits: [made], whole: replacingAll };
  const joins = run !== null && run.kind === kind && (composing || time - run.time < TYPING_PAUSE_MS);
  record(change, joins);
  run = /Text$|^deleteContent/.test(kind) ? { kind, time, caret } : null;
  replacingAll = false;
  announce(change, value, kind === "insertText" || kind === "insertCompositionText");
});
