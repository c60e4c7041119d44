// What a TV would show after the race, on a phone: every verdict, and the photo finish.

import { icon } from "../../kit/art.js";
import { h } from "../../kit/dom.js";
import { measure } from "../../kit/measure.js";
import { shortName } from "../../kit/names.js";
import { spoken } from "./board/calls.js";
import { bountyOf } from "./bounty-buttons.js";
import { openPhotoFinish, photoFinish } from "./photo-finish.js";
import { openRound } from "./readings.js";

/** @typedef {import("./view.js").View} View */

/** How long the dome stays after the race, for the slap that came too late and still sets a margin. */
const LINGER_MS = 2000;
/** The room that the photo finish takes, if it is to show the whole race above the close-up. */
const [CLOSE_UP_EM, LANE_EM] = [18, 2.4];
const NAME_LETTERS = 7;

export function stopLingering({ local }) {
  clearTimeout(local.lingering);
  Object.assign(local, { lingering: null, isReplaying: false });
}

/**
 * Sets `isReplaying` a moment after the race is decided. A stray press that unsettles a verdict does not unset it.
 * @param {View} view
 */
export function linger(view, ctx) {
  const { local } = ctx;
  if (view.phase !== "review") return stopLingering(ctx);
  const { verdicts, handicaps } = view.rounds[view.rounds.length - 1];
  if (local.lingering || !Object.values(verdicts).every((verdict) => verdict.firm)) return;
  // A head start keeps the race open for that much longer.
  const lateMs = LINGER_MS + Math.max(0, ...Object.values(handicaps));
  local.lingering = setTimeout(() => {
    local.isReplaying = true;
    ctx.redraw();
  }, lateMs);
}

/**
 * As much as fits. A tap opens the whole photo finish.
 * @param {View} view
 */
export function replay(view, ctx) {
  const round = openRound(view);
  const onCall = (words) => ctx.say(spoken(words), { interrupt: true });
  const hook = (element) => measure(element, { tall: ({ height, em }) => height > (CLOSE_UP_EM + view.players.length * LANE_EM) * em });
  return h("div.replay", { hook, onclick: () => openPhotoFinish(round, ctx.seat) },
    h("ul.fates", { "aria-label": "Verdicts" }, Object.keys(round.verdicts).map((name) => fate(view, name, round.verdicts[name].outcome))),
    photoFinish(round, ctx.referee ? { onCall } : {}));
}

/** @param {View} view */
function fate(view, name, outcome) {
  const bounty = bountyOf(view, name);
  return h("li", { key: name, class: outcome }, icon(outcome), h("bdi", shortName(name, view.players, NAME_LETTERS)),
    h("span.unseen", ` ${outcome} `), bounty && h("b", `$${bounty / 1000}k`));
}
