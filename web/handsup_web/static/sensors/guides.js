// The steps of a calibration. Each guide hears the live signal, and ends by calling save().

import { die } from "../kit/art.js";
import { h } from "../kit/dom.js";

const ROLLS = 5;
/** A roll is seen at slightly different times as the window slides, and then rings on. */
const SAME_ROLL_MS = 400;
const QUIET_MS = 1500;
/** In thousandths of a g. Two faces of a cube are 1,414 apart. */
const ANOTHER_FACE = 700;

const newest = (signal) => signal.points.at(-1)[0];
const says = (title, text) => h("p.sensor-says", { role: "status" }, h("strong", title), " ", text);

export class TrayGuide {
  constructor(signal, { draw, save }) {
    Object.assign(this, { draw, save, rolls: [], stray: 0, sinceMs: newest(signal), listening: false });
  }

  hear(signal) {
    if (this.listening) {
      const levels = signal.points.filter(([ms]) => ms > this.sinceMs).map(([, level]) => level);
      this.stray = Math.max(this.stray, ...levels);
      return;
    }
    for (const { at_ms, level } of signal.rolls) {
      if (at_ms > this.sinceMs && this.rolls.length < ROLLS) {
        this.rolls.push(level);
        this.sinceMs = at_ms + SAME_ROLL_MS;
      }
    }
    this.nowMs = newest(signal);
  }

  listen() {
    // The last roll of its own must have died away.
    [this.listening, this.sinceMs] = [true, Math.max(this.nowMs, this.sinceMs + QUIET_MS - SAME_ROLL_MS)];
    this.draw();
  }

  render(cancel) {
    if (this.listening) {
      return [
        says("Step 2 of 2.", `Leave this tray alone. Roll hard in the trays beside it, and on the table, then save. Loudest so far: ${Math.round(100 * this.stray / Math.min(...this.rolls))}% of its own weakest roll.`),
        h("div.row", h("button.primary.big", { onclick: () => this.save({ rolls: this.rolls, stray: this.stray }) }, "Save"), cancel),
      ];
    }
    return [
      says("Step 1 of 2.", `Roll a die in this tray ${ROLLS} times, some of them gently. Counted: ${this.rolls.length} of ${ROLLS}.`),
      h("div.row", h("button.primary.big", { disabled: this.rolls.length < ROLLS, onclick: () => this.listen() }, "Next"), cancel),
    ];
  }
}

export class DieGuide {
  constructor(signal, { draw, save }) {
    Object.assign(this, { draw, save, faces: [] });
    this.hear(signal);
  }

  hear({ still }) {
    const isTaken = (face) => Math.hypot(...face.map((part, axis) => part - still[axis])) < ANOTHER_FACE;
    this.reading = still && !this.faces.some(isTaken) ? still : null;
  }

  take() {
    this.faces.push(this.reading);
    this.reading = null;
    if (this.faces.length === 6) this.save({ faces: this.faces });
    else this.draw();
  }

  render(cancel) {
    const face = this.faces.length + 1;
    return [
      says(`Face ${face} of 6.`, `Lay the die on a level table with ${face} up, and let go.`),
      h("div.row",
        h("button.primary.big", { disabled: !this.reading, onclick: () => this.take() },
          h("span", { "aria-hidden": "true" }, die(face)), `${face} is up`),
        cancel),
    ];
  }
}
