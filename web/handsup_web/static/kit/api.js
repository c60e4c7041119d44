// The hub's HTTP API, over Wi-Fi that drops things.

import { toast } from "./overlays.js";

const RETRY_MS = [250, 750, 1500];
const PATIENCE_MS = 8000;

export class Refusal extends Error {
  /** `status` is 0 when the hub could not be reached. */
  constructor(message, status) {
    super(message);
    this.status = status;
  }
}

export const pause = (ms) => new Promise((resolve) => setTimeout(resolve, ms));

/** Resolves to the reply's JSON, or throws a Refusal. A path with no leading slash is in the API. */
export async function request(method, path, body, headers = {}) {
  const url = path.startsWith("/") ? path : `/api/v1/${path}`;
  if (body !== undefined) headers = { "Content-Type": "application/json", ...headers };
  if (method !== "GET") headers = { "Idempotency-Key": freshKey(), ...headers };
  for (const wait of [...RETRY_MS, null]) {
    const limit = new AbortController();
    const timer = setTimeout(() => limit.abort(), PATIENCE_MS);
    try {
      const sent = { method, headers, body: JSON.stringify(body), signal: limit.signal };
      const response = await fetch(url, sent);
      const reply = await response.json();
      if (response.ok) return reply;
      throw new Refusal(reply.error, response.status);
    } catch (error) {
      if (error instanceof Refusal) throw error;
    } finally {
      clearTimeout(timer);
    }
    if (wait) await pause(wait);
  }
  throw new Refusal("The hub did not answer. Check the Wi-Fi, then try again.", 0);
}

export const get = (path) => request("GET", path);
export const post = (path, body = {}, headers = {}) => request("POST", path, body, headers);

/** Resolves to the reply, or shows the refusal as a toast and resolves to null. */
export async function attempt(pending) {
  try {
    return await pending;
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    toast(error.message, "refusal");
    return null;
  }
}

/**
 * Makes act(action, revision), which sends taps in order, each on condition that the match is
 * still as it looked when tapped. Moves of our own, made since, do not count against that.
 */
export function inTurn(path) {
  const ownMoves = new Map();
  const waiting = new Map();
  let last = Promise.resolve();
  const send = async (action, revision) => {
    while (ownMoves.has(revision)) revision = ownMoves.get(revision);
    const reply = await attempt(post(path, action, { "If-Match": `"${revision}"` }));
    if (reply && reply.revision !== revision) ownMoves.set(revision, reply.revision);
    return reply;
  };
  return (action, revision) => {
    // A second tap on a button that has not answered yet is impatience, not a second move.
    const tap = JSON.stringify([action, revision]);
    if (!waiting.has(tap)) {
      last = last.then(() => send(action, revision)).finally(() => waiting.delete(tap));
      waiting.set(tap, last);
    }
    return waiting.get(tap);
  };
}

// crypto.randomUUID exists only on secure origins, and a hub at home is not one.
function freshKey() {
  return [...crypto.getRandomValues(new Uint32Array(4))].map((n) => n.toString(36)).join("-");
}
