// Bounty Hunter on the referee's tablet. The frame is the same in every phase: what is happening,
// the players, and a dock whose big button is always the next thing to do.

import { icon } from "../../kit/art.js";
import { h } from "../../kit/dom.js";
import { measure } from "../../kit/measure.js";
import { confirm } from "../../kit/overlays.js";
import { coach, endOfPractice } from "./lesson/coach.js";
import { isLessonOn, lessonScreen } from "./lesson/lesson.js";
import { openLesson } from "./lesson/sheets.js";
import { countdown, isCounting, nextStep, waitingFor } from "./pace.js";
import { dealWarning, hubDeals, may } from "./readings.js";
import { between, discovery, finale, standoff } from "./referee/posters.js";
import { race } from "./referee/review.js";
import { openPlayers } from "./referee/sheets.js";
import { button } from "./referee/table.js";

const PHASES = { dealing: between, discovery, capture: race, review: race, standoff, over: finale };

export function render(view, ctx) {
  if (isLessonOn(view)) return lessonScreen(view, ctx, ctx);
  const { title, words, alarm, asks, body, extra, next } = PHASES[view.phase](view, ctx);
  const urgent = view.ask || alarm;
  const paced = isCounting(view) ? [`${nextStep(view)} `, countdown(view, ctx)] : waitingFor(view);
  const { label, onclick } = endOfPractice(view, ctx) || next;
  return h("div.refereeing", { class: { practice: view.practice }, "data-phase": view.phase },
    h("div.call", { class: { alarm: urgent } },
      h("p.round-number", view.practice ? "Practice" : view.heat ? `Heat ${view.heat.number}`
        : view.phase === "over" ? "The end" : `Round ${view.round}`),
      h("h2", title),
      h("p.words", { role: "status", tabindex: 0 }, urgent && icon("warning"), " ", urgent || paced || words)),
    dealWarning(view) && h("p.deal-warning", icon("warning"), " ", dealWarning(view)),
    asks?.length > 0 && h("div.false-starts", asks),
    view.practice && coach(view, ctx),
    h("div.players", { key: PHASES[view.phase].name, tabindex: 0, role: "group", "aria-label": "Players", hook: measure }, body),
    h("footer.dock",
      button("Undo", "undo", may(view, "undo") && (() => ctx.act({ do: "undo" }))),
      button("Replay", "redo", may(view, "redo") && (() => replay(view, ctx))),
      h("span.extra", isCounting(view) ? button("Hold on!", "clock", () => ctx.act({ do: "hold" })) : extra),
      h("button.primary.big.next", { disabled: !onclick, onclick: onclick || null }, label)));
}

/** An undo brings any other round back. */
async function replay(view, ctx) {
  const isForGood = hubDeals(view) && !view.heat && !view.bounties;
  const why = "These cards cannot come back, and every screen will say that the deal was thrown out.";
  if (!isForGood || (await confirm("Deal again?", why, "Deal again"))) ctx.act({ do: "redo" });
}

export function react(view, ctx) {
  const { previous } = ctx;
  if (previous.phase === "discovery" && ["capture", "review"].includes(view.phase)) ctx.play("horn");
  if (view.heat?.state === "go" && previous.heat && previous.heat.state !== "go") ctx.play("go");
}

export function menu(view, ctx) {
  return [
    { label: "Join or leave", icon: "people", onclick: () => openPlayers(ctx) },
    { label: "How to play", icon: "info", onclick: () => openLesson(ctx) },
  ];
}
