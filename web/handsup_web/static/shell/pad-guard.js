// Keeps a phone's button in reach for as long as a race can start. The game's page marks the button
// with `data-pad`. Whatever lies over the page is closed each time that the mark changes, and
// whatever is opened meanwhile gets only the room beside the button.

import { closeSheets, confineSheets } from "../kit/overlays.js";

/** How long a finger that was aimed at something now closed may still be on its way. */
const ASTRAY_MS = 500;

/** The largest part of the screen on one side of `box`, as CSS insets. */
function roomBeside(box) {
  const [width, height] = [innerWidth, innerHeight];
  const whole = { top: 0, right: 0, bottom: 0, left: 0 };
  const area = ({ top, right, bottom, left }) => (width - left - right) * (height - top - bottom);
  return [{ bottom: height - box.top }, { right: width - box.left }, { top: box.bottom }, { left: box.right }]
    .map((side) => ({ ...whole, ...side })).sort((a, b) => area(b) - area(a))[0];
}

/**
 * Call `check()` after each drawing of the page.
 * @param {HTMLElement} app
 * @param {{active: boolean}} pad
 * @param {() => boolean | undefined} uncover Closes the shell's own cover, and says whether it was open.
 */
export function padGuard(app, pad, uncover) {
  let mark = "";
  let astrayTimer;
  /** @type {Element | null | undefined} */
  let kept;

  function check() {
    // On a page that marks nothing, the button is the first thing that acts as a finger lands.
    const button = pad.active ? app.querySelector("main [data-pad]") ?? app.querySelector("main .game [data-rapid]") : null;
    const was = mark;
    mark = button ? button.getAttribute("data-pad") ?? "unmarked" : "";
    keep(mark ? button : null);
    // The cover goes when a race ends too, or it would spread under a hand that is still slapping.
    if (mark === was || ![mark && closeSheets(), uncover()].some(Boolean)) return;
    app.toggleAttribute("data-astray", true);
    clearTimeout(astrayTimer);
    astrayTimer = setTimeout(() => app.removeAttribute("data-astray"), ASTRAY_MS);
  }

  function keep(button) {
    if (kept !== button) kept?.removeAttribute("data-kept");
    kept = button;
    button?.toggleAttribute("data-kept", true);
    app.toggleAttribute("data-live", Boolean(button));
    confineSheets(Boolean(button));
    if (!button) return;
    for (const [side, px] of Object.entries(roomBeside(button.getBoundingClientRect()))) {
      document.body.style.setProperty(`--room-${side}`, `${Math.ceil(px)}px`);
    }
  }

  function stop() {
    removeEventListener("resize", check);
    keep(null);
  }

  addEventListener("resize", check);
  return { check, stop, isLive: () => Boolean(mark) };
}
