// The parts that the generic TV, referee view and phone share.

import { icon, portrait } from "../kit/art.js";
import { h } from "../kit/dom.js";
import { fittedName } from "../kit/names.js";
import { photoFinish, raceSound } from "../kit/photo-finish.js";
import { list } from "../kit/words.js";
import { inWords, raceOf, tagsOf, words } from "./facts.js";

const LONG_LETTERS = 40;

/** A Map, since a player may be called "constructor". */
export const scoresOf = (view) => new Map(Object.entries(view.scores || {}));

export function headline(view) {
  const { winners } = view;
  const won = winners.length > 0 && `${list(winners)} ${winners.length > 1 ? "win" : "wins"}!`;
  const phase = words(view.phase);
  const text = won || (view.headline ? inWords(view.headline) : phase);
  const above = won && view.headline && view.headline !== won ? inWords(view.headline) : won || text === phase ? view.title : phase;
  return h("header.g-headline", { "aria-live": "polite" },
    h("p.eyebrow", { dir: "auto" }, above),
    h("h2", { dir: "auto", class: { long: text.length > LONG_LETTERS } }, text));
}

/** A race does not wait for a seat with no pad, so the room must be able to see that it has none. */
function padTrouble(name, view) {
  if (view.silent.includes(name)) return ["Pad not heard"];
  const pads = new Map(Object.entries(view.seating)).get(name) || [];
  return "race" in view && (!view.race || raceOf(view)) && !view.winners.length && !pads.length ? ["No pad"] : [];
}

/**
 * The players, best first if the view has scores.
 * @param {any} view
 * @param {any} forms
 * @param {{own?: string, controls?: (name: string) => unknown}} [more] `own` is the one who is looking.
 */
export function standings(view, forms, { own, controls } = {}) {
  const scores = scoresOf(view);
  const points = (name) => Number(scores.get(name)) || 0;
  // A winner comes first even where the lowest score wins.
  const order = (a, b) => view.winners.includes(b) - view.winners.includes(a) || points(b) - points(a);
  // A row with a button in it must not move from under a finger.
  const ranked = controls ? view.players : [...view.players].sort(order);
  return h("section.panel.g-standings", { "aria-label": scores.size ? "Scores" : "Players", tabindex: 0 },
    h("ol.list", ranked.map((name) => {
      const isWinner = view.winners.includes(name);
      const tags = [...tagsOf(name, view, forms), ...padTrouble(name, view)];
      return h("li", { key: name, class: { own: name === own } },
        portrait(name, isWinner ? "escaped" : undefined),
        h("span.grow", fittedName(name, view.players), tags.length > 0 && h("small.g-tags", { dir: "auto" }, tags.join(" · "))),
        isWinner && icon("trophy"),
        scores.has(name) && h("b", { key: String(scores.get(name)) }, inWords(scores.get(name))),
        controls && controls(name));
    })));
}

/** The race that is on, with its photo finish. */
export const finish = (view) => raceOf(view) && h("div.g-race", photoFinish(view.race));

/** The fanfare, the sounds of a race, and a coin for a point. */
export function react(view, ctx) {
  const before = ctx.previous;
  const had = scoresOf(before);
  const racing = raceSound(raceOf(view), raceOf(before));
  if (view.winners.length && !before.winners.length) ctx.play("win");
  else if (racing) ctx.play(racing);
  else if ([...scoresOf(view)].some(([name, score]) => score > had.get(name))) ctx.play("coin");
}
