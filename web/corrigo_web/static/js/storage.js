// JSON in the browser's storage, which may be full or blocked. `area` is "localStorage" or "sessionStorage".

import { warn } from "./status.js";

const keyOf = (name) => `corrigo.${name}`;

export function load(name, area = "localStorage") {
  try {
    return JSON.parse(window[area].getItem(keyOf(name)));
  } catch {
    return null;
  }
}

/** Null removes the entry. Returns whether it worked, and warns if it did not. */
export function save(name, value, area = "localStorage") {
  try {
    if (value === null) window[area].removeItem(keyOf(name));
    else window[area].setItem(keyOf(name), JSON.stringify(value));
    warn(name, "");
    return true;
  } catch {
    warn(name, `This browser cannot save your ${name}: its storage is full or blocked.`);
    return false;
  }
}
