// What changed since the text was first checked. The edits are added up as they come, so no diff is needed.

import * as checking from "./checking.js";
import { byId, counted, element } from "./dom.js";
import * as editor from "./editor.js";
import { endOf, growthOf, isWordPart } from "./edits.js";

const CONTEXT = 28;

const button = byId("show-changes");
let changes = []; // Of {start, end, was}: the current text from start to end, and what stood there.

/** Takes in one edit of `text`, widened to whole words and joined with the changes that it touches. */
function absorb(edit, text) {
  let [start, end] = [edit.start, endOf(edit)];
  while (isWordPart(text[start - 1])) start--;
  while (isWordPart(text[end])) end++;
  const touched = changes.filter((change) => change.start <= end && start <= change.end);
  start = Math.min(start, touched[0]?.start ?? start);
  end = Math.max(end, touched.at(-1)?.end ?? end);
  let position = start;
  let was = "";
  for (const change of touched) {
    was += text.slice(position, change.start) + change.was;
    position = change.end;
  }
  was += text.slice(position, end);
  const now = text.slice(start, edit.start) + edit.inserted + text.slice(endOf(edit), end);
  const later = changes.filter((change) => change.start > end);
  for (const change of later) {
    change.start += growthOf(edit);
    change.end += growthOf(edit);
  }
  const earlier = changes.slice(0, changes.length - later.length - touched.length);
  changes = [...earlier, ...(now === was ? [] : [{ start, end: start + now.length, was }]), ...later];
  return text.slice(0, start) + now + text.slice(end);
}

function itemOf({ start, end, was }) {
  const text = editor.text();
  const before = text.slice(Math.max(start - CONTEXT, 0), start).split("\n").at(-1);
  const after = text.slice(end, end + CONTEXT).split("\n")[0];
  return element(
    "li",
    "",
    before.length < CONTEXT ? before : before.replace(/^\S*/, "…"),
    was && element("del", "", was),
    start < end ? element("ins", "", text.slice(start, end)) : "",
    after.length < CONTEXT ? after : after.replace(/\S*$/, "…"),
  );
}

editor.onChange(({ edits, before, whole }) => {
  if (whole || !before || !checking.isLive()) changes = [];
  // From the last edit back, so that the offsets of the rest stay true.
  else edits.reduceRight((text, edit) => absorb(edit, text), before);
  button.hidden = !changes.length;
  button.textContent = `See ${counted(changes.length, "change")}`;
});

button.addEventListener("click", () => byId("change-list").replaceChildren(...changes.map(itemOf)));
