// An edit is {start, removed, inserted}. Offsets count UTF-16 units, as the textarea's do.
// A list of edits is in order, does not overlap, and has offsets into the text before any of them.

export const endOf = (edit) => edit.start + edit.removed.length;
export const growthOf = (edit) => edit.inserted.length - edit.removed.length;
export const isWordPart = (character = "") => /[\p{L}\p{N}\p{M}'’]/u.test(character);

/** The edit that leads from one text to the other. The caret settles which of "aa" is the new "a". */
export function difference(before, after, caret) {
  const shorter = Math.min(before.length, after.length);
  let tail = 0;
  while (tail < Math.min(shorter, after.length - caret) && before.at(-1 - tail) === after.at(-1 - tail)) tail++;
  let start = 0;
  while (start < shorter - tail && before[start] === after[start]) start++;
  return {
    start,
    removed: before.slice(start, before.length - tail),
    inserted: after.slice(start, after.length - tail),
  };
}

export function applied(text, edits) {
  let position = 0;
  const parts = edits.map((edit) => {
    const part = text.slice(position, edit.start) + edit.inserted;
    position = endOf(edit);
    return part;
  });
  return parts.join("") + text.slice(position);
}

/** The edits that take the given ones back. */
export function inverted(edits) {
  let shift = 0;
  return edits.map((edit) => {
    const inverse = { start: edit.start + shift, removed: edit.inserted, inserted: edit.removed };
    shift += growthOf(edit);
    return inverse;
  });
}

/** Moves ordered {start, end} spans along with the text, in place. Returns those that no edit spoilt. */
export function carried(spans, edits) {
  let index = 0;
  let shift = 0;
  return spans.filter((span) => {
    let spoilt = false;
    for (; index < edits.length && endOf(edits[index]) <= span.start; index++) {
      const edit = edits[index];
      spoilt = endOf(edit) === span.start && isWordPart(edit.inserted.at(-1));
      shift += growthOf(edit);
    }
    const next = edits[index];
    spoilt ||= next?.start < span.end || (next?.start === span.end && isWordPart(next.inserted[0]));
    span.start += shift;
    span.end += shift;
    return !spoilt;
  });
}
