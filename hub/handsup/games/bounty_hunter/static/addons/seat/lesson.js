// A phone's own lesson: the short version for a latecomer, and all of it from the menu.

import { recall, remember } from "../../../../kit/memory.js";
import { fold } from "../../../../kit/words.js";
import { newcomers } from "../../lesson/newcomers.js";
import { openLesson, openShortLesson } from "../../lesson/sheets.js";
import { entry, openRound } from "../../readings.js";

/** @typedef {import("../../view.js").View} View */

/** Whoever is there by this page has missed nothing that the practice round does not show. */
const IN_TIME_PAGE = 2;

export function mount({ ctx, slot, onView, menu }) {
  const memory = `taught ${fold(ctx.seat)}`;
  /** @type {{close: () => void} | null} */
  let open = null;
  let wasAtStake = "";
  let isLate = false;
  /** @type {Promise<boolean> | null} */
  let isNew = null;

  const isOn = () => slot.isConnected && ctx.view?.game === "bounty-hunter";

  function putAway() {
    const sheet = open;
    open = null;
    sheet?.close();
  }

  async function offerShortLesson() {
    isNew ??= newcomers([ctx.seat]).then((names) => names.length > 0);
    if (!(await isNew) || !isOn() || open || recall(memory, false)) return;
    if (atStake(ctx.view, ctx.seat) || document.querySelector("dialog[open]")) return;
    open = openShortLesson(ctx, () => {
      // If a round put it away, it comes back afterwards.
      if (open) remember(memory, true);
      open = null;
    });
  }

  menu({
    label: "How to play", icon: "info",
    when: () => isOn() && atStake(ctx.view, ctx.seat) !== "race",
    onclick: () => (open = openLesson(ctx, () => (open = null))),
  });

  onView((/** @type {View} */ view) => {
    if (!isOn()) return putAway();
    const now = atStake(view, ctx.seat);
    if (now && now !== wasAtStake) putAway();
    wasAtStake = now;
    const isIn = view.players.includes(ctx.seat);
    const played = entry(view.tallies, ctx.seat)?.rounds ?? 0;
    const page = view.lesson?.page;
    if (isIn && page && page <= IN_TIME_PAGE && !recall(memory, false)) putAway();
    if (isIn && page) return page <= IN_TIME_PAGE ? remember(memory, true) : undefined;
    isLate ||= !played && (!isIn || view.round > 1 || view.options.lesson);
    if (isLate && played <= 1 && !now && !view.winners.length && !recall(memory, false)) offerShortLesson();
  });
}

/**
 * What this player's buttons are needed for just now, or "". A sheet gives way to each in turn.
 * @param {View} view
 * @param {string} player
 */
function atStake(view, player) {
  if (view.standoff.includes(player)) return "race";
  if (!view.players.includes(player)) return "";
  if (view.phase === "discovery") return "discovery";
  if (!openRound(view)) return "";
  return view.phase === "capture" ? "race" : "review";
}
