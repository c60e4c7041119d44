// What to press for each deed, on the kinds of pad that a table or a player has.

import { entry } from "../readings.js";

/** @typedef {import("../view.js").View} View */
/** @typedef {"personal" | "seats" | "call" | "solo"} Control */
/** @typedef {"declare" | "hands" | "capture"} Deed */

const KEYS = {
  personal: { declare: "tap Declare", hands: "hit the big button", capture: "tap their name" },
  seats: { declare: "press your own key", hands: "slap the dome", capture: "press their key" },
  call: { declare: "press call", hands: "slap the dome", capture: "press call" },
  solo: { declare: "press your button", hands: "press your button", capture: "press your button" },
};
const DEVICES = { personal: "Phone", seats: "Full pad", call: "Two buttons", solo: "One button" };

/**
 * A phone's own, or on any other screen all that are at the table.
 * @param {View} view
 * @returns {Control[]}
 */
export function controlsOf(view, ctx) {
  if (ctx.role !== "seat") return [...new Set(Object.values(view.controls))];
  const own = entry(view.controls, ctx.seat);
  return [ctx.pad.active || !own ? "personal" : own];
}

/**
 * Such as "slap the dome", or just "press" where pads differ. Empty at a table with no pads.
 * @param {Control[]} controls
 * @param {Deed} deed
 */
export function howTo(controls, deed) {
  const ways = [...new Set(controls.map((control) => KEYS[control][deed]))];
  return ways.length > 1 ? "press" : ways.join("");
}

/**
 * The same, as a [device, words] for each kind of pad.
 * @param {Control[]} controls
 * @param {Deed} deed
 */
export const howToByDevice = (controls, deed) => controls.map((control) => [DEVICES[control], KEYS[control][deed]]);
