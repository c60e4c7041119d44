// Plays the story of a race as a photo finish, over and over.

import { h, patch } from "../dom.js";
import { measure } from "../measure.js";
import { loadCss } from "../site.js";
import { picture } from "./picture.js";
import { frameAt, stillOf } from "./reel.js";

/**
 * @typedef {object} Lane
 * @property {string} player
 * @property {"escaped" | "captured" | "forfeit" | "open" | "hunter"} outcome The kind of its stamp.
 * @property {string} [word] What the stamp says.
 * @property {string} [note] Shown under the name.
 * @property {number} decidedMs When the stamp falls.
 * @property {import("./shots.js").Moment[]} moments
 *
 * @typedef {object} Story
 * @property {string} key The replay starts again when this changes.
 * @property {string} start What happened at time 0.
 * @property {number[]} span The first and last times shown.
 * @property {Lane[]} lanes
 * @property {import("./shots.js").Shot[]} shots The most telling first.
 * @property {string[]} legend The kinds of moment to explain.
 * @property {{player: string, words: string}} [remark]
 * @property {boolean} [running] The race goes on, so only the close-ups are replayed.
 */

const MOST_SHOTS = 3;
const calm = matchMedia("(prefers-reduced-motion: reduce)");
const replays = new WeakMap();

export const styled = loadCss(new URL("finish.css", import.meta.url));

/**
 * Replays `story` for as long as it is on the page, sized by its font-size. With `player` it shows
 * only that player's close-up. `onCall(headline)` hears each close-up the first time round.
 * `still` leaves out the motion.
 * @param {Story} story
 * @param {{player?: string, onCall?: (headline: string) => void, still?: boolean}} [options]
 */
export function replayOf(story, { player, onCall, still } = {}) {
  const chosen = story.shots.filter((shot) => shot.player === player);
  const telling = story.shots.filter((shot, place) => shot.close || place === 0);
  const shots = chosen.length ? chosen : telling.slice(0, MOST_SHOTS);
  const hook = (element) => {
    measure(element, { narrow: ({ width, em }) => width <= 34 * em });
    if (!replays.has(element)) replays.set(element, { startedAt: performance.now(), called: new Set() });
    advance(element, Object.assign(replays.get(element), { story, shots, onCall, still }));
  };
  return h("div.finish", { key: `${story.key} ${player}`, keep: true, hook });
}

function advance(element, replay) {
  clearTimeout(replay.timer);
  cancelAnimationFrame(replay.request);
  const { story, shots, called } = replay;
  const still = replay.still || calm.matches;
  const frame = frameAt(story, shots, performance.now() - replay.startedAt);
  patch(element, picture(story, still ? stillOf(frame.shot) : frame));
  if (frame.call && frame.shot && !called.has(frame.shot.player)) {
    called.add(frame.shot.player);
    if (frame.shot.close && replay.onCall) replay.onCall(frame.shot.headline);
  }
  replay.timer = setTimeout(() => {
    replay.request = requestAnimationFrame(() => element.isConnected && advance(element, replay));
  }, frame.waitMs || (still ? 250 : 0));
}
