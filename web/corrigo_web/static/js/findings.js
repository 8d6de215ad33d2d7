// The findings of the current text. They follow its edits until the next check replaces them.

import * as editor from "./editor.js";
import { carried } from "./edits.js";

const listeners = [];
let findings = [];
let ignored = []; // Of {start, end, rule}, in order.
let category = null;

const keyOf = ({ start, end, rule }) => `${start} ${end} ${rule}`;
const byStart = (one, other) => one.start - other.start;

export const onChange = (listener) => listeners.push(listener);
export const all = () => findings;
export const shown = () => (category ? findings.filter((finding) => finding.category === category) : findings);
export const filter = () => category;
export const ignoredSpans = () => ignored;

/** The shown finding that a caret at `offset` is in or beside. */
export const at = (offset) => shown().findLast(({ start, end }) => start <= offset && offset <= end);

/** Takes a report on the current text. One that is not complete only adds, so that nothing flickers. */
export function receive(reported, complete) {
  const known = new Map(findings.map((finding) => [keyOf(finding), finding]));
  const unwanted = new Set(ignored.map(keyOf));
  // Keeping the same objects keeps the open card, and the focus in the list, where they are.
  const fresh = reported
    .filter((finding) => !unwanted.has(keyOf(finding)))
    .map((finding) => Object.assign(known.get(keyOf(finding)) ?? {}, finding));
  for (const finding of fresh) finding.text = editor.text().slice(finding.start, finding.end);
  set(complete ? fresh : disjoint([...fresh, ...findings].sort(byStart)));
}

export function fix(finding, replacement) {
  editor.edit([editOf(finding, replacement)]);
}

export const certain = () => shown().filter((finding) => finding.certain && finding.replacements.length);

export function fixCertain() {
  editor.edit(certain().map((finding) => editOf(finding, finding.replacements[0])));
}

export function ignore(finding) {
  const { start, end, rule } = finding;
  setIgnored([...ignored, { start, end, rule }].sort(byStart));
  drop((other) => other === finding);
}

export function setIgnored(spans) {
  ignored = spans;
  set(findings);
}

export function drop(isUnwanted) {
  set(findings.filter((finding) => !isUnwanted(finding)));
}

export function setFilter(chosen) {
  category = chosen;
  set(findings);
}

const editOf = ({ start, text }, inserted) => ({ start, removed: text, inserted });

function disjoint(sorted) {
  let end = 0;
  return sorted.filter((finding) => finding.start >= end && (end = finding.end));
}

function set(replacement) {
  findings = replacement;
  if (!shown().length) category = null;
  for (const listener of listeners) listener();
}

editor.onChange(({ edits }) => {
  ignored = carried(ignored, edits);
  set(carried(findings, edits));
});
