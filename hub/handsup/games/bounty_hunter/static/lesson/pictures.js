// The lesson's pictures, in ink on paper. Each is 360 by 170.

import { die, icon, portrait } from "../../../kit/art.js";
import { h } from "../../../kit/dom.js";

const CAST = ["Dusty", "Pearl", "Colt", "Sage"];

/** Puts a drawing of the kit's in a square. */
const square = (x, y, size, drawing, tone = "") => h("svg", { x, y, width: size, height: size, class: tone }, drawing);
const label = (x, y, words, tone = "") => h("text", { x, y, class: tone }, words);
const line = (d, tone = "") => h("path.stroke", { d, class: tone });
const tilted = (x, y, degrees, ...parts) => h("g", { transform: `translate(${x} ${y}) rotate(${degrees})` }, parts);
const arrow = (x, y) => line(`M${x} ${y}h24m-9 -9l9 9l-9 9`);
const framed = (x, y, size, name, mood) =>
  [square(x, y, size, portrait(name, mood)), h("rect.frame", { x, y, width: size, height: size, rx: 2 })];

/** A card, about its middle. */
const card = (tone, ...parts) => [h("rect.card", { x: -39, y: -56, width: 78, height: 112, rx: 6, class: tone }), parts];
const fugitiveCard = (name, price) => card("", framed(-31, -48, 62, name), label(0, 42, price));
const hunterCard = () => card("gold", square(-30, -47, 60, icon("hunter"), "star"), label(0, 42, "Hunter"));
const cardBack = () => card("back", h("rect.trim", { x: -31, y: -48, width: 62, height: 96, rx: 3 }), label(0, 16, "?", "query"));

const dome = (x, y) => h("g", { transform: `translate(${x} ${y})` },
  h("path.dome-top", { d: "M-27 0a27 26 0 0 1 54 0z" }), h("rect.card.gold", { x: -35, y: 0, width: 70, height: 11, rx: 3 }),
  line("M0 -34v-11M-26 -26l-8 -8M26 -26l8 -8", "alarm"));

const identities = () => [
  tilted(50, 88, -6, fugitiveCard(CAST[0], "$2,000")),
  tilted(137, 84, -1, fugitiveCard(CAST[1], "$8,000")),
  tilted(310, 88, 6, fugitiveCard(CAST[2], "$4,000")),
  tilted(224, 78, 3, h("g.bobbing", hunterCard())),
];

const swapping = () => [
  tilted(48, 72, -5, cardBack()), tilted(198, 72, 5, cardBack()),
  line("M96 44q27 -22 54 0m-2 -13l2 13l-13 -1M150 102q-27 22 -54 0m2 13l-2 -13l13 1"),
  square(104, 54, 38, icon("eye")),
  label(48, 156, "Yours"), label(198, 156, "Theirs"),
  square(283, 48, 48, die(5)), line("M307 32a40 40 0 1 0 .01 0M279 44l56 56", "alarm thick"),
  label(307, 156, "Not yet!", "alarm"),
];

const shout = () => [
  framed(10, 28, 114, CAST[3], "hunter"),
  h("g.bobbing",
    h("path.card", { d: "M158 14H338q12 0 12 12V68q0 12 -12 12H176L130 100L156 78q-10 -2 -10 -12V26q0 -12 12 -12z" }),
    label(248, 57, "Hands up!", "loud alarm")),
  [[190, 3, -14], [250, 6, 10], [310, 1, -6]].map(([x, face, degrees]) =>
    tilted(x, 130, degrees, h("g.tumbling", square(-20, -20, 40, die(face))))),
];

/** @param {import("../view.js").View} view */
const escaping = (view) => [
  Object.entries(view.escapes_on).map(([speed, faces], row) => [
    label(80, 41 + 50 * row, speed, "end"),
    faces.map((face, place) => square(88 + 37 * place, 17 + 50 * row, 34, die(face))),
  ]),
  arrow(204, 84),
  framed(252, 6, 92, CAST[1], "escaped"), dome(298, 152),
];

const capturing = () => [
  framed(6, 22, 96, CAST[3], "hunter"), label(54, 146, "Hunter"),
  [4, 5, 6].map((face, place) => square(112 + 41 * place, 24, 38, die(face))),
  label(172, 94, `“${CAST[0]}!”`, "loud alarm small"), arrow(160, 118),
  framed(254, 22, 96, CAST[0], "captured"), label(302, 146, "Captured", "alarm"),
];

const scoring = () => [
  framed(6, 26, 84, CAST[1], "escaped"), label(48, 134, "Escaped"), label(48, 160, "+8", "loud small safe"),
  line("M130 68h-30m9 -9l-9 9l9 9M230 68h30m-9 -9l9 9l-9 9"),
  tilted(180, 76, -2, fugitiveCard(CAST[1], "$8,000")),
  framed(270, 26, 84, CAST[3], "hunter"), label(312, 134, "If not"), label(312, 160, "+8", "loud small alarm"),
];

const PICTURES = { identities, swapping, shout, escaping, capturing, scoring };

/**
 * @param {string} name
 * @param {import("../view.js").View} view
 */
export const picture = (name, view) =>
  h("svg.lesson-picture", { key: name, viewBox: "0 0 360 170", "aria-hidden": true }, PICTURES[name](view));
