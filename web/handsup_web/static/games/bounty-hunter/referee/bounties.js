// The bounties tapped in so far. They reach the hub together, when the round is scored.

import { entry, hubDeals, openRound } from "./table.js";

/** They outlast the scoring, so that an undo brings them back. */
function picks({ local, view }) {
  if (local.picks?.round !== view.round) local.picks = { round: view.round, dollars: new Map() };
  return local.picks.dollars;
}

export function bountyOf(ctx, player) {
  return hubDeals(ctx.view) ? entry(ctx.view.bounties ?? {}, player) : picks(ctx).get(player);
}

export function setBounty(ctx, player, dollars) {
  picks(ctx).set(player, dollars);
  ctx.redraw();
}

/** Whether the deck's cards of this value are all with other fugitives. */
export function isSpent(ctx, player, dollars) {
  const others = Object.keys(openRound(ctx.view).verdicts).filter((other) => other !== player);
  const held = others.filter((other) => bountyOf(ctx, other) === dollars);
  return held.length >= ctx.view.deck.filter((card) => card === dollars).length;
}

/** What each player would take from the round as it stands. */
export function pointsFor(ctx, player) {
  const { hunter, verdicts } = openRound(ctx.view);
  const takerOf = (fugitive) =>
    ({ escaped: fugitive, captured: hunter, forfeit: hunter })[verdicts[fugitive].outcome];
  return Object.keys(verdicts)
    .filter((fugitive) => takerOf(fugitive) === player)
    .reduce((points, fugitive) => points + (bountyOf(ctx, fugitive) ?? 0) / 1000, 0);
}
