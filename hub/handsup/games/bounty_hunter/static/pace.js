// The countdown that every screen shows when the table sets the pace.

import { h } from "../../kit/dom.js";

const timers = new WeakMap();

export const isCounting = (view) => Boolean(view.pace) && view.pace.at_ms !== null;

/** Why the hub is not going on by itself, or nothing. */
export const waitingFor = (view) => view.pace && view.pace.waiting;

export const nextStep = (view) => (view.pace.next === "arm" ? "Dealing in" : view.lesson ? "Match in" : "Scoring in");

/** The whole seconds that are left. It ticks by itself, since the hub sends nothing meanwhile. */
export function countdown(view, ctx) {
  function tick(element) {
    const leftMs = Math.max(0, view.pace.at_ms - ctx.now());
    element.textContent = String(Math.ceil(leftMs / 1000));
    clearTimeout(timers.get(element));
    if (leftMs) timers.set(element, setTimeout(() => element.isConnected && tick(element), (leftMs % 1000) + 10));
  }
  return h("b.countdown", { key: "countdown", role: "timer", keep: true, hook: tick });
}
