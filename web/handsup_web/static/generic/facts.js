// Whatever else a view holds, as text that a room can read.

import { h } from "../kit/dom.js";
import { duration } from "../kit/words.js";

/** The fields that have a place of their own, here or in the history. */
const PLACED = ["phase", "players", "winners", "headline", "scores", "actions", "offers", "tallies", "left"];
const MOST_ITEMS = 12;
const MOST_DEPTH = 4;
const MOST_LETTERS = 600;
const SHORT_LETTERS = 18;

const isObject = (value) => value !== null && typeof value === "object";
const isEmpty = (value) => value === null || value === undefined || value === "" || (isObject(value) && !Object.keys(value).length);

/** A game may have a `race` that is not the kit's. */
export const raceOf = (view) => (view.race && Array.isArray(view.race.false_starts) ? view.race : null);

/** "next_up" as "Next up". */
export function words(key) {
  const spaced = String(key).replace(/[-_]+/g, " ").trim();
  return spaced.charAt(0).toUpperCase() + spaced.slice(1);
}

const label = (key, value) => words(typeof value === "number" ? key.replace(/_ms$/, "") : key);

/** Any JSON on one line. A long list keeps its end, which is the latest. */
export function inWords(value, key = "", depth = 0) {
  if (isEmpty(value)) return "–";
  if (typeof value === "boolean") return value ? "Yes" : "No";
  if (typeof value === "number") return /_ms$/.test(key) ? duration(value) : String(Number(value.toPrecision(13)));
  if (!isObject(value)) return value.length > MOST_LETTERS ? `${value.slice(0, MOST_LETTERS)}…` : value;
  if (depth >= MOST_DEPTH) return "…";
  const parts = lines(value, key, depth + 1, MOST_ITEMS).join(", ");
  return depth > 1 ? `(${parts})` : parts;
}

function lines(value, key, depth, most) {
  const entries = Object.entries(value).filter(([, part]) => Array.isArray(value) || !isEmpty(part));
  const line = ([name, part]) => (Array.isArray(value) ? inWords(part, key, depth) : `${label(name, part)}: ${inWords(part, name, depth)}`);
  return [...(entries.length > most ? ["…"] : []), ...entries.slice(-most).map(line)];
}

const isByPlayer = (value, view) => isObject(value) && !Array.isArray(value) &&
  Object.entries(value).every(([name, part]) => view.players.includes(name) && !isObject(part));

function others(view, forms) {
  return Object.entries(view).filter(([key, value]) =>
    !PLACED.includes(key) && value !== raceOf(view) && !forms.table_fields.includes(key) && !key.startsWith("_") && !isEmpty(value));
}

/** What the view says of one player: a few words for each field that is keyed by the players. */
export function tagsOf(name, view, forms) {
  return others(view, forms).filter(([, value]) => isByPlayer(value, view)).map(([key, value]) => {
    const own = new Map(Object.entries(value)).get(name);
    if (isEmpty(own) || own === false) return null;
    return own === true ? words(key) : typeof own === "string" ? inWords(own) : `${label(key, own)} ${inWords(own, key)}`;
  }).filter(Boolean);
}

/** `most` is how many lines of a list to show. */
export function facts(view, forms, most) {
  const shown = others(view, forms).filter(([, value]) => !isByPlayer(value, view));
  return shown.length > 0 && h("dl.g-facts", shown.map(([key, value]) => {
    const line = inWords(value, key);
    const isList = isObject(value) && (line.length > 3 * SHORT_LETTERS || Object.values(value).some(isObject));
    return h("div.plank", { key, class: { "g-wide": line.length > SHORT_LETTERS, "g-lines": isList } },
      h("dt.eyebrow", label(key, value)),
      (isList ? lines(value, key, 1, most) : [line]).map((text) => h("dd", { dir: "auto" }, text)));
  }));
}
