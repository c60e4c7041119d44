// The host's next step as the referee, on their own page, so that going on is one tap.

import { h } from "../../kit/dom.js";
import { bountyOf } from "./bounty-buttons.js";
import { endOfPractice } from "./lesson/coach.js";
import { isCounting } from "./pace.js";
import { may, openRound } from "./readings.js";

/** @typedef {import("./view.js").View} View */

/**
 * Nothing on a guest's phone, nor while the table goes on by itself.
 * @param {View} view
 */
export function hostButton(view, ctx) {
  const step = ctx.referee?.view && !isCounting(view) && nextStep(view, ctx);
  return step && h("button.primary", { key: step.label, onclick: step.onclick }, step.label);
}

/** @param {View} view */
function nextStep(view, { referee, local }) {
  const send = (label, verb) => ({ label, onclick: () => referee.act({ do: verb }) });
  const open = (label) => ({ label, onclick: referee.open });
  if (view.phase === "over") return { label: "Rematch", onclick: referee.rematch };
  if (view.phase === "dealing") {
    if (view.practice && view.rounds.length) return { label: "Start the real match", onclick: referee.rematch };
    return !may(view, "arm") && (!view.pace || view.pace.waiting) && send("Arm the round", "arm");
  }
  const round = openRound(view);
  if (view.ask) return open("Make the call");
  if (view.phase !== "review" || !round) return null;
  if (view.lesson) return local.isReplaying && endOfPractice(view, referee);
  if (round.to_name.length) return open("Name the captures");
  if (!local.isReplaying) return null;
  if (Object.keys(round.verdicts).some((player) => !bountyOf(view, player))) return !view.pace && open("Enter bounties");
  return view.beyond_deck ? open("Check bounties") : view.pace?.waiting !== null && send("Score the round", "score");
}
