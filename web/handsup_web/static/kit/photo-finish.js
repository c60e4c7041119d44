// Shows a `handsup.Race` as it stands: the call in large type, and the photo finish that proves it.

import { icon, portrait } from "./art.js";
import { h } from "./dom.js";
import { names, raceStory } from "./finish/race-story.js";
import { replayOf } from "./finish/replay.js";
import { measure } from "./measure.js";

/**
 * One element that grows to fill a flex column, sized by its font-size.
 * @param {import("./finish/race-story.js").Race} race What `Race.view()` gave.
 * @param {{still?: boolean}} [options] `still` leaves out the motion.
 */
export function photoFinish(race, { still } = {}) {
  const story = raceStory(race);
  return h("div.race-finish", { class: { bare: !story } }, raceCall(race), story && replayOf(story, { still }));
}

/**
 * The call alone.
 * @param {import("./finish/race-story.js").Race} race
 */
export function raceCall(race) {
  const { mood, sign, words, why } = callOf(race);
  return h("div.race-call", { class: mood, role: "status", hook: measure },
    race.first ? portrait(race.first, "escaped") : icon(sign),
    h("div.race-words", h("b", { key: words, dir: "auto", style: { "--letters": words.length } }, words), why && h("p", why)));
}

/**
 * The sound, if any, for a change from one view of a race to the next. Either may be null.
 * @param {import("./finish/race-story.js").Race | null} race
 * @param {import("./finish/race-story.js").Race | null} previous
 */
export function raceSound(race, previous) {
  if (!race || race.closed) return null;
  const before = previous && previous.number === race.number ? previous : null;
  if (before && race.out.length > before.out.length) return "captured";
  if (race.first) return before && before.first === race.first ? null : "horn";
  if (race.false_starts.length > (before ? before.false_starts.length : 0)) return "forfeit";
  if (before && before.status === race.status) return null;
  if (race.status === "open") return !before || before.status === "held" ? "go" : null;
  return race.leaders.length ? "siren" : null;
}

/** @param {import("./finish/race-story.js").Race} race */
function callOf({ status, closed, players, first, leaders, unheard, out, false_starts: early }) {
  const notHeard = unheard.length ? `Not heard from: ${names(unheard)}.` : "";
  if (first) {
    const why = status === "given" ? "On the referee’s word" : out.length ? "Quickest of the rest" : "First to press";
    return { mood: "won", words: first, why };
  }
  if (closed) return { mood: "idle", sign: "cross", words: "Nobody", why: "" };
  if (status === "dead heat") return { mood: "doubt", sign: "camera", words: "Dead heat", why: `${names(leaders, "or")}? The referee decides.` };
  if (status === "unheard") return { mood: "doubt", sign: "warning", words: "Not proved", why: `${names(leaders, "or")}, so far. ${notHeard} The referee decides.` };
  const why = [early.length ? `False start: ${names(early)}.` : "", notHeard].join(" ").trim();
  if (early.length + out.length >= players.length) return { mood: "idle", sign: "cross", words: "Everyone is out", why };
  if (status === "held") return { mood: "idle", sign: "open", words: "Wait for it", why };
  return { mood: "live", sign: "pad", words: status === "open" ? "Go!" : "Checking…", why };
}
