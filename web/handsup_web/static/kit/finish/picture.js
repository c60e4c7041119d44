// Draws one frame of a photo finish: the whole race on paper, and a close-up on film.

import { die, icon, portrait, stamp } from "../art.js";
import { h } from "../dom.js";
import { fittedName } from "../names.js";
import { duration } from "../words.js";
import { gapOf } from "./shots.js";

const MOST_ROLLS = 60;
const ICONS = { declare: "hunter", hands: "escaped", capture: "target", go: "play", press: "pad" };
const DEEDS = { declare: "Declares", hands: "Hands up", capture: "Capture", roll: "Rolls", go: "Go", press: "Press" };
const WORDS = { escaped: "Escaped", captured: "Captured", forfeit: "Forfeit", open: "Undecided", hunter: "Hunter" };

/**
 * @param {import("./replay.js").Story} story
 * @param {import("./reel.js").Frame} frame
 */
export function picture(story, frame) {
  return [wholeRace(story, frame), frame.shot && closeUp(story, frame)];
}

/** Turns times into places along a track that shows `[from, to]`. */
function ruler(span) {
  const [from, to] = span;
  const part = (ms) => Math.min(1, Math.max(0, (ms - from) / (to - from)));
  const percent = (share) => `${(share * 100).toFixed(3)}%`;
  return {
    has: (ms) => ms >= from && ms <= to,
    place: (ms) => ({ left: percent(part(ms)) }),
    across: (a, b) => ({ left: percent(part(a)), width: percent(part(b) - part(a)) }),
  };
}

function ticks(span, most) {
  const [from, to] = span;
  const least = (to - from) / most;
  const unit = 10 ** Math.floor(Math.log10(least));
  const step = unit * ([1, 2, 5].find((factor) => factor * unit >= least) || 10);
  const first = Math.ceil(from / step);
  return Array.from({ length: Math.floor(to / step) - first + 1 }, (_, n) => (first + n) * step);
}

const signed = (text, ms) => (ms < 0 ? `−${text}` : text);
const seconds = (ms) => signed(`${Number((Math.abs(ms) / 1000).toFixed(2))} s`, ms);

function wholeRace(story, frame) {
  const { shot, raceMs, window } = frame;
  const scale = ruler(story.span);
  const { remark } = story;
  const label = story.lanes.map((lane) => `${lane.player}: ${lane.word || lane.outcome}`).join(". ");
  return h("div.whole.paper",
    h("div.lanes", { role: "img", "aria-label": `Timeline. ${label}.`, style: { "--lanes": story.lanes.length } },
      h("div.backdrop",
        h("span.too-soon", { style: scale.across(-Infinity, 0) }),
        ticks(story.span, 5).map((ms, n) => h("span.tick", { class: { zero: !ms, odd: n % 2 }, style: scale.place(ms) },
          h("span", ms ? seconds(ms) : story.start))),
        shot && shot.close && raceMs === Infinity && h("span.lens", { style: scale.across(window[0], window[1]) }),
        scale.has(raceMs) && h("span.playhead", { style: scale.place(raceMs) })),
      story.lanes.map((lane) => wholeLane(lane, story, scale, raceMs))),
    h("div.key",
      remark ? h("b.remark", icon("warning"), h("span", h("bdi", remark.player), remark.words)) : h("span.grow"),
      story.legend.map((kind) => h("span.entry", badge(kind), DEEDS[kind])),
      h("span.entry", h("span.error-bar"), "Error bar")));
}

function wholeLane(lane, story, scale, raceMs) {
  const deeds = lane.moments.filter((moment) => moment.kind !== "roll");
  const rolls = lane.moments.filter((moment) => moment.kind === "roll");
  const pair = (story.shots.find((shot) => shot.player === lane.player && shot.close && !shot.tied) || {}).pair || [];
  const decided = raceMs >= Math.min(lane.decidedMs, story.span[1]);
  // A chattering sensor can report a thousand rolls, which nobody could tell apart.
  const every = Math.ceil(rolls.length / MOST_ROLLS);
  const shown = [...rolls.filter((_, n) => n % every === 0), ...deeds.slice(0, MOST_ROLLS)];
  return h("div.lane", { key: lane.player, class: lane.outcome },
    who(story, lane, decided),
    h("div.track", shown.filter((moment) => moment.ms <= raceMs).map((moment) =>
      mark(moment, scale, moment.kind !== "roll" && ["earlier", "later"][pair.indexOf(moment)]))),
    h("div.outcome", decided && stamp(lane.outcome, h("span.word", lane.word || WORDS[lane.outcome]))));
}

const namesIn = (story) => story.lanes.map((lane) => lane.player);

function who(story, { player, outcome, note }, decided) {
  return h("div.who", portrait(player, decided ? outcome : null),
    h("div.grow", fittedName(player, namesIn(story)), note && h("small", note)));
}

function mark(moment, scale, side, ...label) {
  const { id, kind, ms, error_ms: error, face, counted } = moment;
  const stray = !scale.has(ms);
  const classes = [kind, side, !counted && "void", stray && "stray", ms < 0 && "early"];
  return h("span.mark", { key: id, class: classes, title: moment.why || null },
    h("span.error-bar", { style: scale.across(ms - error, ms + error) }),
    h("span.pin", { style: scale.place(ms) },
      h("span.flag", badge(kind, face), label)));
}

/** A roll whose face nobody sensed is a blank die. */
function badge(kind, face) {
  return h("span.badge", { class: kind }, kind === "roll" ? face && die(face) : icon(ICONS[kind]));
}

function closeUp(story, frame) {
  const { shot, shotMs, window, told, slower } = frame;
  const scale = ruler(window);
  const [first, second] = shot.pair;
  const narrow = gapOf(shot) < (window[1] - window[0]) / 4;
  const words = told ? shot.headline : shot.tease;
  const doubt = first.error_ms + second.error_ms;
  const lane = (moment, side) => h("div.lane", { key: side },
    who(story, story.lanes.find(({ player }) => player === moment.by), told),
    h("div.track", moment.ms <= shotMs && mark(moment, scale, shot.tied ? "earlier" : side,
      h("span.deed", h("b", DEEDS[moment.kind]), moment.error_ms > 0 && h("small", `±${duration(moment.error_ms)}`)))));
  return h("div.close-up",
    h("p.headline", { class: { told }, style: { "--letters": words.length } }, h("span", words)),
    h("div.lanes", { "aria-hidden": true },
      h("div.backdrop",
        ticks(window, 24).map((ms) => h("span.tick", { style: scale.place(ms) })),
        shotMs > first.ms && h("span.gap", { class: { narrow }, style: scale.across(first.ms, Math.min(second.ms, shotMs)) },
          h("b", duration(Math.min(gapOf(shot), shotMs - first.ms)), told && doubt > 0 && h("small", ` ±${duration(doubt)}`))),
        scale.has(shotMs) && h("span.playhead", { style: scale.place(shotMs) }),
        slower >= 1.5 && h("span.speed", `${Math.round(slower)}× slower`)),
      lane(first, "earlier"), lane(second, "later")));
}
