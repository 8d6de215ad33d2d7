// Keeps the draft across reloads. Each tab has its own copy; a new tab starts from the latest of any.

import * as checking from "./checking.js";
import * as editor from "./editor.js";
import * as files from "./files.js";
import * as findings from "./findings.js";
import * as settings from "./settings.js";
import * as storage from "./storage.js";

const SAVE_MS = 400;
const AREAS = ["sessionStorage", "localStorage"];

let saved = ""; // As JSON. A tab that is only being looked at must not write over another's work.
let timer = null;

const snapshot = () => ({
  text: editor.text(),
  format: settings.currentFormat(),
  file: files.origin(),
  ignored: findings.ignoredSpans(),
  live: checking.isLive(),
});

export function restore() {
  const draft = storage.load("draft", AREAS[0]) ?? storage.load("draft", AREAS[1]);
  // Whatever was typed before the scripts arrived is kept too.
  editor.replaceAll((draft?.text ?? "") + editor.textarea.value);
  editor.forgetHistory();
  if (draft) {
    settings.setFormat(draft.format);
    files.setOrigin(draft.file);
    findings.setIgnored(draft.ignored);
    storage.save("draft", draft, AREAS[0]);
    if (draft.live) checking.check();
  }
  saved = JSON.stringify({ ...snapshot(), text: draft?.text ?? "" });
}

export function clear() {
  checking.stop();
  files.startNew("");
  saved = "";
  save();
}

/** Returns whether the draft is safe. */
function save() {
  clearTimeout(timer);
  timer = null;
  const draft = snapshot();
  const json = JSON.stringify(draft);
  if (json === saved) return true;
  const worked = AREAS.every((area) => storage.save("draft", draft.text ? draft : null, area));
  if (worked) saved = json;
  return worked;
}

const saveSoon = () => (timer ??= setTimeout(save, SAVE_MS));
findings.onChange(saveSoon);
checking.onChange(saveSoon);
document.addEventListener("visibilitychange", save);
addEventListener("beforeunload", (event) => save() || !editor.text() || event.preventDefault());
