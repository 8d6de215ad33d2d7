// Decides when to check. Any change aborts the check under way, so a reply never meets another text.

import { counted } from "./dom.js";
import * as editor from "./editor.js";
import { isWordPart } from "./edits.js";
import * as findings from "./findings.js";
import * as server from "./server.js";
import * as settings from "./settings.js";
import * as status from "./status.js";

const PAUSE_MS = 450;
const MID_WORD_PAUSE_MS = 2000; // Half a word is not yet a misspelling.
const MODEL_POLL_MS = 700;

const listeners = [];
let current = "idle"; // Or checking, checked, failed.
let live = false;
let controller = new AbortController();
let timer;

export const state = () => current;
export const isLive = () => live;
export const onChange = (listener) => listeners.push(listener);

/** Checks now, and from now on whenever the text changes. */
export function check() {
  live = true;
  return run(true);
}

export function stop() {
  live = false;
  recheck();
}

/** Shows the model's progress until it is loaded. Checks meanwhile are refused and tried again. */
export async function watchModel() {
  const { status: stage, detail, progress } = await server.health().catch(() => ({}));
  const waiting = stage === "loading" || stage === "failed";
  status.showModel(stage === "loading" ? `${detail}…` : "", progress);
  status.warn("model", stage === "failed" ? `The model could not be loaded: ${detail}` : "");
  if (waiting) setTimeout(watchModel, MODEL_POLL_MS);
}

function recheck(delay = PAUSE_MS) {
  cancel();
  const wanted = live && editor.text().trim();
  if (wanted) timer = setTimeout(run, delay);
  else status.warn("check", "");
  setState(wanted ? "checking" : "idle");
}

function cancel() {
  clearTimeout(timer);
  controller.abort();
  controller = new AbortController();
  status.showWork("");
}

async function run(aloud = false) {
  if (!editor.text().trim()) return recheck();
  cancel();
  const { signal } = controller;
  setState("checking");
  status.showWork("Checking…");
  try {
    refuseIfTooLong(editor.text());
    for await (const { findings: found, checked, total } of server.check(editor.text(), signal)) {
      if (signal.aborted) return;
      status.warn("check", "");
      status.showWork(`Checking… ${Math.floor((100 * checked) / (total || 1))}%`, checked / (total || 1));
      findings.receive(found, checked === total);
    }
    status.showWork("");
    setState("checked");
    if (aloud) status.announce(`${counted(findings.all().length, "finding")}.`);
  } catch (error) {
    if (!signal.aborted) fail(error, aloud);
  }
}

function refuseIfTooLong(text) {
  const limit = Number(editor.textarea.dataset.limit);
  if (text.length > limit && [...text].length > limit) {
    throw new server.ServerError(`it is over the limit of ${counted(limit, "character")}`);
  }
}

function fail(error, aloud) {
  if (error.retryAfter) {
    status.showWork("Waiting for the server…");
    timer = setTimeout(run, 1000 * error.retryAfter, aloud);
    return;
  }
  const cause = error instanceof server.ServerError ? error.message : "the server cannot be reached";
  status.showWork("");
  status.warn("check", `Your text is safe, but it could not be checked: ${cause}.`);
  setState("failed");
}

function setState(state) {
  current = state;
  for (const listener of listeners) listener();
}

editor.onChange(({ typed, edits }) =>
  recheck(typed && isWordPart(edits[0].inserted.at(-1)) ? MID_WORD_PAUSE_MS : PAUSE_MS),
);
settings.onChange(() => recheck(0));
