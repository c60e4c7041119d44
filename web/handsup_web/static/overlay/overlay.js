// A strip of players along the foot of a transparent page, for a streamer to lay over a video.

import { words } from "../generic/facts.js";
import { h, patch } from "../kit/dom.js";
import { portrait } from "../kit/portrait.js";
import { loadModule } from "../kit/site.js";
import { follow } from "../kit/stream.js";
import { list } from "../kit/words.js";

/**
 * What a game's own overlay.js may say of one player, as `plate(view, name)`.
 * @typedef {{score?: number | string, note?: string, tone?: string}} Plate
 */

const MOST_IN_A_ROW = 8;

const app = /** @type {HTMLElement} */ (document.getElementById("app"));
let latest = null;

async function show(view) {
  latest = view;
  const own = view.game && (await loadModule(`games/${view.game}/overlay`).catch(() => null));
  if (view === latest) patch(app, view.game && strip(view, { caption, plate, ...own }));
}

function strip(view, game) {
  const { players, winners } = view;
  const won = winners.length > 0 && `${list(winners)} ${winners.length > 1 ? "win" : "wins"}!`;
  const columns = Math.ceil(players.length / Math.ceil(players.length / MOST_IN_A_ROW));
  return [
    h("header", h("h1", view.title), h("p", { dir: "auto" }, won || game.caption(view))),
    h("ol", { class: { crowded: columns > 5 }, style: { "--columns": columns } }, players.map((name) => {
      /** @type {Plate} */
      const told = { ...game.plate(view, name), ...(winners.includes(name) && { note: "Winner", tone: "winner" }) };
      return h("li", { key: name, "data-tone": told.tone },
        portrait(name, told.tone === "winner" ? "escaped" : told.tone),
        h("span.name", { dir: "auto" }, name),
        h("small", told.note),
        told.score !== undefined && h("b", String(told.score)));
    })),
  ];
}

function caption(view) {
  return typeof view.headline === "string" && view.headline ? view.headline : words(view.phase);
}

/** @returns {Plate} */
function plate(view, name) {
  // A Map, since a player may be called "constructor".
  const score = new Map(Object.entries(view.scores || {})).get(name);
  const race = view.race && !view.race.closed && view.race;
  if (race && race.first === name) return { score, note: "First", tone: "escaped" };
  if (race && (race.false_starts || []).includes(name)) return { score, note: "False start", tone: "forfeit" };
  return { score };
}

// Scores that may be out of date are worse on air than none.
follow("", show, null, (isUp) => app.classList.toggle("cut-off", !isUp));
