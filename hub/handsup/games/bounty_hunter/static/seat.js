// A player's phone. Until the declaration every phone is drawn alike, whoever holds the hunter's
// card, and from the arming to the end of the race nothing that can be touched moves.

import { icon, portrait, stamp } from "../../kit/art.js";
import { h } from "../../kit/dom.js";
import { measure } from "../../kit/measure.js";
import { fittedName } from "../../kit/names.js";
import { sheet } from "../../kit/overlays.js";
import { duration } from "../../kit/words.js";
import { call } from "./board/calls.js";
import { bountyButtons, bountyOf, otherBounty } from "./bounty-buttons.js";
import { coach } from "./lesson/coach.js";
import { isLessonOn, lessonScreen, readAloud } from "./lesson/lesson.js";
import { openPhotoFinish } from "./photo-finish.js";
import { dealWarning, entry, headStart, may, ranking, wasTimed } from "./readings.js";
import { peekButton, peeked } from "./seat-cards.js";
import { hostButton } from "./seat-host.js";
import { linger, replay, stopLingering } from "./seat-replay.js";
import { headline, readScene } from "./seat-scene.js";

// Where available: userActivation, hasBeenActive, vibrate

const BUZZ_MS = { race: [250], escaped: [60, 60, 60], captured: [500], forfeit: [200, 80, 200, 80, 200] };

export function render(view, ctx) {
  if (ctx.referee) readAloud(view, ctx);
  if (isLessonOn(view)) return lessonScreen(view, ctx, ctx.referee);
  const scene = readScene(view, ctx);
  linger(view, ctx);
  return h("div.handset", { class: { scoring: !scene.playing }, "data-mood": scene.mood, "data-players": view.players.length },
    dealWarning(view) && h("p.deal-warning", icon("warning"), " ", dealWarning(view)),
    headline(scene, view, ctx),
    view.practice && coach(view, ctx),
    scene.playing ? controls(scene, view, ctx) : standings(view, ctx));
}

export function react(view, ctx) {
  const { mood } = readScene(view, ctx);
  const changed = mood !== readScene(ctx.previous, ctx).mood;
  if (changed && BUZZ_MS[mood] && navigator.userActivation?.hasBeenActive) navigator.vibrate?.(BUZZ_MS[mood]);
  // The table may have no TV, so the host's phone makes the room's calls.
  if (ctx.referee) call(view, ctx);
  if (view.phase !== "discovery") ctx.local.peeking = false;
  if (view.discovery?.step !== "choose") ctx.local.looked = false;
}

export function menu(view, ctx) {
  const last = view.heats.at(-1) ?? view.rounds.at(-1);
  return [wasTimed(last) && { label: "Last photo finish", icon: "camera", onclick: () => openPhotoFinish(last, ctx.seat) }];
}

export const leave = stopLingering;

/**
 * Props that report a key as the finger lands; a click with no pointer is a keyboard's. As on a
 * real pad no key is ever switched off, since correcting the hunter reads every key afresh.
 */
function padKey(key, ctx) {
  const press = (event) => {
    ctx.pad.press(key, event);
    event.currentTarget.animate({ filter: ["brightness(1.5)", "none"] }, 220);
  };
  return {
    onpointerdown: press,
    onclick: (event) => event.detail === 0 && !event.pointerType && press(event),
    oncontextmenu: (event) => event.preventDefault(),
  };
}

function controls(scene, view, ctx) {
  const racing = view.phase !== "standoff";
  const dealt = racing && view.options.deal === "hub";
  const own = `seat${view.keys[ctx.seat]}`;
  const isCounted = view.pace?.next === "score";
  // No control of the referee's is drawn beside a dome that may be slapped.
  const next = (!scene.stretch || (scene.isHunter && view.ask)) && hostButton(view, ctx);
  const replays = ctx.local.isReplaying && wasTimed(scene.round);
  return [
    !racing && contenders(view),
    racing && (scene.givesBounty ? ownBounty(view, ctx) : h("div.keys",
      scene.turn === "choose" ? choices(view, ctx) : others(view, ctx).map((name) => seatKey(name, scene, view, ctx)))),
    (racing ? dealt || scene.isPad || view.pace || ctx.referee : next) && h("div.moves", isCounted ? holdButton(view, ctx) : racing && [
      dealt && !next && peekButton(view, ctx),
      // The player's own seat key, which unlike `call` does nothing if it is tapped twice.
      scene.isPad && h("button.declare", { class: { spent: view.phase !== "discovery" }, ...padKey(own, ctx) },
        icon("hunter"), "Declare"),
    ], next),
    h("div.well", { hook: measure, "data-pad": scene.stretch },
      replays ? replay(view, ctx) : scene.isPad ? dome(scene, ctx) : likeness(scene, ctx)),
    ctx.local.peeking && view.discovery && peeked(view),
  ];
}

/** Who is still in the standoff. It takes the keys' room, so the dome stays where a hand expects it. */
function contenders({ heat, heats, players }) {
  return h("ul.keys.contenders", { "aria-label": "The standoff" }, (heats[0] ?? heat).contenders.map((name) => {
    const ms = entry(heat.hands, name);
    const state = !heat.contenders.includes(name) ? "captured" : ms === undefined ? null : "escaped";
    return h("li.key", { key: name, class: state }, portrait(name, state ?? undefined), fittedName(name, players),
      state && h("span.fate", icon(state), state === "captured" ? "Out" : duration(ms)));
  }));
}

function ownBounty(view, ctx) {
  const chosen = bountyOf(view, ctx.seat);
  const open = () => {
    const other = otherBounty(ctx, ctx.seat);
    sheet("Your bounty", ({ close }) => [other.field(), h("button.primary", { onclick: close }, "Done")], other.send);
  };
  return h("div.own-bounty", { key: "bounty", role: "group", "aria-label": "Your bounty" }, bountyButtons(view, ctx, ctx.seat),
    h("button.other", { "aria-pressed": Boolean(chosen) && !view.deck.includes(chosen), onclick: open }, "Other"));
}

function holdButton(view, ctx) {
  return h("button.hold.danger", { key: "hold", disabled: !may(view, "hold"), onclick: () => ctx.act({ do: "hold", by: ctx.seat }) },
    icon("clock"), "Hold on!");
}

/** Clockwise from the player's left, as they sit. */
function others(view, ctx) {
  const at = view.players.indexOf(ctx.seat);
  return [...view.players.slice(at + 1), ...view.players.slice(0, at)];
}

function seatKey(name, scene, view, ctx) {
  const verdict = scene.round?.verdicts[name];
  const state = name === scene.round?.hunter ? "hunter" : verdict?.firm ? verdict.outcome : null;
  const does = scene.turn === "look"
    ? { "aria-label": `Look at ${name}`, onclick: () => ctx.act({ do: "look", by: ctx.seat, target: name }) }
    : { "aria-label": `Capture ${name}${state ? `: ${state}` : ""}`, disabled: !scene.isPad,
      ...(scene.isPad && padKey(`seat${view.keys[name]}`, ctx)) };
  return h("button.key", { key: name, class: [state, (scene.turn || scene.isHunter) && "lit"], ...does },
    portrait(name, state ?? undefined), fittedName(name, view.players),
    !scene.isPad && h("span.key-number", view.keys[name]),
    state && h("span.fate", icon(state), state));
}

function choices(view, ctx) {
  // Until the peek, a second tap meant for a name must not choose.
  const choose = (verb) => ({ disabled: !ctx.local.looked, onclick: () => ctx.act({ do: verb, by: ctx.seat }) });
  // A hunter who must keep the card does so with either button, since a refusal would show.
  return h("div.choose",
    h("button.big", choose(may(view, "swap") ? "swap" : "keep"), icon("redo"), "Swap"),
    h("button.big", choose("keep"), icon("check"), "Keep"));
}

function dome(scene, ctx) {
  return h("button.dome", { "aria-label": "Hands up", class: { spent: !scene.mayRaise }, ...padKey("dome", ctx) },
    icon(scene.isHunter ? "hunter" : scene.outcome ?? "escaped"),
    h("span", scene.isHunter ? "Hunter" : scene.outcome ?? "Hands up"));
}

function likeness(scene, ctx) {
  const mood = scene.isHunter ? "hunter" : scene.outcome ?? undefined;
  return h("div.likeness.paper", portrait(ctx.seat, mood), mood ? stamp(mood) : h("b", "Use your pad"));
}

function standings(view, ctx) {
  const last = view.rounds.at(-1);
  const race = view.heats.at(-1) ?? last;
  const next = hostButton(view, ctx);
  return [
    view.heat && contenders(view),
    h("section.panel.standings", { tabindex: 0, "aria-label": "Scores" },
      h("p.eyebrow", `First to ${view.target}`),
      h("ol.list", ranking(view).map((name) => h("li", { key: name, class: { own: name === ctx.seat } },
        portrait(name, view.winners.includes(name) ? "escaped" : undefined),
        h("span.grow", fittedName(name, view.players),
          entry(view.handicaps, name) && h("small.soft", `Head start ${headStart(view.handicaps[name])}`),
          h("span.lane", h("i", { style: { width: `${Math.min(100, (100 * view.scores[name]) / view.target)}%` } }))),
        h("span.gain", last?.points[name] > 0 && `+${last.points[name]}`),
        h("b", view.scores[name]))))),
    h("div.moves",
      wasTimed(race) && h("button.quiet", { onclick: () => openPhotoFinish(race, ctx.seat) }, icon("camera"), "Photo finish"),
      may(view, "arm") && h("button.primary", { onclick: () => ctx.act({ do: "arm" }) }, "Cards are dealt"),
      next || (view.pace?.next && holdButton(view, ctx))),
  ];
}
