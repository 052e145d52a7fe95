// The least edits that turn one text into another, so that the caret and the undo history keep their places.

import { diff } from "../vendor/codemirror.js";

// Past the timeout the edits are coarser, but still right.
const LIMITS = { scanLimit: 4000, timeout: 100 };
const FIRST_SURROGATE = 0xd800;

const linesOf = (text) => text.split(/(?<=\n)/);

function startsOf(lines) {
  const starts = [0];
  for (const line of lines) starts.push(starts.at(-1) + line.length);
  return starts;
}

/** Whole lines are compared first. By characters alone, a new line that begins like the caret's would take the caret. */
export function changesBetween(before, after) {
  const sides = [linesOf(before), linesOf(after)];
  const letters = new Map([...new Set(sides.flat())].map((line, number) => [line, String.fromCharCode(number)]));
  if (letters.size > FIRST_SURROGATE) return [{ from: 0, to: before.length, insert: after }];
  const [old, now] = sides.map(startsOf);
  const deadline = performance.now() + LIMITS.timeout;
  return diff(...sides.map((lines) => lines.map((line) => letters.get(line)).join("")), LIMITS).flatMap((hunk) => {
    const from = old[hunk.fromA];
    const [gone, come] = [before.slice(from, old[hunk.toA]), after.slice(now[hunk.fromB], now[hunk.toB])];
    if (performance.now() > deadline) return { from, to: from + gone.length, insert: come };
    return diff(gone, come, LIMITS).map((part) => ({ from: from + part.fromA, to: from + part.toA, insert: come.slice(part.fromB, part.toB) }));
  });
}

/** Where `caret` is after `changes`. Inside a replaced stretch, as many visible characters stay before it. */
export function caretAfter(changes, before, caret) {
  // Lines that arrive at the start of the caret's line go above it.
  let place = changes.mapPos(caret, caret < before.length && (before[caret - 1] ?? "\n") === "\n" ? 1 : -1);
  changes.iterChanges((from, to, start, _, inserted) => {
    if (caret <= from || to <= caret) return;
    const passed = before.slice(from, caret).match(/\S/gu)?.length ?? 0;
    const last = [...inserted.toString().matchAll(/\S/gu)].slice(0, passed).at(-1);
    place = start + (last ? last.index + last[0].length : 0);
  });
  return place;
}
