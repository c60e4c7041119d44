// A sensor's last few seconds, newest at the right.

import { h } from "../kit/dom.js";

const WIDTH = 1000;
const HEIGHT = 300;
const FULL_SCALE = 4096;
const FAINTEST = 4;
const MOST_G = 4;

// A tray is drawn by ratio, since a neighbour's roll is a tenth of its own.
const trayHeight = (level) => Math.log(Math.max(level, FAINTEST) / FAINTEST) / Math.log(FULL_SCALE / FAINTEST);
const dieHeight = (g) => 0.5 + Math.max(-MOST_G, Math.min(g, MOST_G)) / (2 * MOST_G);

export function chart(signal, notice) {
  const live = !notice && signal?.points.length > 0;
  return h("div.sensor-chart", live ? drawing(signal) : h("p", notice || ""));
}

function drawing({ kind, points, rolls, tuning, window_ms }) {
  const across = (ms) => 1 - (points.at(-1)[0] - ms) / window_ms;
  const down = (value) => Math.round(HEIGHT * (1 - (kind === "tray" ? trayHeight : dieHeight)(value)));
  const line = (name, column) => h(`polyline.${name}`, {
    points: points.map((point) => `${Math.round(WIDTH * across(point[0]))},${down(point[column])}`).join(" "),
  });
  const rule = (name, value) => h(`line.${name}`, { x1: 0, x2: WIDTH, y1: down(value), y2: down(value) });
  const lines = kind === "tray"
    ? [tuning?.length > 0 && rule("least", tuning[0]), line("x", 1)]
    : [rule("zero", 0), line("x", 1), line("y", 2), line("z", 3)];
  const mark = ({ at_ms, level }) => h("span.sensor-roll", { style: { left: `${100 * across(at_ms)}%` } },
    kind === "tray" && level < tuning?.[0] ? "Too faint" : "Roll");
  return [
    h("svg", { viewBox: `0 0 ${WIDTH} ${HEIGHT}`, preserveAspectRatio: "none", role: "img", "aria-label": "Live signal" }, lines),
    rolls.map(mark),
  ];
}
