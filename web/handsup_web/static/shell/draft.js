// A match that is being set up. Its people, their seats and their pads are the hub's lobby. The
// game, its house rules and the computer's seats are this tab's own.

import { attempt, get, post } from "../kit/api.js";
import { recall, remember } from "../kit/memory.js";
import { loadModule } from "../kit/site.js";
import { count, fold, isComputer } from "../kit/words.js";
import { waitingMatches } from "../night/hosting.js";
import { findGuest, lobby, seated, settled, tell } from "./lobby/state.js";
import { hasButton, isPhone } from "./pad-sheets.js";

const KEPT = "set-up";

/** What this tab was setting up beside this match when it was reloaded, if anything. */
export function keptDraft(view) {
  const kept = recall(KEPT, null, "sessionStorage");
  return kept && kept.match === (view.match ?? 0) ? kept : null;
}

export async function newDraft(view, pads) {
  const [{ games }, house, waiting] = await Promise.all([get("games"), get("house"), waitingMatches(), pads.refresh(), tell("lobby/open")]);
  await Promise.all(games.map(async (game) => {
    game.page = (await loadModule(`games/${game.game}/options`)) ?? {};
    const remembered = house.rules[game.game] ?? {};
    game.chosen = { ...game.options, ...(game.page.offer?.(remembered) ?? remembered) };
  }));
  return new Draft(view, pads, games, house.regulars, waiting);
}

/** The match on the table once more, by its own rules. */
export async function playAgain(view) {
  const page = await loadModule(`games/${view.game}/options`);
  return attempt(post("matches/again", { options: page?.again?.(view) ?? {}, lobby: true }, { "If-Match": `"${view.revision}"` }));
}

const computersIn = (players) => players.map((name, place) => [name, place]).filter(([name]) => isComputer(name));

class Draft {
  /** Players who said that they have no pad. */
  skipped = new Set();

  constructor(view, pads, games, regulars, waiting) {
    Object.assign(this, { pads, games, regulars, waiting });
    this.game = games.find((game) => game.game === view.game) ?? games[0];
    this.computers = computersIn(view.players ?? []);
    this.match = view.match ?? 0;
    const kept = keptDraft(view);
    if (!kept) return;
    this.game = games.find(({ game }) => game === kept.game) ?? this.game;
    if (this.game.game === kept.game) this.game.chosen = kept.chosen;
    Object.assign(this, { computers: kept.computers ?? [], skipped: new Set(kept.skipped) });
  }

  async reread() {
    const read = await attempt(Promise.all([get("house"), waitingMatches()]));
    if (read) [{ regulars: this.regulars }, this.waiting] = read;
  }

  keep() {
    const { match, computers, skipped, game: { game, chosen } } = this;
    remember(KEPT, { match, game, chosen, computers, skipped: [...skipped] }, "sessionStorage");
  }

  get players() {
    const players = seated().map((guest) => guest.player);
    for (const [name, place] of this.computers) players.splice(place, 0, name);
    return players;
  }

  /** Those who are watching, as far as this game has seats for them. */
  get watchers() {
    const room = Math.max(0, this.game.seats[1] - this.players.length);
    return lobby.guests.filter((guest) => !guest.playing).map((guest) => guest.player).slice(0, room);
  }

  get seating() {
    return new Map(seated().map((guest) => [guest.player, guest.pads]));
  }

  discard() {
    remember(KEPT, null, "sessionStorage");
  }

  has(name) {
    return this.players.some((player) => fold(player) === fold(name));
  }

  onPhone(name) {
    return Boolean(findGuest(name)?.phone);
  }

  get mostSeats() {
    return Math.max(...this.games.map((game) => game.seats[1]));
  }

  add(player) {
    const known = findGuest(player);
    tell("lobby/add", { player }, (guests) =>
      [...guests.filter((guest) => guest !== known), { player, pads: [], ...known, playing: true }]);
  }

  remove(name) {
    const known = findGuest(name);
    this.computers = computersIn(this.players.filter((player) => fold(player) !== fold(name)));
    if (!known) return;
    tell("lobby/remove", { player: name }, (guests) =>
      [...guests.filter((guest) => guest !== known), ...(known.phone ? [{ ...known, playing: false, pads: [] }] : [])]);
  }

  /** Exactly these players, in this order. */
  seat(players) {
    const people = players.filter((player) => !isComputer(player));
    for (const player of this.players) if (!players.includes(player)) this.remove(player);
    for (const player of people) if (!this.has(player)) this.add(player);
    this.computers = computersIn(players);
    if (seated().every((guest, place) => guest.player === people[place])) return;
    tell("lobby/order", { players: people }, (guests) => [...people.map(findGuest), ...guests.filter((guest) => !guest.playing)]);
  }

  /** At the host's word, so the options that would seat them again go too. */
  dismiss(player) {
    this.remove(player);
    this.game.chosen = { ...this.game.chosen, ...this.game.page.without?.(player) };
  }

  /** The computer's seats belong to the game that it was playing. */
  choose(game) {
    if (game !== this.game) this.players.filter(isComputer).forEach((player) => this.remove(player));
    this.game = game;
  }

  move(player, place) {
    const players = this.players.filter((other) => other !== player);
    players.splice(place, 0, player);
    this.seat(players);
  }

  moveUp(player) {
    this.move(player, (this.players.indexOf(player) || this.players.length) - 1);
  }

  padsOf(player) {
    return (this.seating.get(player) ?? []).map((id) => this.pads.find(id));
  }

  give(player, ids) {
    tell("lobby/pads", { player, pads: ids }, (guests) => guests.map((guest) =>
      ({ ...guest, pads: guest.player === player ? ids : guest.pads.filter((id) => !ids.includes(id)) })));
  }

  get usesPads() {
    return this.game.page.usesPads !== false;
  }

  get sparePads() {
    const used = [...this.seating.values()].flat();
    return this.pads.list.filter((pad) =>
      pad.ready && hasButton(pad) && !isPhone(pad) && !used.includes(pad.id));
  }

  /** The player whose slap is awaited. Guests who scanned in claim a pad from their own phones. */
  get claimant() {
    if (!this.usesPads || !this.sparePads.length || lobby.claim || lobby.in_turn) return undefined;
    const bare = seated().filter((guest) => !(guest.scanned && guest.phone)).map((guest) => guest.player)
      .filter((player) => !this.skipped.has(player) && !this.padsOf(player).some(hasButton));
    return bare.find((player) => !this.onPhone(player)) ?? bare[0];
  }

  /** What a game's options.js is given. */
  form(changed) {
    return {
      players: this.players,
      pads: Object.fromEntries(this.players.map((player) => [player, this.padsOf(player)])),
      phones: this.players.filter((player) => this.onPhone(player)),
      defaults: this.game.options,
      mostSeats: this.game.seats[1],
      seat: (players) => {
        this.seat(players);
        changed();
      },
      set: (options) => {
        this.game.chosen = { ...this.game.chosen, ...options };
        changed();
      },
    };
  }

  get problem() {
    const { title, seats: [fewest, most], page, chosen } = this.game;
    const taken = this.players.length;
    if (taken > most) return `${title} seats ${most}. Take ${count(taken - most, "player")} off.`;
    const own = page.problem?.(chosen, this.form());
    return own || (taken < fewest ? `Add ${count(fewest - taken, "more player")}.` : null);
  }

  /** Resolves to the new view, or to null if the hub refused. */
  async start(revision, extra = {}) {
    await settled();
    const { page, chosen } = this.game;
    const more = await page.starting?.(chosen, this.form());
    const house = this.#header(chosen);
    const started = await this.#post({ ...chosen, ...more, ...extra }, revision);
    if (started) await attempt(post("house", house));
    return started;
  }

  #header(options) {
    const changed = Object.entries(options).filter(([name, value]) =>
      JSON.stringify(value) !== JSON.stringify(this.game.options[name]));
    return { game: this.game.game, players: this.players, options: Object.fromEntries(changed) };
  }

  #post(options, revision = "0.0") {
    const match = { ...this.#header(options), pads: Object.fromEntries([...this.seating].filter(([, ids]) => ids.length)), keep: true };
    return attempt(post("matches", match, { "If-Match": `"${revision}"` }));
  }
}
