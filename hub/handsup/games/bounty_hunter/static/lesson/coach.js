// Advice during a practice round. It reads only what the whole table can see, so a phone's words
// give away no card, to its owner's neighbour or by their length.

import { h } from "../../../kit/dom.js";
import { count, dollars } from "../../../kit/words.js";
import { entry, hubDeals, openRound } from "../readings.js";
import { controlsOf, howTo } from "./keys.js";
import "./lesson.js";

/** @typedef {import("../view.js").View} View */

const and = (how) => (how ? ` and ${how}` : "");

/**
 * For the whole room.
 * @param {View} view
 */
export function tableAdvice(view, ctx) {
  const how = (deed) => and(howTo(controlsOf(view, ctx), deed));
  switch (view.phase) {
    case "dealing":
      if (view.rounds.length) return `Play rounds like that until someone has ${view.target} points.`;
      return hubDeals(view) ? "Pick up your die and your phone. This round counts for nothing."
        : `${view.dealer}: deal everyone one identity face down and one speed face up. ${view.pace ? "Then slap your pad or phone." : ""}`;
    case "discovery":
      return `Take turns to look, and do not roll. Hunter: when you like, shout${how("declare")}.`;
    case "capture":
      return `Fugitives: roll your number${how("hands")}. Hunter: on 4, 5 or 6, name someone${how("capture")}.`;
    default:
      return `That was a round. ${hubDeals(view) ? "Each $1,000 would be a point." : "Fugitives: turn your card over, and give your bounty."}`;
  }
}

/** @param {View} view */
function ownAdvice(view, ctx) {
  const me = ctx.seat;
  const how = (deed) => howTo(controlsOf(view, ctx), deed);
  const round = openRound(view);
  if (view.phase === "dealing") {
    if (view.rounds.length || hubDeals(view)) return tableAdvice(view, ctx);
    return view.dealer === me ? "Deal everyone an identity, face down, and a speed, face up."
      : "You get two cards. Peek at the face-down one, and tell nobody.";
  }
  if (!round) {
    const { discovery } = view;
    if (discovery && discovery.turn === me) {
      return discovery.step === "look" ? "Tap any name to see that card. If it is the hunter’s, the race is on."
        : "Hold the peek button to see both cards. A bigger bounty pays more.";
    }
    return `Are you the hunter? Shout and ${how("declare")} when you like. If not, wait.`;
  }
  if (round.hunter === me) {
    return view.phase === "capture" ? `Keep rolling. On each 4, 5 or 6, call out a fugitive and ${how("capture")}.`
      : "You would take the bounty of everyone who did not escape.";
  }
  const { outcome, firm } = round.verdicts[me];
  if (outcome !== "open" && firm) return lessonOf(outcome, entry(view.bounties, me));
  const speed = entry(view.speeds, me);
  const wanted = speed ? `a ${view.escapes_on[speed].join(" or ")}` : "your speed card’s number";
  return `Roll until you get ${wanted}. Then ${how("hands")}, fast!`;
}

/**
 * @param {string} outcome
 * @param {number | undefined} bounty
 */
function lessonOf(outcome, bounty) {
  const prize = bounty ? `your ${dollars(bounty)}: ${count(bounty / 1000, "point")}` : "your bounty";
  if (outcome === "escaped") return `Well done. In the real match you would keep ${prize}.`;
  return `${outcome === "forfeit" ? "Wait for the shout next time." : "Stop rolling."} The hunter would take ${prize}.`;
}

/**
 * A strip of fixed height, so that no button moves as the advice changes.
 * @param {View} view
 */
export function coach(view, ctx) {
  const isTablet = ctx.role === "referee";
  const host = isTablet ? ctx : ctx.referee;
  return h("section.coaching.paper", { "aria-label": "Practice", tabindex: 0 },
    h("p.grow", h("b", "Practice. "), isTablet ? tableAdvice(view, ctx) : ownAdvice(view, ctx)),
    host && view.lesson && h("button", { onclick: () => host.act({ do: "proceed" }) }, "Skip"));
}

/**
 * The referee's big button once the practice race is run, since there is nothing to score.
 * @param {View} view
 */
export function endOfPractice(view, ctx) {
  const isRun = view.phase === "review" || (view.pace && view.pace.next === "score");
  return view.lesson && isRun && { label: "Start the real match", onclick: () => ctx.act({ do: "proceed" }) };
}
