// The referee's knowledge of the pads and phones, and the slaps that claim a seat.

import { get, pause } from "../kit/api.js";

const POLL_MS = 2000;
const SLAP_PATIENCE_MS = 8000;
const MOST_IGNORED = 64;

export class PadWatch {
  list = [];
  /** The seated pads that the hub has not met since it restarted. */
  unmet = [];
  problems = [];
  /** The names that phones have taken. */
  taken = [];
  /** True stops the polling, on a phone whose pad needs the browser's few connections. */
  mayRest = () => false;
  #claims = [];
  #asking = false;
  #wait;
  #changed;

  constructor(changed) {
    this.#changed = changed;
    setInterval(() => document.hidden || this.mayRest() || this.refresh(), POLL_MS);
  }

  refresh() {
    this.#asking = this.#asking || this.#ask().finally(() => (this.#asking = false));
    return this.#asking;
  }

  async #ask() {
    const known = () => JSON.stringify([this.list, this.unmet, this.problems, this.taken]);
    const replies = await Promise.all([get("pads"), get("session")]).catch(() => null);
    if (!replies) return; // The stream's banner already says so.
    const before = known();
    [{ pads: this.list, unmet: this.unmet, problems: this.problems }, { taken: this.taken }] = replies;
    if (known() !== before) this.#changed();
    this.listen();
  }

  /** A seat keeps a pad that the hub has not met since it restarted. */
  find(id) {
    const advice = "It has not been seen since the hub started. Plug it in.";
    return [...this.list, ...this.unmet].find((pad) => pad.id === id) ?? { id, ready: false, caps: [], advice };
  }

  /**
   * claim() gives {ignore, take(id)} while it wants a slap. The newest claim is the one served.
   * Returns a function that withdraws it.
   */
  onSlap(claim) {
    this.#claims.push(claim);
    this.listen();
    return () => {
      this.#claims = this.#claims.filter((other) => other !== claim);
      this.listen();
    };
  }

  /** Call after anything that may change which slap is wanted. */
  async listen() {
    const claim = () => !document.hidden && this.#claims.at(-1)?.();
    const body = claim() ? JSON.stringify({ ignore: claim().ignore.slice(0, MOST_IGNORED) }) : undefined;
    if (body === this.#wait?.body) return;
    this.#wait?.limit.abort();
    const wait = (this.#wait = body && { body, limit: new AbortController() });
    if (!wait) return;
    const { id } = await slap(wait);
    if (this.#wait !== wait) return;
    this.#wait = undefined;
    if (id && claim() && !claim().ignore.includes(id)) claim().take(id);
    this.listen();
  }
}

async function slap({ body, limit }) {
  const timer = setTimeout(() => limit.abort(), SLAP_PATIENCE_MS);
  const sent = { method: "POST", headers: { "Content-Type": "application/json" }, body, signal: limit.signal };
  const reply = await fetch("/api/v1/pads/slap", sent).then((response) => response.json()).catch(() => ({}));
  clearTimeout(timer);
  if (!("id" in reply)) await pause(POLL_MS);
  return reply;
}
