// What the room hears. Each call follows from one change, so nothing is saved up for later.

import { list } from "../../../kit/words.js";

const VERBS = { escaped: "escaped", captured: "captured", forfeit: "forfeited" };

export function call(view, ctx) {
  const { previous: was, play, say } = ctx;
  if (view.phase === "discovery" && was.phase === "dealing") play("tick");
  if (inRace(view) && (inRace(was) || was.phase === "discovery")) callRace(view, ctx);
  else ctx.local.called = null;
  if (view.heats.length > was.heats.length && view.phase !== "over") {
    const { out } = view.heats.slice(-1)[0];
    play("captured");
    say(out.length ? `${list(out)}, out.` : "Nobody is out. Again.", { interrupt: true });
  } else if (view.phase === "standoff" && inRace(was)) {
    play("siren");
    say(`Standoff! ${list(view.standoff)}.`, { interrupt: true });
  }
  if (view.heat && was.heat && view.heat.state === "go" && was.heat.state !== "go" && was.heat.number === view.heat.number) play("go");
  if (view.phase === "over" && was.phase !== "over") {
    play("win");
    say(`${list(view.winners)} wins!`, { interrupt: true });
  } else if (view.phase === "dealing" && inRace(was) && view.round > was.round) {
    play("coin");
    say(`${lead(view)} ${view.options.deal === "hub" && view.pace ? "Phones ready." : `${view.dealer} deals.`}`);
  }
  if (was.lesson && !view.lesson) say("Now for the real match.", { interrupt: true });
  else if (was.lesson && was.lesson.page && !view.lesson.page) say("Now a practice round.", { interrupt: true });
  if (view.pace && view.pace.held_by && was.pace && !was.pace.held_by) say("Hold on!", { interrupt: true });
  if (view.misdeal && view.misdeal !== was.misdeal && view.round === was.round) say(view.misdeal);
}

const inRace = (view) => view.phase === "capture" || view.phase === "review";

function firmOutcomes(view) {
  const verdicts = Object.entries(inRace(view) ? view.rounds.slice(-1)[0].verdicts : {});
  return verdicts.filter(([, verdict]) => verdict.firm && verdict.outcome in VERBS)
    .map(([player, verdict]) => [player, verdict.outcome]);
}

function callRace(view, ctx) {
  const { previous: was, local, play, say } = ctx;
  if (was.phase === "discovery") {
    play("horn");
    say("Hands up!", { interrupt: true });
  }
  // Late evidence can unsettle a verdict for a moment. It is news only if it then comes out otherwise.
  local.called = new Map([...(local.called || []), ...firmOutcomes(was)]);
  const news = firmOutcomes(view).filter(([player, outcome]) => local.called.get(player) !== outcome);
  for (const [outcome, verb] of Object.entries(VERBS)) {
    const players = news.filter((item) => item[1] === outcome).map(([player]) => player);
    if (!players.length) continue;
    play(outcome);
    say(`${list(players)} ${verb}.`);
  }
}

function lead({ players, scores }) {
  const best = Math.max(...players.map((player) => scores[player]));
  const leaders = players.filter((player) => scores[player] === best);
  return `${list(leaders)} ${leaders.length > 1 ? "lead" : "leads"} with ${best}.`;
}

/** A headline as a voice should read it. */
export const spoken = (headline) =>
  headline.replace(/(\d) ms( early)?$/, "$1 milliseconds$2").replace(/(\d) s( early)?$/, "$1 seconds$2");
