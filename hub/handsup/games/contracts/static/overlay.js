// What the streamers' scoreboard says of a match: each player's life.

/** @typedef {import("./view.js").View} View */

/** @param {View} view */
export const caption = (view) => view.outcome || `Turn ${view.turn.number}`;

/**
 * @param {View} view
 * @param {string} name
 */
export function plate(view, name) {
  if (!view.living.includes(name)) return { note: "Out", tone: "captured" };
  const score = view.life[name];
  return !view.outcome && view.turn.player === name ? { score, note: "Playing", tone: "turn" } : { score };
}
