// An outlaw's likeness, the same on every screen: the one that they chose, or else their name's.

import { h, patch } from "./dom.js";
import { faceOf, onFaces } from "./faces.js";
import { fold } from "./words.js";

const INK = "#24160c";
const PAPER = "#f6e7c3";
const CLOTHS = ["#b5382a", "#2f6f73", "#d09a2c", "#4d5f9c", "#5f7d3a", "#8c4670", "#cf6b2d"];
const FELTS = ["#3a2718", "#7a4f2a", "#b98a4e", "#efe0bd", "#5a5148", "#6e2f22"];
const SKINS = ["#f1d6a8", "#e6c08c", "#d8ab76"];
// A name says nothing of a skin, so these come only by choice.
const CHOSEN_SKINS = [...SKINS, "#c08a58", "#a06c42", "#855634"];
const HAIRS = ["#24160c", "#5d3418", "#a2521f", "#c9a253"];

// Crown, band and brim.
const HATS = [
  ["M31 36L35 12Q42 7 50 13Q58 7 65 12L69 36Z", "M32 29H68L69 36H31Z",
    "M10 27Q22 37 50 35Q78 37 90 27Q88 44 50 43Q12 44 10 27Z"],
  ["M31 37Q29 13 50 13Q71 13 69 37Z", "M31 30H69V37H31Z",
    "M21 34Q50 40 79 34Q81 43 50 43Q19 43 21 34Z"],
  ["M35 35Q40 4 50 4Q60 4 65 35Z", "M37 27H63L65 35H35Z",
    "M3 28Q20 36 50 34Q80 36 97 28Q94 45 50 44Q6 45 3 28Z"],
  ["M33 37L31 6Q50 2 69 6L67 37Z", "M32.5 28H67.5L67 37H33Z",
    "M20 35Q50 39 80 35Q78 43 50 43Q22 43 20 35Z"],
  ["M32 37L34 18Q50 15 66 18L68 37Z", "M33 30H67L68 37H32Z", "M12 37Q50 33 88 37V41Q50 45 12 41Z"],
  ["M32 36Q30 6 46 7L50 12L54 7Q70 6 68 36Z", "M32 29H68V36H32Z",
    "M13 44Q18 33 50 34Q82 33 87 44Q70 41 50 42Q30 41 13 44Z"],
];
const HAIRDOS = [
  "M29 40H71V55H29Z",
  "M29 40Q20 62 23 78Q30 82 38 76H62Q70 82 77 78Q80 62 71 40Z",
  "M30 40Q20 44 25 52Q19 60 27 64Q28 72 36 69H64Q72 72 73 64Q81 60 75 52Q80 44 70 40Z",
  "M29 40Q23 52 27 58Q20 64 25 69Q19 76 24 80L21 89L30 85Q35 76 32 70H68Q65 76 70 85L79 89L76 80Q81 76 75 69Q80 64 73 58Q77 52 71 40Z",
];

const shape = (d, fill = "none", more = {}) => h("path", { d, fill, ...more });
const dots = (d, width = 4.5, stroke = INK) => shape(d, "none", { "stroke-width": width, stroke });

const EYES = [
  () => [dots("M42 52h.01M58 52h.01"), shape("M37 46L46 49M63 46L54 49")],
  () => [dots("M42 52h.01"), shape("M37 47H46M32 44L68 54"), shape("M53 50H64Q64 58 58 58T53 50Z", INK)],
  () => [shape("M30 47Q50 44 70 47V55Q60 60 50 54Q40 60 30 55Z", INK),
    dots("M40 52h3M57 52h3", 5, PAPER), dots("M43 52h.01M60 52h.01", 3)],
  () => [dots("M43 52h.01M59 52h.01", 4), shape("M37 50H47M53 50H63")],
  () => [dots("M42 52h.01"), shape("M54 52Q58 49 63 52M37 47Q42 44 46 47")],
];
const NOSE = "M50 54L48 61H52";
// Whiskers are plainly a disguise, so that any name can wear them.
const MOUTHS = [
  ({ cloth }) => [shape("M30 58Q50 55 70 58Q68 74 50 88Q32 74 30 58Z", cloth),
    dots("M40 64h.01M50 63h.01M60 64h.01M45 71h.01M55 71h.01M50 79h.01", 2.4, PAPER)],
  ({ cloth }) => [shape("M30 58Q50 55 70 58Q68 74 50 88Q32 74 30 58Z", cloth),
    shape("M38 65Q50 70 62 65M43 73Q50 77 57 73", "none", { "stroke-width": 1.3 })],
  () => [shape(NOSE), shape("M31 57L40 63M69 57L60 63", "none", { "stroke-width": 0.8 }),
    shape("M50 63Q44 59 39 64Q35 66 33 61Q32 71 42 69Q48 68 50 65Q52 68 58 69Q68 71 67 61Q65 66 61 64Q56 59 50 63Z", INK, { "stroke-width": 1.3 })],
  () => [shape(NOSE), shape("M42 67Q52 71 59 64"), dots("M55 68L72 63", 1.8, "#8a6414"), dots("M72 63l5-3", 3.5, "#8a6414")],
  () => [shape(NOSE), shape("M41 65H59Q57 73 50 73T41 65Z", "#fffaf0"), dots("M53 67.5h.01", 3.4, "#c8921f")],
  () => [shape(NOSE), shape("M43 68Q50 65 57 68"), shape("M63 57L60 65M59.5 59.5L64 61.5", "none", { "stroke-width": 1.2 })],
];

const HAND = "M6 100L8 76H20L22 100Z";
const PALM = "M8 76Q5 70 5 58q2-3 3.5 0l1 6V54q2-3 4 0v9l1.5-8q2.5-2 3.5 1l-1 11l4-4q3 0 2 3Q21 72 20 76Z";

function chooser(name, face) {
  let state = face || 2166136261;
  for (const letter of face ? "" : fold(name)) state = Math.imul(state ^ letter.codePointAt(0), 16777619);
  return (choices) => {
    state = Math.imul(state ^ (state >>> 15), 2246822507) + 0x9e3779b9;
    return choices[(state >>> 9) % choices.length];
  };
}

const drawings = new WeakMap();

onFaces(() => {
  for (const svg of document.querySelectorAll("svg.portrait")) if (drawings.has(svg)) patch(svg, drawings.get(svg)());
});

/**
 * `mood` adds raised hands (escaped), bars (captured or forfeit) or a star (hunter).
 * `face` shows that portrait in place of the player's own.
 */
export function portrait(name, mood, face) {
  const draw = () => likeness(name, mood, face === undefined ? faceOf(name) : face);
  return h("svg.portrait", { viewBox: "0 0 100 100", "aria-hidden": true, hook: (svg) => drawings.set(svg, draw) }, draw());
}

function likeness(name, mood, face) {
  const paper = h("rect", { width: 100, height: 100, fill: PAPER });
  if (face === null) return paper;
  const pick = chooser(name, face);
  const [cloth, felt, coat, skin, hair] = [CLOTHS, FELTS, FELTS, face ? CHOSEN_SKINS : SKINS, HAIRS].map(pick);
  const [crown, band, brim] = pick(HATS);
  const arm = [shape(HAND, coat), shape(PALM, skin, { "stroke-width": 1.5 })];
  return [paper,
    h("circle", { cx: 50, cy: 54, r: 44, fill: cloth, opacity: 0.28 }),
    h("g", { stroke: INK, "stroke-width": 2, "stroke-linejoin": "round", "stroke-linecap": "round" },
      shape("M14 102Q16 83 38 79H62Q84 83 86 102Z", coat),
      shape(pick(HAIRDOS), hair),
      shape("M36 74H64L66 81L50 96L34 81Z", cloth),
      shape("M31 38H69V58Q68 78 50 79Q32 78 31 58Z", skin),
      shape("M32 40H68V46Q50 49 32 46Z", INK, { opacity: 0.18, stroke: "none" }),
      pick(EYES)(), pick(MOUTHS)({ cloth }),
      h("g", { transform: `rotate(${pick([-6, -3, 0, 3, 6])} 50 40)` },
        shape(crown, felt), shape(band, cloth), shape(brim, felt)),
      mood === "escaped" && [arm, h("g", { transform: "matrix(-1 0 0 1 100 0)" }, arm)],
      mood === "hunter" && shape("M73 78l3 6h7l-3.5 5.5L83 95h-7l-3 6-3-6h-7l3.5-5.5L63 84h7z", "#f0c24b", { "stroke-width": 1.5 }),
      (mood === "captured" || mood === "forfeit") && dots("M12 0V100M35 0V100M65 0V100M88 0V100M0 88H100", 3.5))];
}
