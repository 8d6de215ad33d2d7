// The pickers, the switches and the personal dictionary. The controls themselves hold the values.

import { byId } from "./dom.js";
import * as storage from "./storage.js";

const listeners = [];
const [dialect, format, words, completion, style] = ["dialect", "format", "words", "completion", "style"].map(byId);

export const onChange = (listener) => listeners.push(listener);
export const wantsCompletion = () => completion.checked && !completion.disabled;
export const currentFormat = () => format.value;

export const forServer = () => ({
  dialect: dialect.value,
  format: format.value,
  words: words.value.toWellFormed().split(/\s+/).filter(Boolean),
  enabled: style.checked ? ["style"] : [],
});

export function setFormat(name) {
  choose(format, name);
  notify();
}

export function addWord(word) {
  words.value = `${words.value.trim()}\n${word}`.trim();
  save();
}

export function clear() {
  storage.save("settings", null);
  restore();
}

export function restore() {
  const saved = storage.load("settings") ?? {};
  choose(dialect, saved.dialect);
  words.value = saved.words ?? "";
  completion.checked = saved.completion ?? true;
  style.checked = saved.style ?? false;
  notify();
}

function choose(select, value) {
  select.value = value;
  select.selectedIndex = Math.max(select.selectedIndex, 0);
}

// The format belongs to the draft, and is saved with that.
function save() {
  storage.save("settings", {
    dialect: dialect.value,
    words: words.value,
    completion: completion.checked,
    style: style.checked,
  });
  notify();
}

function notify() {
  for (const listener of listeners) listener();
}

for (const control of [dialect, words, completion, style]) control.addEventListener("input", save);
format.addEventListener("input", notify);
// Otherwise this tab would write its old dictionary over the words that another has added.
addEventListener("storage", ({ key }) => key?.endsWith(".settings") && restore());
