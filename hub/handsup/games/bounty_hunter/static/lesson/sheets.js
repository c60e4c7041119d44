// The lesson at one person's own pace: all of it, or a latecomer's short version.

import { h } from "../../../kit/dom.js";
import { sheet } from "../../../kit/overlays.js";
import { controlsOf, howTo } from "./keys.js";
import { pageBody } from "./lesson.js";
import { pagesOf } from "./pages.js";
import { picture } from "./pictures.js";

/** @param {() => void} [onClose] */
export function openLesson(ctx, onClose) {
  const { view } = ctx;
  return sheet("How to play", () => [
    pagesOf(view).map((page, place) =>
      h("section.lesson-part", { tabindex: 0 }, h("h3", `${place + 1}. ${page.title}`), pageBody(page, view, ctx))),
    h("p", "A dead heat goes to the fugitive. Tied leaders all roll for a 6, and the last is out."),
    h("small.soft", "Bounty Hunter is sold through The Game Crafter. Hands Up is an unofficial companion."),
  ], onClose);
}

/** @param {() => void} onClose */
export function openShortLesson(ctx, onClose) {
  const { view } = ctx;
  const how = (deed) => howTo(controlsOf(view, ctx), deed);
  return sheet("Bounty Hunter in brief", ({ close }) => [
    h("section.lesson-part", picture("escaping", view)),
    h("ol.lesson-brief",
      h("li", "Your secret card makes you the hunter or a fugitive. On your turn, look at another, and swap if you like."),
      h("li", h("b", "Do not roll"), " until the hunter shouts."),
      h("li", h("b", "Fugitive: "), `roll your speed’s number, then ${how("hands")}. Escape, and your bounty is your score.`),
      h("li", h("b", "Hunter: "), `shout and ${how("declare")}. On each 4, 5 or 6, name someone and ${how("capture")}.`)),
    h("button.primary", { onclick: close }, "Got it"),
  ], onClose);
}
