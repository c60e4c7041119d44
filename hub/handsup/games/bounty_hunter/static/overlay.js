// What the streamers' scoreboard says of a match.

/** @typedef {import("./view.js").View} View */

const PHASES = { dealing: "Dealing", discovery: "Who is the hunter?", capture: "Hands up!", review: "The verdicts" };
const OUTCOMES = { escaped: "Escaped", captured: "Captured", forfeit: "Forfeit" };

/** @param {View} view */
export function caption(view) {
  if (view.phase === "standoff") return "Standoff";
  return `${view.practice ? "Practice" : `Round ${view.round}`} · ${PHASES[view.phase]}`;
}

/**
 * @param {View} view
 * @param {string} name
 */
export function plate(view, name) {
  const score = view.scores[name];
  if (view.standoff.includes(name)) return { score, note: "Standoff", tone: "turn" };
  const round = view.rounds[view.rounds.length - 1];
  if (!round || round.scored) return { score };
  if (round.hunter === name) return { score, note: "Hunter", tone: "turn" };
  const verdict = round.verdicts[name];
  return verdict && verdict.firm ? { score, note: OUTCOMES[verdict.outcome], tone: verdict.outcome } : { score };
}
