// Finds the story in the view of a `handsup.Race`: its lanes, and the call worth a close look.

import { duration, list } from "../words.js";
import { CLOSE_MS } from "./shots.js";

/**
 * @typedef {object} Press
 * @property {string} player
 * @property {number} ms
 * @property {number} error_ms
 * @property {number[] | null} places
 *
 * @typedef {object} Race As in handsup/games/race_view.py.
 * @property {number} number
 * @property {"held" | "open" | "settling" | "first" | "dead heat" | "unheard" | "given"} status
 * @property {boolean} closed
 * @property {boolean} from_go
 * @property {string[]} players
 * @property {string | null} first
 * @property {string[]} leaders
 * @property {string[]} unheard
 * @property {string[]} false_starts
 * @property {string[]} out
 * @property {Press[]} presses
 */

const MOST_LANES = 5;

/** Each name keeps its own direction, so that one in Arabic cannot reorder the sentence. */
export const names = (players, word) => list(players.map((player) => `\u2068${player}\u2069`), word);

const ordinal = (place) => `${place}${(Math.floor(place / 10) !== 1 && ["", "st", "nd", "rd"][place % 10]) || "th"}`;
const isOut = (race, player) => race.out.includes(player) || race.false_starts.includes(player);

/**
 * Null while there is nothing to draw.
 * @param {Race} race
 * @returns {import("./replay.js").Story | null}
 */
export function raceStory(race) {
  // A press that may yet be overtaken would look like the winner.
  const known = race.presses.filter(({ player }) => race.status !== "settling" || isOut(race, player));
  if (race.status === "held" || !known.length) return null;
  const moments = known.map(({ player, ms, error_ms }) =>
    ({ id: player, kind: /** @type {const} */ ("press"), by: player, ms, error_ms, counted: !race.false_starts.includes(player) }));
  const shots = shotsOf(race, moments.filter(({ by }) => !isOut(race, by)));
  const everyone = [...new Set([...moments.map(({ by }) => by), ...race.unheard, ...(race.first ? [race.first] : [])])];
  const vital = [race.first, ...shots.flatMap(({ pair }) => pair.map(({ by }) => by)), ...race.leaders, ...race.unheard];
  const wanted = new Set([...vital, ...everyone.filter((player) => !isOut(race, player)), ...everyone].filter(Boolean));
  const shown = [...wanted].slice(0, MOST_LANES);
  const lanes = everyone.filter((player) => shown.includes(player)).map((player) =>
    ({ player, ...stampOf(race, player), decidedMs: -Infinity, moments: moments.filter(({ by }) => by === player) }));
  const hidden = everyone.filter((player) => !shown.includes(player));
  return {
    key: JSON.stringify([race.number, ...shots.map(({ headline }) => headline)]),
    start: race.from_go ? "Go" : "First",
    span: spanOf(lanes.flatMap((lane) => lane.moments)),
    lanes,
    shots,
    legend: ["press"],
    remark: hidden.length ? { player: "", words: notShown(race, hidden) } : undefined,
    running: true,
  };
}

/**
 * Names each player without a lane who is tied, unheard or out, and counts those who only came later.
 * @param {Race} race
 * @param {string[]} hidden
 */
function notShown(race, hidden) {
  const groups = ["Tied", "Unheard", "Early", "Out"].map((word) =>
    ({ word, players: hidden.filter((player) => stampOf(race, player).word === word) })).filter(({ players }) => players.length);
  const later = hidden.length - groups.flatMap(({ players }) => players).length;
  const parts = groups.map(({ word, players }) => `${names(players)} (${word.toLowerCase()})`);
  return `Not shown: ${[...parts, ...(later ? [`${later} who came later`] : [])].join("; ")}`;
}

/**
 * @param {Race} race
 * @param {string} player
 * @returns {{outcome: import("./replay.js").Lane["outcome"], word: string}}
 */
function stampOf(race, player) {
  if (player === race.first) return { outcome: "escaped", word: race.status === "given" ? "Chosen" : race.out.length ? "Next" : "First" };
  if (race.false_starts.includes(player)) return { outcome: "forfeit", word: "Early" };
  if (race.out.includes(player)) return { outcome: "captured", word: "Out" };
  if (race.unheard.includes(player)) return { outcome: "open", word: "Unheard" };
  if (race.leaders.includes(player)) return { outcome: "open", word: race.leaders.length > 1 ? "Tied" : "Leads" };
  const [{ places }] = race.presses.filter((press) => press.player === player);
  if (!places) return { outcome: "open", word: "Later" };
  return { outcome: "open", word: places[0] === places[1] ? ordinal(places[0]) : `${places[0]}–${ordinal(places[1])}` };
}

/**
 * The two quickest who are still in, unless a press that has not been heard could come between.
 * @param {Race} race
 * @param {import("./shots.js").Moment[]} running
 * @returns {import("./shots.js").Shot[]}
 */
function shotsOf(race, running) {
  const isTie = race.leaders.length > 1;
  const pair = running.filter(({ by }) => !isTie || race.leaders.includes(by)).slice(0, 2);
  if (pair.length < 2) return [];
  const [first, second] = pair;
  const gapMs = second.ms - first.ms;
  const isFirm = race.presses.some(({ player, places }) => player === second.by && places);
  if (!isTie && !(isFirm && gapMs < CLOSE_MS)) return [];
  const headline = isTie ? "Too close to call" : `${first.by} by ${duration(gapMs)}`;
  return [{ pair, player: first.by, headline, tease: "Photo finish", close: true, tied: isTie }];
}

/** From just before the start to the last press. A very early one must not squash the race. */
function spanOf(moments) {
  const last = Math.max(100, ...moments.map(({ ms, error_ms }) => ms + error_ms));
  const first = Math.max(Math.min(0, ...moments.map(({ ms, error_ms }) => ms - error_ms)), -Math.max(500, last / 3));
  const room = (last - first) * 0.06;
  return [first - room, last + 1.5 * room];
}
