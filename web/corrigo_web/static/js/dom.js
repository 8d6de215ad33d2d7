// Text reaches the page only as text nodes, never as HTML.

export const byId = (id) => document.getElementById(id);

export function element(tag, className, ...children) {
  const node = document.createElement(tag);
  if (className) node.className = className;
  node.append(...children);
  return node;
}

export const counted = (count, one, many = `${one}s`) =>
  `${count.toLocaleString("en")} ${count === 1 ? one : many}`;

/** Spaces are shown where they are the point. */
export const legible = (text) => text.replace(/^\s+|\s+$|\s{2,}/g, (spaces) => "␣".repeat(spaces.length));

/** The engine's messages have straight quotes, for terminals. */
export const typeset = (message) => message.replace(/(?<=^|[\s(])'/g, "‘").replaceAll("'", "’");

/** Makes `parent` hold exactly `nodes`. Those that stay are not moved, so they keep focus and layout. */
export function setChildren(parent, nodes) {
  const wanted = new Set(nodes);
  for (const child of [...parent.children]) if (!wanted.has(child)) child.remove();
  let next = parent.firstElementChild;
  for (const node of nodes) {
    if (node === next) next = next.nextElementSibling;
    else parent.insertBefore(node, next);
  }
}

/** Puts a floating box under a rectangle, or over it where there is no room. */
export function place(box, anchor) {
  const gap = 6;
  const { offsetLeft, offsetTop, width, height } = window.visualViewport;
  const fitsBelow = anchor.bottom + gap + box.offsetHeight <= offsetTop + height;
  const top = fitsBelow ? anchor.bottom + gap : anchor.top - gap - box.offsetHeight;
  const left = Math.min(anchor.left - gap, offsetLeft + width - box.offsetWidth - gap);
  box.style.top = `${Math.max(top, gap)}px`;
  box.style.left = `${Math.max(left, gap)}px`;
}

export function onViewChange(listener) {
  addEventListener("scroll", listener, { capture: true, passive: true });
  addEventListener("resize", listener);
}
