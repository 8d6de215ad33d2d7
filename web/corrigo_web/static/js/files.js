// Text in and out: open, drop, copy and download. A file gets its BOM and its line ends back.

import * as checking from "./checking.js";
import { byId } from "./dom.js";
import * as editor from "./editor.js";
import * as server from "./server.js";
import * as settings from "./settings.js";
import { flash, warn } from "./status.js";

const BOM = "\uFEFF";
const UNTITLED = { name: "text.txt", bom: "", newline: "\n" };
const MOST_BYTES_PER_CHARACTER = 4;

let file = UNTITLED;

export const origin = () => file;
export const setOrigin = (saved) => (file = saved);

export function startNew(text, from = UNTITLED, format = "text") {
  file = from;
  editor.replaceAll(text);
  settings.setFormat(format);
  byId("scroller").scrollTop = 0;
}

async function open(chosen) {
  const refuse = (cause) => warn("file", `${chosen.name} could not be opened: ${cause}.`);
  if (chosen.size > MOST_BYTES_PER_CHARACTER * editor.textarea.dataset.limit) return refuse("it is too large");
  const text = await read(chosen);
  if (text === null || text.includes("\0")) return refuse("it is not plain text in UTF-8");
  const format = await server.formatOf(chosen.name).catch(() => null);
  const bom = text.startsWith(BOM) ? BOM : "";
  if (editor.text()) flash("Undo brings back your earlier text");
  startNew(text.slice(bom.length), { name: chosen.name, bom, newline: text.match(/\r\n?|\n/)?.[0] ?? "\n" }, format);
  checking.check();
}

async function read(chosen) {
  try {
    return new TextDecoder("utf-8", { fatal: true, ignoreBOM: true }).decode(await chosen.arrayBuffer());
  } catch {
    return null;
  }
}

function download() {
  const content = new Blob([file.bom, editor.text().replaceAll("\n", file.newline)]);
  const link = Object.assign(document.createElement("a"), { href: URL.createObjectURL(content), download: file.name });
  link.click();
  URL.revokeObjectURL(link.href);
}

async function copy() {
  try {
    await navigator.clipboard.writeText(editor.text());
    flash("Copied");
  } catch {
    // Browsers keep the clipboard from pages that come over plain HTTP from another machine.
    editor.textarea.focus();
    editor.textarea.select();
    flash("Selected: now press Ctrl+C");
  }
}

const picker = byId("file");
picker.addEventListener("change", () => {
  open(picker.files[0]);
  picker.value = "";
});
byId("open").addEventListener("click", () => picker.click());
byId("copy").addEventListener("click", copy);
byId("download").addEventListener("click", download);

addEventListener("dragover", (event) => event.dataTransfer.types.includes("Files") && event.preventDefault());
addEventListener("drop", (event) => {
  if (!event.dataTransfer.files.length) return;
  event.preventDefault();
  open(event.dataTransfer.files[0]);
});
editor.onChange(() => warn("file", ""));
