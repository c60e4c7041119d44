// The referee's knowledge of the pads and phones, and the slaps that claim a seat.

import { get, pause, post } from "../kit/api.js";

const POLL_MS = 2000;

export class PadWatch {
  list = [];
  problems = [];
  /** The names that phones have taken. */
  taken = [];
  #claims = [];
  #asking = false;
  #listening = false;
  #changed;

  constructor(changed) {
    this.#changed = changed;
    setInterval(() => document.hidden || this.refresh(), POLL_MS);
  }

  async refresh() {
    const known = () => JSON.stringify([this.list, this.problems, this.taken]);
    if (this.#asking) return;
    this.#asking = true;
    const replies = await Promise.all([get("pads"), get("session")]).catch(() => null);
    this.#asking = false;
    if (!replies) return; // The stream's banner already says so.
    const before = known();
    [{ pads: this.list, problems: this.problems }, { taken: this.taken }] = replies;
    if (known() !== before) this.#changed();
    this.listen();
  }

  /** A seat keeps a pad that the hub has not met since it restarted. */
  find(id) {
    const advice = "It has not been seen since the hub started. Plug it in.";
    return this.list.find((pad) => pad.id === id) ?? { id, ready: false, caps: [], advice };
  }

  /**
   * claim() gives {ignore, take(id)} while it wants a slap. The newest claim is the one served.
   * Returns a function that withdraws it.
   */
  onSlap(claim) {
    this.#claims.push(claim);
    this.listen();
    return () => (this.#claims = this.#claims.filter((other) => other !== claim));
  }

  async listen() {
    if (this.#listening) return;
    this.#listening = true;
    const wanted = () => !document.hidden && this.#claims.at(-1)?.();
    try {
      while (wanted()) {
        // Nothing is ignored at the hub, since who wants the slap may change during the wait.
        const { id } = await post("pads/slap").catch(() => pause(POLL_MS).then(() => ({})));
        const claim = wanted();
        if (id && claim && !claim.ignore.includes(id)) claim.take(id);
      }
    } finally {
      this.#listening = false;
    }
  }
}
