// Line icons on a 24-unit square, in the colour of the text around them.

import { h } from "./dom.js";

const ring = (x, y, r) => `M${x - r} ${y}a${r} ${r} 0 1 0 ${2 * r} 0a${r} ${r} 0 1 0 ${-2 * r} 0`;
const SPEAKER = "M3 9.5h4l5-4.5v14l-5-4.5H3z";

const PATHS = {
  escaped: "M7 13V6M10.5 11V3.5M14 11V3M17.5 13V5.5M7 12v3l-3.5-3M3.5 12l4 7c2.5 3.5 10 3 10-3v-4",
  captured: "M4 3.5h16v17H4zM9.3 3.5v17M14.7 3.5v17M4 14h16",
  forfeit: `${ring(12, 12, 9)}M5.7 5.7l12.6 12.6`,
  open: "M6 3h12M6 21h12M7.5 3c0 7 9 11 9 18M16.5 3c0 7-9 11-9 18",
  hunter: "M12 2l3 5h5.7L18 12l2.7 5H15l-3 5-3-5H3.3L6 12 3.3 7H9z" + ring(12, 12, 1.6),
  target: `${ring(12, 12, 7)}M12 2v6M12 16v6M2 12h6M16 12h6`,
  die: "M7 4h10q3 0 3 3v10q0 3-3 3H7q-3 0-3-3V7q0-3 3-3M8.5 8.5h.01M12 12h.01M15.5 15.5h.01",
  cards: "M9 3h11v15H9zM5.5 6.5L3 7l3 14.5 7-1.2",
  pad: "M3 16h18v4H3zM6 16a6 6.5 0 0 1 12 0M12 3v2.5M5 5.5L6.5 7M19 5.5L17.5 7",
  phone: "M7 2.5h10v19H7zM11 18h2",
  tv: "M3 5h18v12H3zM8 21h8",
  people: `${ring(9, 8, 3.5)}M2.5 20c0-7 13-7 13 0M16 5c3.5 1 3.5 5 0 6M18.5 15q3 1.5 3 5`,
  trophy: "M7 3h10v6c0 7-10 7-10 0zM7 5H3q0 6 4.5 6M17 5h4q0 6-4.5 6M12 14.5V20M8 21h8",
  clock: `${ring(12, 12, 9)}M12 7v5l3.5 2`,
  camera: `M3 7h4l2-3h6l2 3h4v13H3z${ring(12, 13, 3.5)}`,
  book: "M12 6Q8 3 3 4.5V19q5-1.5 9 1.5 4-3 9-1.5V4.5Q16 3 12 6v14",
  eye: `M2 12q10-13 20 0-10 13-20 0${ring(12, 12, 2.5)}`,
  key: `${ring(7, 16, 4)}M10 13l10-10M16.5 6.5l3 3`,
  sliders: "M4 7h16M4 17h16M9 4v6M15 14v6",
  power: "M12 3v8M7 6a8 8 0 1 0 10 0",
  print: "M7 8V3h10v5M7 17H3V8h18v9h-4M7 13h10v8H7z",
  download: "M12 3v12M7 10l5 5 5-5M4 20h16",
  undo: "M8 4L3 9l5 5M3 9h11.5a5.5 5.5 0 0 1 0 11H10",
  redo: "M20 4v5h-5M20 9a8.5 8.5 0 1 0 .3 5",
  play: "M7 4l13 8-13 8z",
  check: "M4 13l5 5L20 6",
  cross: "M5 5l14 14M19 5L5 19",
  plus: "M12 4v16M4 12h16",
  minus: "M4 12h16",
  up: "M5 15l7-7 7 7",
  down: "M5 9l7 7 7-7",
  left: "M15 5l-7 7 7 7",
  right: "M9 5l7 7-7 7",
  menu: "M4 6h16M4 12h16M4 18h16",
  expand: "M4 9V4h5M15 4h5v5M20 15v5h-5M9 20H4v-5",
  warning: "M12 3l10 18H2zM12 10v4.5M12 17.7h.01",
  info: `${ring(12, 12, 9)}M12 11v6M12 7.5h.01`,
  sound: `${SPEAKER}M15.5 9q2.5 3 0 6M18.5 6q5 6 0 12`,
  muted: `${SPEAKER}M16 9.5l5 5M21 9.5l-5 5`,
};

/** Decoration: say what it means in text beside it, or in the button's aria-label. */
export function icon(name) {
  return h("svg.icon", { viewBox: "0 0 24 24", "aria-hidden": true }, h("path", { d: PATHS[name] }));
}
