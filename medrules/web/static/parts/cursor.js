// A stretch of a note that the keyboard moves and sizes. Offsets count code points.

import { spanOf } from "./marks.js";

const ENDS_SENTENCE = /[\r\n。．！？]/;

/** `sized` says that the reader has chosen the edges, and has not just moved into a mark. */
export function cursorIn(text, first) {
  const characters = [...text];
  const within = (at, least = 0, most = characters.length - 1) => Math.min(Math.max(at, least), most);
  const before = (at) => characters.slice(0, at).join("");
  const sentences = [...characters.keys()].filter((at) => !at || (ENDS_SENTENCE.test(characters[at - 1]) && !ENDS_SENTENCE.test(characters[at])));
  const cursor = {
    start: 0,
    end: 1,
    sized: false,
    words: ({ start, end }) => characters.slice(start, end).join(""),
    /** Null if `span` has only spaces. */
    trimmed: (span) => spanOf(before(span.start), cursor.words(span)),
    cover: (span) => span && Object.assign(cursor, { start: span.start, end: span.end, sized: true }),
    place: (at) => Object.assign(cursor, { start: within(at), end: within(at) + 1, sized: false }),
    move: (by) => cursor.place(by > 0 ? cursor.end : cursor.start - 1),
    jump: (by) => cursor.place((by > 0 ? sentences.find((at) => at > cursor.start) : sentences.findLast((at) => at < cursor.start)) ?? cursor.start),
    resize: (start, end) => cursor.cover({
      start: within(cursor.start + start, 0, cursor.end - 1),
      end: within(cursor.end + end, cursor.start + 1, characters.length),
    }),
    /** Covers the next place that has `words`, going round at the end of the note. False if none has. */
    find(words) {
      const from = cursor.words(cursor) === words ? cursor.end : cursor.start;
      const found = [text.indexOf(words, before(from).length), text.indexOf(words)].find((at) => at >= 0);
      return Boolean(words && found !== undefined && cursor.cover(spanOf(text.slice(0, found), words)));
    },
  };
  cursor.cover(first);
  return cursor;
}
