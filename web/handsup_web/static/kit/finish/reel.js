// The order of a replay: the whole race, then each shot zoomed in on and run slowly.

import { windowOf } from "./shots.js";

/**
 * @typedef {object} Frame
 * @property {import("./shots.js").Shot} [shot]
 * @property {number} raceMs Where the playhead of the whole race stands.
 * @property {number} shotMs Where the close-up's stands.
 * @property {number[]} window What the close-up shows.
 * @property {boolean} [told] Whether the shot's headline is out.
 * @property {boolean} [call] Whether to announce it.
 * @property {number} [slower]
 * @property {number} [waitMs] How long the picture will not change.
 */

const SWEEP_MS = 2600;
const ZOOM_MS = 600;
const CRAWL_MS = 1500;
const HOLD_MS = 1900;
const REST_MS = 12000;

const between = (ends, part) => ends[0] + (ends[1] - ends[0]) * part;
const ease = (part) => part * part * (3 - 2 * part);

/**
 * The picture at rest.
 * @returns {Frame}
 */
export function stillOf(shot) {
  return { shot, raceMs: Infinity, shotMs: Infinity, window: shot && windowOf(shot), told: true };
}

/**
 * The picture `elapsed` ms into a replay that repeats.
 * @returns {Frame}
 */
export function frameAt({ span, running }, shots, elapsed) {
  const sweepMs = running ? 0 : SWEEP_MS;
  const shotLength = ZOOM_MS + CRAWL_MS + HOLD_MS;
  const length = sweepMs + shots.length * shotLength + REST_MS;
  const encore = elapsed >= length;
  const at = elapsed % length;
  if (at < sweepMs) {
    const raceMs = between(span, at / sweepMs);
    return { shot: shots[0], raceMs, shotMs: -Infinity, window: span };
  }
  const shot = shots[Math.floor((at - sweepMs) / shotLength)];
  if (!shot) return { ...stillOf(shots[0]), waitMs: length - at };
  const into = (at - sweepMs) % shotLength;
  const still = stillOf(shot);
  if (into < ZOOM_MS) {
    return { ...still, told: false, shotMs: -Infinity, window: zoom(span, still.window, ease(into / ZOOM_MS)) };
  }
  if (into >= ZOOM_MS + CRAWL_MS) return { ...still, call: !encore, waitMs: shotLength - into };
  const shotMs = between(still.window, (into - ZOOM_MS) / CRAWL_MS);
  const slower = CRAWL_MS / (still.window[1] - still.window[0]);
  return { ...still, shotMs, slower, told: shotMs >= shot.pair[1].ms };
}

/** Widths shrink by a steady factor, as through a lens. */
function zoom(wide, tight, part) {
  const [from, to] = [wide[1] - wide[0], tight[1] - tight[0]];
  const done = from === to ? part : (from - from * (to / from) ** part) / (from - to);
  return [between([wide[0], tight[0]], done), between([wide[1], tight[1]], done)];
}
