// Bounty Hunter's house rules, in set-up.

import { icon } from "../../kit/art.js";
import { h } from "../../kit/dom.js";
import { choice, stepper, toggle } from "../../kit/fields.js";
import { recall, remember } from "../../kit/memory.js";
import { sheet } from "../../kit/overlays.js";
import { count, dollars, list } from "../../kit/words.js";
import { newcomers } from "./lesson/newcomers.js";
import { entry, headStart } from "./readings.js";

const FEWEST_PLAYERS = 4;
const MOST_CARDS = 50;
const MOST_HANDICAP_MS = 3000;
const THOUSAND = 1000;

export const practice = (options) => !options.standoff && { lesson: true };

/** At the host's own pace, the host also says when to teach. */
export async function starting(options, { players }) {
  const mayTeach = options.pace === "table" && !options.standoff && recall("teach", true);
  return mayTeach && (await newcomers(players)).length ? { lesson: true } : {};
}

// The hub remembers no default, so a host who prefers their own pace is remembered here.
export const offer = (remembered) => ({ pace: recall("pace", "table"), ...remembered, standoff: false, lesson: false });

export const again = (view) => ({ ...view.options, dealer: null, practice: false, lesson: false });

export function problem(options, { players, phones }) {
  if (options.standoff) return null;
  if (players.length < FEWEST_PLAYERS) {
    const instead = players.length > 1 ? ", or choose a standoff" : "";
    return `Add ${count(FEWEST_PLAYERS - players.length, players.length ? "more player" : "player")}${instead}.`;
  }
  if (options.deal === "hub" && !phones.length) return "The hub deals to phones, and nobody has one yet. Scan in, or use cards.";
  const short = players.length - 1 - options.deck.length;
  return options.deal === "hub" && short > 0 ? `Add ${count(short, "card")} to the deck.` : null;
}

export function render(options, form) {
  const set = (name) => (value) => form.set({ [name]: value });
  const ms = (name, label, max, step, help) =>
    stepper(label, options[name], { max, step, unit: "ms" }, set(name), help);
  const setPace = (pace) => {
    remember("pace", pace);
    form.set({ pace });
  };
  const setTeach = (teach) => {
    remember("teach", teach);
    form.set({});
  };
  const standIn = isStandIn(options.deck, form);
  const starts = form.players.filter((player) => entry(options.handicap_ms, player));
  return [
    choice("Who sets the pace", options.pace, [["table", "The table"], ["host", "The host"]], setPace,
      h("span.two-lines", options.pace === "table" ? "Rounds score by themselves, unless someone calls “Hold on!”"
        : "The host arms and scores each round.")),
    choice("Play", options.standoff, [[false, "A whole match"], [true, "A standoff"]], set("standoff")),
    stepper("First to", options.target, { min: 5, max: 500, step: 5, unit: "points" }, set("target")),
    choice("Who deals", options.deal, [["cards", "We have cards"], ["hub", "The hub"]], set("deal"),
      h("span.two-lines", dealHelp(options, form))),
    toggle("Teach newcomers", recall("teach", true), setTeach,
      "At the table's pace, a lesson and a practice round come first if anyone has never played here."),
    h("div.field", h("span", standIn ? "Bounty deck (a stand-in)" : "Bounty deck"),
      h("button.deck", { onclick: () => editDeck(options.deck, form) },
        h("span.grow", options.deck.map((bounty) => `$${bounty / THOUSAND}k`).join(" ")), "Edit")),
    h("div.field", h("span", "Head starts"),
      h("button.deck", { disabled: !form.players.length, onclick: () => editHandicaps(options.handicap_ms, form) },
        h("span.grow", starts.map((player) => `${player} ${headStart(options.handicap_ms[player])}`).join(", ") || "None"), "Change")),
    choice("Roll sensors", options.sensors, [["rule", "Decide"], ["flag", "Only flag"]], set("sensors"),
      sensorHelp(options)),
    toggle("The hunter may swap that card away", options.hunter_may_swap, set("hunter_may_swap"),
      "The hub holds you to this only when it deals."),
    ms("tie_ms", "Dead heat", 1000, 10, "Presses this close are a tie, and the fugitive escapes."),
    ms("grace_ms", "Grace", 2000, 50, "A roll this soon before the declaration is forgiven."),
    ms("bait_ms", "Bait", 10000, 500, "An early roll is excused for this long after the hunter rolls."),
  ];
}

const isStandIn = (deck, form) => deck.join() === form.defaults.deck.join();

function dealHelp(options, { players, phones }) {
  if (options.deal === "cards") return "No cards? The hub can deal to phones, or print some from the menu.";
  const without = players.filter((player) => !phones.includes(player));
  return without.length ? `Everyone needs a phone. Yet to scan in: ${list(without)}.` : "Identities go to the phones.";
}

function sensorHelp(options) {
  return h("span.two-lines", options.sensors === "flag" ? "Every early roll raises a note, and the table decides."
    : "An early roll forfeits if its sensor is sure, and otherwise raises a note.");
}

function editHandicaps(first, form) {
  let given = first;
  const edit = (player) => (ms) => {
    given = Object.fromEntries(Object.entries({ ...given, [player]: ms }).filter(([, start]) => start));
    form.set({ handicap_ms: given });
  };
  sheet("Head starts", ({ close }) => [
    h("p", "For a child or a slower player: their presses count as this much earlier. Everyone sees it."),
    form.players.map((player) =>
      stepper(player, entry(given, player) ?? 0, { max: MOST_HANDICAP_MS, step: 250, unit: "ms" }, edit(player))),
    h("div.row.end", h("button.primary", { onclick: close }, "Done")),
  ]);
}

function editDeck(first, form) {
  // Sorted only at the end, so that a card stays under the finger that is changing it.
  let deck = [...first];
  const edit = (cards) => {
    deck = cards;
    form.set({ deck: [...deck].sort((a, b) => a - b) });
  };
  const card = (bounty, place) => {
    const nudge = (by) => () => edit(deck.map((other, n) => (n === place ? other + by : other)));
    const name = `Card ${place + 1}`;
    return h("li",
      h("button", { "aria-label": `${name}: less`, disabled: bounty <= THOUSAND, onclick: nudge(-THOUSAND) }, icon("minus")),
      h("output", dollars(bounty)),
      h("button", { "aria-label": `${name}: more`, onclick: nudge(THOUSAND) }, icon("plus")),
      h("button.quiet", {
        "aria-label": `${name}: remove`, disabled: deck.length === 1,
        onclick: () => edit(deck.filter((_, n) => n !== place)),
      }, icon("cross")));
  };
  sheet("Bounty deck", ({ close }) => [
    h("p", "Our deck is a stand-in: we know only that the real bounties run from $1,000 to $15,000. " +
      "If you own the game, copy its cards here. They are remembered."),
    h("div.row",
      h("button", { disabled: deck.length >= MOST_CARDS, onclick: () => edit([...deck, deck.at(-1) ?? THOUSAND]) }, icon("plus"), "Card"),
      h("button", { disabled: isStandIn(deck, form), onclick: () => edit(form.defaults.deck) }, "Stand-in"),
      h("span.grow"), h("button.primary", { onclick: close }, "Done")),
    h("ul.deck-cards", deck.map(card)),
  ]);
}
