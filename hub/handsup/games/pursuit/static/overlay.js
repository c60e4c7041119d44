// What the streamers' scoreboard says of a match.

import { count } from "../../kit/words.js";

/** @typedef {import("./view.js").View} View */

/** @param {View} view */
export const caption = (view) => view.outcome || `${count(view.cards_left, "card")} left`;

/**
 * @param {View} view
 * @param {string} name
 */
export function plate(view, name) {
  return { note: name === view.fugitive ? "Fugitive" : "Pursuer", tone: view.mover === name ? "turn" : undefined };
}
