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
