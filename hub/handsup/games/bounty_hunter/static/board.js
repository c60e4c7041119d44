// Bounty Hunter on the TV.

import { icon } from "../../kit/art.js";
import { h } from "../../kit/dom.js";
import { measure } from "../../kit/measure.js";
import { qrCode, site } from "../../kit/site.js";
import { call, spoken } from "./board/calls.js";
import * as scenes from "./board/scenes.js";
import { standings } from "./board/standings.js";
import { tableAdvice } from "./lesson/coach.js";
import { currentPage, isLessonOn, readAloud } from "./lesson/lesson.js";
import { openLesson } from "./lesson/sheets.js";
import { countdown, isCounting, nextStep, waitingFor } from "./pace.js";
import { openPhotoFinish } from "./photo-finish.js";
import { dealWarning, wasTimed } from "./readings.js";

/** How long the last stamp stays on the wall before the photo finish takes over. */
const LINGER_MS = 1100;
/** How long the heat that won the match is shown before the podium. */
const LAST_HEAT_MS = 8000;

const isDecided = (view) =>
  view.phase === "review" && Object.values(view.rounds.slice(-1)[0].verdicts).every((verdict) => verdict.firm);

export function react(view, ctx) {
  const { local, previous } = ctx;
  call(view, ctx);
  if (view.phase === "over" && previous.phase === "standoff" && wasTimed(view.heats.slice(-1)[0])) {
    clearTimeout(local.lastHeat);
    local.lastHeat = setTimeout(() => {
      local.lastHeat = null;
      ctx.redraw();
    }, LAST_HEAT_MS);
  }
  if (isDecided(view) && !local.finished && ["discovery", "capture", "review"].includes(previous.phase)) {
    local.watched = view.round;
    local.lingering = local.lingering || setTimeout(() => {
      local.lingering = null;
      ctx.redraw();
    }, LINGER_MS);
  }
}

export function render(view, ctx) {
  readAloud(view, ctx);
  return h("div.scoreboard", { class: { alone: view.options.standoff }, "data-phase": view.phase, hook: (board) => measure(board.parentElement) },
    h("section.stage", { hook: measure }, isLessonOn(view) ? currentPage(view, ctx) : stage(view, ctx)),
    h("div.side",
      !view.options.standoff && standings(view),
      dealWarning(view) && h("p.deal-warning", icon("warning"), " ", dealWarning(view)),
      corner(view)));
}

function stage(view, ctx) {
  const { title, note, loud, number, content } = scene(view, ctx);
  const urgent = view.ask || waitingFor(view);
  const advice = !urgent && view.practice && tableAdvice(view, ctx);
  return [
    h("header", { class: { loud } },
      h("div.round-number", h("span.eyebrow", view.heat ? "Heat" : view.practice ? "Practice" : "Round"),
        h("b", view.lesson ? icon("die") : number || (view.heat && view.heat.number) || view.round || view.heats.length)),
      h("div.grow", { "aria-live": "polite" },
        h("h2", { style: { "--letters": title.length } }, title),
        h("p.note", { class: { ask: view.ask, coached: advice } }, view.ask && icon("warning"), urgent || advice || note)),
      isCounting(view) && h("div.next-step", h("span.eyebrow", nextStep(view)), countdown(view, ctx))),
    content,
  ];
}

/** What the table can do just now: give bounties, stop the countdown, or join. */
function corner(view) {
  const lacksBounties = view.bounty_keys.length && Object.keys(view.bounties || {}).length < view.players.length - 1;
  if (isCounting(view) && !lacksBounties) {
    return h("div.cue", h("b", "Not right?"), h("p", "Slap your pad, or tap Hold on!"));
  }
  if (lacksBounties) {
    return h("div.cue", h("b", "Your bounty, by phone or key"),
      h("ul.bounty-keys", view.bounty_keys.map((bounty, place) => h("li", h("span.key-number", place + 1), `$${bounty / 1000}k`))));
  }
  return h("div.join",
    h("img", { src: qrCode("seat"), alt: "QR code for joining on a phone" }),
    h("p", h("b", "Scan to join"), h("small.address", `${site.address.replace("http://", "")}/seat`)));
}

function scene(view, ctx) {
  const { local } = ctx;
  if (ctx.fresh || view.phase === "discovery") local.watched = local.called = null;
  // Once the replay has begun, a stray press that unsettles a verdict must not start it again.
  local.finished = view.phase === "review" && (local.finished || (isDecided(view) && !local.lingering));
  if (view.phase === "over") return local.lastHeat ? scenes.lastHeat(view) : scenes.winner(view);
  if (view.phase === "standoff") return scenes.standoff(view);
  if (view.phase === "discovery") return scenes.discovery(view);
  const hasFinish = wasTimed(view.rounds.slice(-1)[0]);
  if (view.phase === "dealing" && !hasFinish) return scenes.dealing(view);
  if (view.phase !== "dealing" && !(local.finished && hasFinish)) return scenes.race(view);
  const announce = (headline) => ctx.say(spoken(headline), { interrupt: true });
  return scenes.finish(view, local.watched === view.rounds.slice(-1)[0].number ? announce : null);
}

export function menu(view, ctx) {
  const last = view.heats.slice(-1)[0] || view.rounds.slice(-1)[0];
  return [
    wasTimed(last) && { label: "Last photo finish", icon: "camera", onclick: () => openPhotoFinish(last) },
    { label: "How to play", icon: "info", onclick: () => openLesson(ctx) },
  ];
}

export function leave(ctx) {
  clearTimeout(ctx.local.lingering);
  clearTimeout(ctx.local.lastHeat);
}
