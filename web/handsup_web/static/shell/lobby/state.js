// The hub's lobby, as this page last heard it, with the changes that it has sent since.

import { attempt, post, sendOnce } from "../../kit/api.js";
import { learnFaces } from "../../kit/faces.js";
import { fold } from "../../kit/words.js";

/**
 * @typedef {object} Guest
 * @property {string} player
 * @property {boolean} playing
 * @property {string[]} pads
 * @property {boolean} [phone]
 * @property {boolean} [scanned]
 * @property {boolean} [placed]
 * @property {{matches: number, wins: number} | null} [record]
 *
 * @typedef {object} Lobby
 * @property {boolean} open
 * @property {number | null} [past_recap] The night whose recap has given way to new guests.
 * @property {Guest[]} guests
 * @property {number} most_seats
 * @property {boolean} in_turn
 * @property {number} spare_pads
 * @property {{player: string, pad: string | null, clash: boolean} | null} claim
 * @property {string[]} waiting
 * @property {string[]} regulars
 * @property {{name: string, password: string} | null} wifi
 */

const BRISK_MS = 350;
const CALM_MS = 800;
const PATIENCE_MS = 4000;

/** @type {Lobby} */
export let lobby = {
  open: false, guests: [], most_seats: 0, in_turn: false, spare_pads: 0, claim: null, waiting: [], regulars: [], wifi: null,
};

/** @type {Set<{changed: () => void, isWanted: () => boolean}>} */
const watchers = new Set();
/** @type {Promise<unknown>} */
let queue = Promise.resolve();
let sent = 0;
let unanswered = 0;
let isPolling = false;

export const seated = () => lobby.guests.filter((guest) => guest.playing);
export const findGuest = (name) => lobby.guests.find((guest) => fold(guest.player) === fold(name));
export const isWon = (view) => Boolean(view.winners && view.winners.length);
export const isBetweenMatches = (view) => !view.game || isWon(view);

/** Resolves once every change has been answered. */
export const settled = () => queue;

function adopt(next) {
  const isNew = JSON.stringify(next) !== JSON.stringify(lobby);
  lobby = next;
  if (isNew) watchers.forEach(({ changed }) => changed());
}

function hear(reply) {
  learnFaces(reply.portraits);
  adopt(reply);
}

export async function readLobby() {
  const before = sent;
  const wasQuiet = !unanswered;
  // The stream's banner says when the hub is out of reach.
  const reply = await sendOnce("GET", "lobby", undefined, {}, PATIENCE_MS).catch(() => null);
  if (reply && wasQuiet && before === sent) hear(reply);
}

/**
 * Sends a change, after any earlier ones. Resolves to whether the hub took it; a refusal is shown.
 * @param {string} path
 * @param {object} [body]
 * @param {(guests: Guest[]) => Guest[]} [guess] What to show until the hub answers.
 */
export function tell(path, body = {}, guess) {
  sent += 1;
  unanswered += 1;
  if (guess) lobby = { ...lobby, guests: guess(lobby.guests) };
  const answered = queue.then(async () => {
    const reply = await attempt(post(path, body)).finally(() => (unanswered -= 1));
    if (!unanswered) await (reply ? hear(reply) : readLobby());
    return Boolean(reply);
  });
  queue = answered.catch(() => {});
  return answered;
}

async function poll() {
  isPolling = watchers.size > 0;
  if (!isPolling) return;
  try {
    if (![...watchers].some(({ isWanted }) => isWanted())) lobby = { ...lobby, open: false };
    else if (!document.hidden) await readLobby();
  } finally {
    setTimeout(poll, lobby.in_turn || lobby.claim ? BRISK_MS : CALM_MS);
  }
}

/**
 * Keeps `lobby` up to date while isWanted() holds. Returns a function that stops it.
 * @param {() => void} changed
 */
export function watchLobby(changed, isWanted = () => true) {
  const watcher = { changed, isWanted };
  watchers.add(watcher);
  if (!isPolling) poll();
  return () => void watchers.delete(watcher);
}

/** Whether the lobby, and not the match on the table, belongs on a screen. */
export const isLobbyOpen = (view) => !view.game || (isWon(view) && lobby.open);

export const isRecapUp = (view) => Boolean(view && view.recap) && lobby.past_recap !== view.recap;
