// The lesson as the TV, the phones and the tablet show it. The hub turns its pages.

import { icon } from "../../../kit/art.js";
import { h } from "../../../kit/dom.js";
import { loadCss } from "../../../kit/site.js";
import { controlsOf, howToByDevice } from "./keys.js";
import { pagesOf } from "./pages.js";
import { picture } from "./pictures.js";

/** @typedef {import("../view.js").View} View */

/** A page that turns sooner than this is too brief to be read aloud whole. */
const SPOKEN_PAGE_MS = 9000;

loadCss(new URL("lesson.css", import.meta.url));

/** @param {View} view */
const pageNumber = (view) => (view.lesson && view.lesson.page) || 0;

/** @param {View} view */
export const isLessonOn = (view) => pageNumber(view) > 0;

/**
 * A page's picture and words, and what to press.
 * @param {import("./pages.js").Page} page
 * @param {View} view
 */
export function pageBody({ words, picture: name, deed }, view, ctx) {
  const keys = deed ? howToByDevice(controlsOf(view, ctx), deed) : [];
  return [
    picture(name, view),
    h("p.lesson-words", words),
    h("ul.lesson-keys", keys.map(([device, how]) =>
      h("li", icon(device === "Phone" ? "phone" : "pad"), keys.length > 1 && h("b", `${device}:`), h("span", how)))),
  ];
}

/**
 * The page that the hub is on.
 * @param {View} view
 */
export function currentPage(view, ctx) {
  const [pages, number] = [pagesOf(view), pageNumber(view)];
  const page = pages[number - 1];
  return h("section.lesson-page.paper", { "aria-label": "The lesson", tabindex: 0 },
    h("p.eyebrow", `How to play · ${number} of ${pages.length}`),
    h("h2", { "aria-live": "polite" }, page.title),
    pageBody(page, view, ctx),
    h("div.lesson-steps", pages.map((_, place) =>
      h("span", { class: { read: place + 1 < number } }, place + 1 === number && timeLeft(view, ctx)))));
}

/** @param {View} view */
function timeLeft(view, ctx) {
  const untilMs = (view.lesson && view.lesson.until_ms) || 0;
  const start = (bar) => {
    if (bar.style.animationDuration) return;
    bar.style.animationDuration = `${view.options.page_ms}ms`;
    bar.style.animationDelay = `${untilMs - view.options.page_ms - ctx.now()}ms`;
  };
  return h("i", { key: untilMs, hook: start });
}

/**
 * For the screen that is the room's speaker. Call it on each draw; a page is read once.
 * @param {View} view
 */
export function readAloud(view, ctx) {
  const number = pageNumber(view);
  if (number === (ctx.local.readAloud || 0)) return;
  ctx.local.readAloud = number;
  if (!number) return;
  const { title, words } = pagesOf(view)[number - 1];
  ctx.say(view.options.page_ms < SPOKEN_PAGE_MS ? title : words, { interrupt: true });
}

/**
 * The lesson on a phone or the tablet. With `host`, the referee's context, it can be skipped.
 * @param {View} view
 */
export function lessonScreen(view, ctx, host) {
  const number = pageNumber(view);
  const act = (action) => () => host.act(action);
  const next = number < pagesOf(view).length ? { do: "page", page: number + 1 } : { do: "proceed", to: "practice" };
  return h("div.lesson-screen", currentPage(view, ctx),
    host ? h("div.lesson-moves",
      h("button.quiet", { onclick: act({ do: "proceed", to: "match" }) }, "Skip to the match"),
      h("button.quiet", { onclick: act({ do: "proceed", to: "practice" }) }, "Skip to the practice"),
      h("button.primary", { onclick: act(next) }, "Next page"))
      : h("p.lesson-next", "A practice round comes next. Have a die ready."));
}
