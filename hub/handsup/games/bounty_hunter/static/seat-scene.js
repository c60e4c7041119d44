// What is happening to this player, and the words for it. Nothing here reads a secret.

import { die } from "../../kit/art.js";
import { h } from "../../kit/dom.js";
import { shortName } from "../../kit/names.js";
import { count, duration, list } from "../../kit/words.js";
import { bountyOf } from "./bounty-buttons.js";
import { countdown, isCounting, nextStep, waitingFor } from "./pace.js";
import { entry, may } from "./readings.js";

const NAME_LETTERS = 11;

export function readScene(view, ctx) {
  const me = ctx.seat;
  const declared = view.phase === "capture" || view.phase === "review";
  const round = declared ? view.rounds.at(-1) : null;
  const verdict = round?.verdicts[me];
  const outcome = verdict?.firm && verdict.outcome !== "open" ? verdict.outcome : null;
  const isHunter = round?.hunter === me;
  const contends = view.standoff.includes(me);
  const racing = (declared && !outcome) || (contends && view.heat.state === "go");
  return {
    me, round, verdict, outcome, isHunter, contends,
    isPad: ctx.pad.active,
    givesBounty: Boolean(view.pace) && may(view, "bounty"),
    short: (name) => shortName(name, view.players, NAME_LETTERS),
    playing: declared || contends || view.phase === "discovery",
    turn: view.discovery?.turn === me ? view.discovery.step : null,
    stretch: stretch(view, me, isHunter || !outcome),
    mayRaise: !isHunter && !outcome && view.heat?.state !== "pause",
    mood: outcome ?? (racing ? "race" : view.winners.includes(me) ? "winner" : "calm"),
  };
}

/** Names the stretch of play in which this player may need the dome at any moment, or is empty. */
function stretch({ phase, discovery: deal, heat, standoff: contenders }, me, isAtLarge) {
  if (phase === "discovery") return deal?.turn === me ? "turn" : "discovery";
  if (phase === "capture") return isAtLarge ? "race" : "";
  const contends = contenders.includes(me) && entry(heat.hands, me) === undefined;
  return contends ? `heat ${heat.number}${heat.state === "go" ? " go" : ""}` : "";
}

export function headline(scene, view, ctx) {
  const [title, detail] = words(scene, view);
  const isAsked = scene.givesBounty && !bountyOf(view, scene.me);
  // A player who was cut off is told so in their own words, unless they are the one to rule.
  const ask = (ctx.referee || !scene.verdict?.silent) && view.ask;
  return h("section.headline",
    h("div.grow", { role: "status", tabindex: 0 }, h("h2", { class: { long: title.length > 13 } }, title),
      h("p", isAsked ? "Turn your card over, and tap your bounty." : ask || waitingFor(view) || detail)),
    isCounting(view) ? h("div.faces", h("span.eyebrow", nextStep(view)), countdown(view, ctx))
      : scene.playing && !view.pace?.next && wanted(scene, view));
}

/** The faces that this player is rolling for. Speeds are dealt face up. */
function wanted(scene, view) {
  const speed = scene.isHunter ? "fast" : entry(view.speeds, scene.me);
  if (!speed && !scene.contends) return null;
  return h("div.faces", h("span.eyebrow", scene.contends ? "Roll" : speed),
    h("span", (scene.contends ? [6] : view.escapes_on[speed]).map(die)));
}

function words(scene, view) {
  switch (view.phase) {
    case "dealing":
      return [view.lesson ? "Practice" : `Round ${view.round}`, `${lastRound(scene.me, view)}${view.options.deal === "hub"
        ? (view.pace ? "The hub deals." : "The hub deals when the referee is ready.")
        : view.dealer === scene.me ? "You deal." : `${view.dealer} deals.`}`];
    case "discovery":
      return discovery(scene, view.discovery);
    case "standoff":
      return standoff(scene, view);
    case "over": {
      const awards = view.awards.filter((award) => award.player === scene.me).map((award) => award.title);
      return [view.winners.includes(scene.me) ? "You win!" : `${list(view.winners.map(scene.short))} wins`,
        awards.length ? `Yours: ${list(awards)}.` : "Keep this page open for the next match."];
    }
    default:
      return race(scene, view);
  }
}

function lastRound(me, view) {
  const points = view.rounds.at(-1)?.points[me];
  return points ? `You took ${count(points, "point")}. ` : "";
}

function discovery(scene, deal) {
  if (!deal) return ["Wait for the shout", "Do not roll yet. Only the hunter may declare."];
  if (scene.turn === "look") return ["Your turn", "Tap a player to look at their card."];
  if (scene.turn === "choose") return ["Swap or keep?", `Hold to peek at ${scene.short(deal.looking_at)}'s card, then choose.`];
  return [`${scene.short(deal.turn)}'s turn`,
    deal.looking_at ? `${scene.short(deal.turn)} is looking at ${deal.looking_at === scene.me ? "your" : `${deal.looking_at}'s`} card.`
      : deal.last_turn ?? "Peek at your card. Do not roll yet."];
}

function race({ round, verdict, outcome, isHunter, isPad, short }, view) {
  if (isHunter && view.phase === "capture") {
    return ["You hunt!", `On each 4, 5 or 6, ${isPad ? "tap a name" : "press a seat key"}.`];
  }
  if (isHunter) {
    const taken = Object.values(round.verdicts).filter((other) => other.outcome !== "escaped");
    return ["The hunt is over", `You brought in ${count(taken.length, "fugitive")}.`];
  }
  const by = verdict.margin_ms === null || verdict.handicap_ms ? "" : `By ${duration(verdict.margin_ms)}. `;
  if (outcome === "escaped") return ["You escaped!", verdict.too_close ? "A dead heat goes to the fugitive." : `${by}The bounty is yours.`];
  if (outcome === "captured") return ["Captured", `${by}Lay your hands flat.`];
  if (outcome === "forfeit") return ["Forfeit", verdict.ruled ? "The table has ruled." : "You moved before the shout."];
  if (verdict.outcome !== "open") return ["Checking…", "The hub is checking who was first."];
  if (verdict.silent) return ["Roll!", `${short(round.hunter)} is the hunter. Your pad was cut off, so the table may rule.`];
  return ["Roll!", `${short(round.hunter)} is the hunter. Roll your number, then hit the dome.`];
}

function standoff(scene, { heat, heats, standoff: contenders }) {
  if (heat.state === "pause" && heats.length) return [`Heat ${heat.number}`, heats.at(-1).reason];
  if (!scene.contends) return ["Standoff", `${list(contenders.map(scene.short))} roll for the match.`];
  if (entry(heat.hands, scene.me) !== undefined) return ["Hands up!", `In ${duration(heat.hands[scene.me])}.`];
  if (heat.state === "go") return ["Roll!", "The last to roll a 6 is out."];
  return heat.state === "pause" ? ["Standoff", "Pick up your die."] : ["Steady…", "Roll before the signal and you are out."];
}
