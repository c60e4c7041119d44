// Finds the story in a round or a standoff heat: its lanes, and the moments worth a close look.

import { CLOSE_MS, gapOf } from "../../../kit/finish/shots.js";
import { duration } from "../../../kit/words.js";
import { entry, headStart } from "../readings.js";

const LEAD_IN_MS = 1500;

/** @returns {import("../../../kit/finish/replay.js").Story} */
export function storyOf(race) {
  const moments = (race.timeline || []).filter((moment) => moment.kind !== "face");
  const story = race.verdicts ? roundStory(race, moments) : heatStory(race, moments);
  return {
    ...story,
    key: `${story.start} ${race.number}`,
    legend: ["roll", "hands", "capture"],
    lanes: story.lanes.map((lane) => ({ ...lane, decidedMs: decidedMs(lane) })),
    span: spanOf(moments, story.shots),
  };
}

function decidedMs({ outcome, moments }) {
  if (outcome === "hunter") return -Infinity;
  if (outcome === "forfeit") return 0;
  return (moments.find((m) => m.counted && m.kind !== "roll" && m.kind !== "declare") || { ms: Infinity }).ms;
}

function roundStory(round, moments) {
  const { hunter, verdicts, panicked } = round;
  const laneOf = (player, outcome) => ({
    player,
    outcome,
    note: entry(round.handicaps, player) ? headStart(entry(round.handicaps, player)) : "",
    moments: moments.filter((m) => m.by === player || (m.target === player && m.counted)),
  });
  const declaration = moments.find((m) => m.kind === "declare" && m.by === hunter && m.ms === 0);
  const fugitives = Object.entries(verdicts);
  const margins = fugitives.filter(([, verdict]) => verdict.firm && verdict.between)
    .map(([player, verdict]) => marginShot(player, verdict, hunter, moments))
    .sort((a, b) => b.close - a.close || gapOf(a) - gapOf(b));
  const slip = moments.find((m) => m.by === panicked && m.ms < 0 && m.kind !== "hands");
  return {
    start: "Declared",
    lanes: [laneOf(hunter, "hunter"), ...fugitives.map(([player, verdict]) =>
      laneOf(player, verdict.firm ? verdict.outcome : "open"))],
    shots: margins.length ? margins : quickestShot(round, moments, declaration),
    remark: panicked && { player: panicked, words: ` panicked first${slip ? `, ${duration(slip.ms)} early` : ""}` },
  };
}

function marginShot(player, verdict, hunter, moments) {
  const pair = verdict.between.map((id) => moments.find((moment) => moment.id === id));
  const margin = duration(verdict.margin_ms);
  // The close-up shows the true stamps, so its headline says when a head start reversed them.
  const isReversed = verdict.handicap_ms && (pair[0].kind === "hands") !== (verdict.outcome === "escaped");
  const how = isReversed ? `by a head start of ${duration(verdict.handicap_ms)}` : `by ${margin}`;
  const headline = verdict.too_close && !isReversed ? `Too close to call: ${player} escapes` : {
    escaped: `${player} escaped ${how}`,
    captured: `${player} was caught ${how}`,
    forfeit: `${player} rolled ${margin} early`,
  }[verdict.outcome];
  const tease = verdict.outcome === "forfeit" ? `Did ${player} wait?` : `${player} or ${hunter}?`;
  return { pair, player, headline, tease, close: Boolean(isReversed) || verdict.too_close || verdict.margin_ms < CLOSE_MS };
}

/** With no margin to show, the quickest deed that decided anything. */
function quickestShot({ verdicts }, moments, declaration) {
  const stands = (player, outcome) =>
    verdicts[player] && verdicts[player].outcome === outcome && verdicts[player].firm && !verdicts[player].ruled;
  const deed = moments.find((m) => m.counted && m.ms >= 0 &&
    (m.kind === "hands" ? stands(m.by, "escaped") : stands(m.target, "captured")));
  if (!deed || !declaration) return [];
  const time = duration(deed.ms);
  const headline = deed.target ? `${deed.by} caught ${deed.target} in ${time}` : `${deed.by} got away in ${time}`;
  return [{ pair: [declaration, deed], player: deed.target || deed.by, headline, tease: "Who was quickest?", close: false }];
}

/** The call that decided a heat: a false start, the last two hands, or none if the table ruled. */
function heatShot(heat, moments) {
  const go = (by) => ({ id: -1, kind: "go", by, ms: 0, error_ms: 0, counted: true });
  const jump = moments.find((m) => heat.out.includes(m.by) && m.ms < 0 && !m.counted);
  if (jump && !heat.reason.startsWith("The table")) {
    const headline = `${jump.by} moved ${duration(jump.ms)} early`;
    return { pair: [jump, go(jump.by)], player: jump.by, headline, tease: `Did ${jump.by} wait?`, close: -jump.ms < CLOSE_MS };
  }
  // By time, since a name such as "7" does not keep its place among an object's keys.
  const raised = heat.contenders.map((player) => moments.find((m) => m.by === player && m.kind === "hands" && m.counted))
    .filter(Boolean).sort((a, b) => a.ms - b.ms);
  const [first, last] = raised.slice(-2);
  const wereAllEarly = !heat.out.length && heat.reason.startsWith("Everyone");
  if (raised.length < heat.contenders.length || wereAllEarly || heat.out.some((player) => player !== last.by)) return null;
  const gapMs = last.ms - first.ms;
  const isTie = !heat.out.length || gapMs <= first.error_ms + last.error_ms;
  const headline = isTie ? "Too close to call" : `${last.by} was last by ${duration(gapMs)}`;
  return { pair: [first, last], player: last.by, headline, tease: `${first.by} or ${last.by}?`, close: gapMs < CLOSE_MS };
}

function heatStory(heat, moments) {
  const shots = [heatShot(heat, moments)].filter(Boolean);
  const lanes = heat.contenders.map((player) => ({
    player,
    ...(heat.out.includes(player) ? { outcome: "captured", word: "Out" } : { outcome: "escaped", word: "Through" }),
    moments: moments.filter((moment) => moment.by === player),
  }));
  return { start: "Go", lanes, shots };
}

/** From just before the start to the last deed that mattered. Strays must not squash the race. */
function spanOf(moments, shots) {
  const firsts = new Map();
  for (const m of moments) {
    const deed = `${m.kind} ${m.target || m.by}`;
    if (m.counted && m.kind !== "roll" && !firsts.has(deed)) firsts.set(deed, m.ms);
  }
  const last = Math.max(500, ...firsts.values(), ...shots.map(({ pair }) => pair[1].ms));
  const first = Math.max(Math.min(0, moments.length ? moments[0].ms : 0), -Math.max(LEAD_IN_MS, last / 3));
  const room = (last - first) * 0.05;
  return [first - room, last + 1.6 * room];
}
