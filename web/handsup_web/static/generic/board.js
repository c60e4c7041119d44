// The TV, for a game with no board.js.

import { poster } from "../kit/art.js";
import { h } from "../kit/dom.js";
import { facts, raceOf } from "./facts.js";
import { finish, headline, react, standings } from "./scene.js";

const MOST_LINES = 5;
const MOST_POSTERS = 4;
const LEAST_SCALE = 0.4;

/** Nobody can scroll a TV, so a column's type shrinks until all of it shows. */
function shrink(column) {
  let scale = 1;
  do {
    column.style.fontSize = `${scale}em`;
    scale *= 0.92;
  } while (scale >= LEAST_SCALE && column.scrollHeight > column.clientHeight + 1);
}

const fit = () => document.querySelectorAll(".g-board > *").forEach(shrink);
addEventListener("resize", fit);

export function pageFor(forms) {
  const render = (view) => h("div.g-board", { class: { won: view.winners.length, racing: raceOf(view) }, hook: fit },
    h("div.g-stage",
      headline(view),
      view.winners.length > 0 && !raceOf(view) && h("div.g-winners", view.winners.slice(0, MOST_POSTERS).map((name) =>
        poster(name, /** @type {any} */ ({ heading: "Winner", mood: "escaped", among: view.players })))),
      facts(view, forms, MOST_LINES),
      finish(view)),
    h("div.g-side", standings(view, forms)));
  return { render, react };
}
