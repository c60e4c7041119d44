// What the streamers' scoreboard says of a match.

import { count } from "../../kit/words.js";

/** @typedef {import("./view.js").View} View */

/** @param {View} view */
export function caption(view) {
  if (!view.turn && !view.outcome) return "Setting out";
  const hidden = view.trail.filter((hideout) => !hideout.revealed).length;
  const when = view.phase === "manhunt" ? "Manhunt" : `Turn ${view.turn}`;
  return view.outcome || `${when} · ${count(hidden, "hideout")} to find`;
}

/**
 * @param {View} view
 * @param {string} name
 */
export function plate(view, name) {
  const [side, note] = name === view.players[0] ? ["fugitive", "Fugitive"] : ["marshal", "Marshal"];
  return { note, tone: view.mover === side ? "turn" : undefined };
}
