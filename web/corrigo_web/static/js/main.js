// Wires up the page. Data flows one way: editor -> findings -> underlines, card, list and summary.

import "./changes.js";
import "./completion.js";
import "./list.js";
import "./summary.js";
import * as card from "./card.js";
import * as checking from "./checking.js";
import { byId, counted } from "./dom.js";
import * as draft from "./draft.js";
import * as editor from "./editor.js";
import { EXAMPLE } from "./example.js";
import * as files from "./files.js";
import { goToFinding } from "./navigation.js";
import * as settings from "./settings.js";
import { flash } from "./status.js";
import { isInView, rectangleAt } from "./underlines.js";

const onClick = (id, listener) => byId(id).addEventListener("click", listener);
const focusText = () => editor.textarea.focus({ preventScroll: true });

function check() {
  checking.check();
  if (editor.text().trim()) return;
  flash("Write or paste some text first");
  focusText();
}

/** Undoes or redoes, and scrolls to where that happened. */
function travel(direction) {
  direction();
  const caret = rectangleAt(editor.textarea.selectionEnd);
  const scroller = byId("scroller");
  const view = scroller.getBoundingClientRect();
  if (!isInView(caret)) scroller.scrollTop += caret.top - (view.top + view.bottom) / 2;
}

function commandFor({ key, ctrlKey, metaKey, shiftKey, altKey }) {
  if (key === "Escape") return card.close;
  if (key === "F8") return () => goToFinding(shiftKey);
  if (!(ctrlKey || metaKey) || altKey) return undefined;
  const redo = () => travel(editor.redo);
  return { enter: check, y: ctrlKey && redo, z: shiftKey ? redo : () => travel(editor.undo) }[key.toLowerCase()];
}

function showTextState() {
  byId("length").textContent = counted(editor.text().match(/\S+/g)?.length ?? 0, "word");
  byId("undo").ariaDisabled = !editor.canUndo();
  byId("redo").ariaDisabled = !editor.canRedo();
}

addEventListener("keydown", (event) => {
  const command = !event.isComposing && !document.querySelector("dialog[open]") && commandFor(event);
  if (!command) return;
  event.preventDefault();
  command();
});

for (const button of document.querySelectorAll("[data-opens]")) {
  button.addEventListener("click", () => byId(button.dataset.opens).showModal());
}

onClick("check", check);
onClick("undo", () => travel(editor.undo));
onClick("redo", () => travel(editor.redo));

onClick("example", () => {
  files.startNew(EXAMPLE);
  byId("summary").focus({ preventScroll: true });
  checking.check();
});

onClick("clear-draft", () => {
  draft.clear();
  byId("settings").close();
  flash("Cleared; Undo brings it back");
});

onClick("clear-all", () => {
  if (!confirm("Remove your draft, dictionary and settings from this browser? This cannot be undone.")) return;
  settings.clear();
  draft.clear();
  editor.forgetHistory();
  showTextState();
  byId("settings").close();
  flash("Everything is cleared");
});

editor.onChange(showTextState);
settings.restore();
draft.restore();
showTextState();
checking.watchModel();
if (matchMedia("(pointer: fine)").matches) focusText();
