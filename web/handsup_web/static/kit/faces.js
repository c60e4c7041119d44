// The portraits that players have chosen, as the hub keeps them: a number for each name.

import { fold } from "./words.js";

/** @type {Map<string, number> | null} Null until the hub has been asked. */
let chosen = null;
const askedFor = new Set();
const watchers = new Set();
let isDue = false;
let lessons = 0;

/**
 * 0 is the face that the name itself gives, and null means that it is not known yet.
 * @param {string} name
 * @returns {number | null}
 */
export function faceOf(name) {
  const key = fold(name);
  if (!askedFor.has(key)) refreshFaces();
  askedFor.add(key);
  return chosen && (chosen.get(key) || 0);
}

/** @param {() => void} watcher */
export const onFaces = (watcher) => watchers.add(watcher);

/** @param {Record<string, number>} faces */
export function learnFaces(faces) {
  const before = chosen && JSON.stringify([...chosen]);
  lessons += 1;
  chosen = new Map(Object.entries(faces).map(([name, face]) => [fold(name), face]));
  if (JSON.stringify([...chosen]) !== before) watchers.forEach((watcher) => watcher());
}

/** One request serves all the portraits that are being drawn. */
export function refreshFaces() {
  if (isDue) return;
  isDue = true;
  queueMicrotask(async () => {
    isDue = false;
    const asked = lessons;
    const reply = await fetch("/api/v1/portraits").then((response) => response.json()).catch(() => ({}));
    if (reply.portraits) return void (asked === lessons && learnFaces(reply.portraits));
    if (!chosen) learnFaces({});
    askedFor.clear();
  });
}

/** A screen may have slept through the lobby, so it asks again at each new match or connection. */
export function followFaces(onView) {
  let match;
  onView((view, ctx) => {
    if (ctx.fresh || view.match !== match) refreshFaces();
    match = view.match;
  });
}
