// What the lobby says of a guest.

import { count } from "../../kit/words.js";

/** @param {{matches: number, wins: number}} record */
export function recordOf({ matches, wins }) {
  const played = `${matches} ${matches === 1 ? "match" : "matches"}`;
  return wins ? `${count(wins, "win")} in ${played}` : `${played} played`;
}
