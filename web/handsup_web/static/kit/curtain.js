// The referee's tablet, lent to one player so that they can see their own secrets. It borrows that
// player's seat until the match ends, so that no phone can take the seat and look too.

import { attempt, get, post } from "./api.js";
import { recall, remember } from "./memory.js";
import { clearToast, closeSheets, toast } from "./overlays.js";
import { fold } from "./words.js";

const MEMORY = "borrowed seats";
const among = (names, name) => names.some((each) => fold(each) === fold(name));

/** @type {{match: number, players: string[]}} A seat that this device held anyway is not here. */
let borrowed = recall(MEMORY, { match: 0, players: [] });
/** @type {Promise<unknown>} */
let errands = Promise.resolve();

/** One at a time, or a seat could be given back just after the next match has borrowed it. */
const inOrder = (errand) => (errands = errands.then(errand, errand));

function noteBorrowed(match, players) {
  borrowed = { match, players };
  remember(MEMORY, borrowed);
}

async function readSeats(ctx, pending = get("session")) {
  const { seats, taken } = await pending;
  ctx.session.seats = seats;
  ctx.pads.taken = taken;
}

async function giveBack(ctx) {
  if (!borrowed.players.length) return;
  await readSeats(ctx);
  // The referee can free any seat, so one that has since gone to a phone is left alone.
  for (const player of borrowed.players.filter((name) => among(ctx.session.seats, name))) {
    await readSeats(ctx, post("seats/release", { player }));
  }
  noteBorrowed(borrowed.match, []);
}

async function borrow(ctx, player) {
  const { match } = ctx.view;
  if (borrowed.match !== match) await giveBack(ctx);
  await readSeats(ctx);
  if (among(ctx.session.seats, player)) return true;
  noteBorrowed(match, [...borrowed.players, player]);
  await readSeats(ctx, post("seats", { player }));
  return true;
}

const isOnAnotherDevice = (ctx, player) => among(ctx.pads.taken, player) && !among(ctx.session.seats, player);

/** Whether this player has a seat page, on another device or on the host's own, and so needs no curtain. */
export const isElsewhere = (ctx, player) => isOnAnotherDevice(ctx, player) || fold(player) === fold(ctx.ownSeat || "");

/** The seats that this device holds for its own player. */
export const ownSeats = (session) => session.seats.filter((name) => !among(borrowed.players, name));

/** The match for which this tablet has borrowed seats, if it has any. */
export const borrowedFor = () => (borrowed.players.length ? borrowed.match : null);

export async function returnSeats(ctx) {
  if (ctx.local.curtain) lowerCurtain(ctx);
  await attempt(inOrder(() => giveBack(ctx)));
  ctx.redraw();
}

export async function raiseCurtain(ctx, player) {
  const { local } = ctx;
  if (await attempt(inOrder(() => borrow(ctx, player)))) local.curtain = { player, view: null, askedFor: null };
  ctx.redraw();
}

/** An open sheet or a refusal may name a secret, so they go too. */
export function lowerCurtain(ctx) {
  ctx.local.curtain = null;
  clearToast();
  closeSheets();
  queueMicrotask(ctx.redraw);
}

function show(ctx, curtain, view) {
  const isOlder = curtain.view && view.now_ms < curtain.view.now_ms;
  if (view.match !== ctx.view.match || isOlder) return;
  curtain.view = view;
  ctx.redraw();
}

/** Call from `react`. The curtain falls unless `mayStay(player)`, or if somebody else must be asked for consent here. */
export function tendCurtain(ctx, mayStay) {
  const { curtain } = ctx.local;
  if (!curtain) return;
  const request = ctx.view.undo_request;
  const asked = request && !request.declined_by ? request.waiting.flat() : [];
  const changesHands = asked.some((name) => name !== curtain.player && !isOnAnotherDevice(ctx, name));
  if (changesHands || !mayStay(curtain.player)) lowerCurtain(ctx);
}

/** Call from `render`. While the curtain is up it gives {player, view, query, act}, as that player's seat. */
export function behindCurtain(ctx) {
  // A tablet that has slept may have changed hands.
  if (ctx.local.curtain && ctx.fresh && !ctx.previous) lowerCurtain(ctx);
  const { curtain } = ctx.local;
  if (!curtain) return null;
  const { player } = curtain;
  const query = `?seat=${encodeURIComponent(player)}`;
  const isUp = () => ctx.local.curtain === curtain;
  if (curtain.askedFor !== ctx.view) {
    curtain.askedFor = ctx.view;
    get(`state${query}`).then((view) => show(ctx, curtain, view), () => isUp() && lowerCurtain(ctx));
  }
  const act = async (action) => {
    const view = await ctx.actAs(player, action, curtain.view);
    if (view) show(ctx, curtain, view);
    else if (!isUp()) toast(`${player}'s last tap did not count.`, "refusal"); // In place of the reason.
    return view;
  };
  return curtain.view && { player, view: curtain.view, query, act };
}
