// What stands round the list: the count, the category filters, and the actions on many findings at once.

import * as checking from "./checking.js";
import { byId, counted } from "./dom.js";
import * as findings from "./findings.js";
import { announce } from "./status.js";

const BLANKS = {
  idle: "Press Check, and what needs a second look will be listed here.",
  checking: "Reading your text…",
  failed: "The text has not been checked.",
  checked: "Nothing to correct.",
};

const filters = [...byId("filters").children];
const accept = byId("accept-certain");
const restore = byId("restore-ignored");

function draw() {
  const all = findings.all();
  const counts = Map.groupBy(all, ({ category }) => category);
  byId("summary").textContent = all.length ? counted(all.length, "finding") : "Findings";
  for (const button of filters) {
    const count = counts.get(button.dataset.category)?.length ?? 0;
    button.hidden = !count;
    button.ariaPressed = findings.filter() === button.dataset.category;
    button.querySelector("b").textContent = count;
  }
  const certain = findings.certain().length;
  accept.hidden = !certain;
  accept.querySelector("span").textContent = `Accept ${counted(certain, "sure fix", "sure fixes")}`;
  const ignored = findings.ignoredSpans().length;
  restore.hidden = !ignored;
  restore.textContent = `Bring back ${ignored} ignored`;
  const blank = byId("blank");
  blank.hidden = all.length > 0;
  blank.classList.toggle("clean", checking.state() === "checked");
  blank.querySelector("p").textContent = BLANKS[checking.state()];
}

for (const button of filters) {
  const { category } = button.dataset;
  button.addEventListener("click", () => findings.setFilter(findings.filter() === category ? null : category));
}

// Each of these buttons vanishes once pressed, so the focus needs somewhere to go.
accept.addEventListener("click", () => {
  announce(`Made ${counted(findings.certain().length, "change")}.`);
  byId("summary").focus();
  findings.fixCertain();
});

restore.addEventListener("click", () => {
  byId("summary").focus();
  findings.setIgnored([]);
  checking.check();
});

findings.onChange(draw);
checking.onChange(draw);
