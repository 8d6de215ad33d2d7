// Tells the writer what is going on: quietly at the foot, as a warning, or to a screen reader alone.

import { byId } from "./dom.js";

const FLASH_MS = 2500;

const warnings = new Map();
const lines = { model: {}, flash: {}, work: {} }; // The first that has a text is shown.
let flashTimer;

export const showModel = (text, progress) => show("model", text, progress);
export const showWork = (text, progress) => show("work", text, progress);

export function flash(text) {
  show("flash", text);
  announce(text);
  clearTimeout(flashTimer);
  flashTimer = setTimeout(show, FLASH_MS, "flash", "");
}

export function announce(text) {
  byId("announcer").replaceChildren(text);
}

/** Each topic has one warning at most, and an empty text withdraws it. */
export function warn(topic, text) {
  if (text === (warnings.get(topic) ?? "")) return;
  warnings.set(topic, text);
  byId("notice").textContent = [...warnings.values()].join(" ").trim();
}

function show(source, text, progress) {
  if (source === "model" && text && text !== lines.model.text) announce(text);
  lines[source] = { text, progress };
  const line = Object.values(lines).find((each) => each.text);
  byId("status").textContent = line?.text ?? "";
  byId("progress").hidden = !line?.progress;
  byId("progress").value = line?.progress ?? 0;
}
