// Calls to the server. Paths are relative, so the page also works under a proxy's prefix.

import * as settings from "./settings.js";

export class ServerError extends Error {
  /** `retryAfter` is in seconds, and 0 if asking again would not help. */
  constructor(message, retryAfter = 0) {
    super(message);
    this.retryAfter = retryAfter;
  }
}

/** Yields reports while the check goes on, up to the complete one. */
export async function* check(text, signal) {
  const response = await post("api/check", aboutText(text), signal, "application/x-ndjson");
  const reader = response.body.pipeThrough(new TextDecoderStream()).getReader();
  let rest = "";
  for (let chunk = await reader.read(); !chunk.done; chunk = await reader.read()) {
    const lines = (rest + chunk.value).split("\n");
    rest = lines.pop();
    for (const report of lines.map((line) => JSON.parse(line))) {
      if (report.error) throw new ServerError(report.error);
      yield report;
      if (report.checked === report.total) return;
    }
  }
  throw new ServerError("the answer broke off");
}

export async function complete(text, offset, signal) {
  const response = await post("api/complete", { ...aboutText(text), offset }, signal);
  return (await response.json()).completions;
}

export async function formatOf(name) {
  return (await (await post("api/format", { name })).json()).format;
}

export async function health() {
  return (await fetch("health")).json();
}

// Half an emoji is not valid in JSON's UTF-8. Its stand-in has the same length, so offsets hold.
const aboutText = (text) => ({ text: text.toWellFormed(), offsets: "utf-16", ...settings.forServer() });

async function post(path, message, signal, accept = "application/json") {
  const headers = { "Content-Type": "application/json", Accept: accept };
  const response = await fetch(path, { method: "POST", headers, body: JSON.stringify(message), signal });
  if (response.ok) return response;
  // A proxy's error page is not JSON.
  const { error = `the server answered with status ${response.status}` } = await response.json().catch(() => ({}));
  throw new ServerError(error, Number(response.headers.get("Retry-After")) || 0);
}
