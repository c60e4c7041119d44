// A shot is a close-up of the two moments that something turned on.

/**
 * @typedef {object} Moment
 * @property {number | string} id
 * @property {"press" | "go" | "declare" | "hands" | "capture" | "roll"} kind
 * @property {string} by
 * @property {number} ms
 * @property {number} error_ms
 * @property {boolean} counted If not, it is struck through.
 *
 * @typedef {object} Shot
 * @property {Moment[]} pair The earlier first.
 * @property {string} player
 * @property {string} tease Shown until the playhead has passed both moments.
 * @property {string} headline
 * @property {boolean} close
 * @property {boolean} [tied] Neither is known to be the earlier, so neither is drawn ahead.
 */

/** Two moments within this are worth a close look. */
export const CLOSE_MS = 600;

export const gapOf = ({ pair }) => pair[1].ms - pair[0].ms;

/** The window that shows a shot's two moments, and the whole of their error bars. */
export function windowOf({ pair }) {
  const from = Math.min(...pair.map((moment) => moment.ms - moment.error_ms));
  const to = Math.max(...pair.map((moment) => moment.ms + moment.error_ms));
  const room = Math.max(to - from, 0.02) * 0.9;
  return [from - room, to + room];
}
