// Set-up, on one screen: the game, the names, the seats with their pads, and the house rules.

import { attempt, post } from "../kit/api.js";
import { icon, portrait } from "../kit/art.js";
import { h } from "../kit/dom.js";
import { fittedName, shortName } from "../kit/names.js";
import { sheet, toast } from "../kit/overlays.js";
import { play } from "../kit/sound.js";
import { fold, isComputer, list, nameProblem, tidyName } from "../kit/words.js";
import { openWaiting, resume } from "../night/hosting.js";
import { sensorSummary } from "../sensors/check.js";
import { codes } from "./lobby/codes.js";
import { grip } from "./lobby/dragging.js";
import { findGuest, isBetweenMatches, lobby, readLobby, tell, watchLobby } from "./lobby/state.js";
import { openChooser, padIcon, padName } from "./pad-sheets.js";

const NAME_LETTERS = 12;

/** Returns {render, close}. done() is called when the user has started a match or gone back. */
export function openSetUp(draft, ctx, done) {
  const { pads } = draft;
  // Names stay in the order they were first offered, so none moves when a phone joins.
  const offered = new Map();
  let starting = false;

  const change = (edit) => (...values) => {
    edit(...values);
    ctx.redraw();
    pads.listen();
  };

  let onRecord = lobby.regulars;
  const stopWatching = watchLobby(change(() => {
    // Someone has been renamed or deleted on another screen.
    if (onRecord.some((name) => !lobby.regulars.includes(name))) draft.reread().then(ctx.redraw);
    onRecord = lobby.regulars;
  }));
  const stopListening = pads.onSlap(() => draft.claimant && {
    ignore: pads.list.filter((pad) => !draft.sparePads.includes(pad)).map((pad) => pad.id),
    take: change((id) => {
      const player = draft.claimant;
      draft.give(player, [...(draft.seating.get(player) ?? []), id]);
      play("coin");
    }),
  });

  function add(name) {
    const isFull = draft.players.length >= draft.mostSeats;
    const problem = nameProblem(name, draft.players) ?? (isFull && `Every seat is taken. A table seats ${draft.mostSeats}.`);
    if (problem) toast(problem, "refusal");
    else draft.add(tidyName(name));
    return !problem;
  }

  async function start(extra) {
    starting = true;
    ctx.redraw();
    const started = await draft.start(ctx.view.revision, extra);
    starting = false;
    if (started) done(started.match);
    else ctx.redraw();
  }

  function games() {
    return h("div.games", { role: "group", "aria-label": "Game" }, draft.games.map((game) =>
      h("button", { "aria-pressed": game === draft.game, onclick: change(() => draft.choose(game)) },
        h("span.title", game.title), h("small", game.blurb))));
  }

  function names() {
    const onPhones = lobby.guests.filter((guest) => guest.phone).map((guest) => guest.player);
    const known = [...draft.regulars.filter((regular) => !isComputer(regular)), ...onPhones];
    for (const key of offered.keys()) if (!known.map(fold).includes(key)) offered.delete(key);
    for (const name of known) {
      if (!offered.has(fold(name))) offered.set(fold(name), name);
    }
    const submit = change((event) => {
      event.preventDefault();
      const box = event.target.elements.player;
      if (box.value && add(box.value)) box.value = "";
      box.focus();
    });
    return h("section.panel.names", h("h2", h("span.step", 1), "Names"),
      h("button.quiet.scan-in", { "aria-label": "Phones", onclick: openInvitation }, codes().map(({ title, picture }) =>
        h("span", { key: title }, picture, h("span", title)))),
      h("form.name-entry", { onsubmit: submit },
        h("input", {
          name: "player", "aria-label": "Name", placeholder: "Type a name", maxlength: 40,
          autocomplete: "off", autocapitalize: "words", enterkeyhint: "next",
        }),
        h("button.primary", { type: "submit", "aria-label": "Add" }, icon("plus"))),
      h("div.regulars", [...offered.values()].map((name) =>
        h("button", {
          key: name, "aria-pressed": draft.has(name),
          onclick: change(() => (draft.has(name) ? draft.remove(name) : add(name))),
        }, fittedName(name, [...offered.values()]), draft.onPhone(name) && icon("phone"))),
      !offered.size && h("p.soft", "Or type them, clockwise round the table. Next time these names will be one tap each.")),
      draft.watchers.length > 1 && h("button", { key: "everyone", onclick: change(() => draft.watchers.forEach((name) => draft.add(name))) }, "Seat everyone"),
      draft.regulars.length > 0 && h("button.quiet", { key: "forget", onclick: openRegulars }, "Forget…"));
  }

  function openRegulars() {
    const listed = draft.regulars;
    const forget = async (player) => {
      const house = await attempt(post("house/forget", { player }));
      if (!house) return;
      draft.regulars = house.regulars;
      ctx.redraw();
    };
    sheet("Forget a regular", () => [
      h("p", "Tap a name and it is no longer offered. Past matches keep it."),
      h("div.choices", listed.map((name) =>
        h("button", { disabled: !draft.regulars.includes(name), onclick: () => forget(name) },
          icon("cross"), h("bdi.name", name)))),
    ]);
  }

  function seat(player, place) {
    const held = draft.padsOf(player);
    const asked = player === draft.claimant;
    const isDue = lobby.in_turn && findGuest(player)?.placed === false;
    const choose = () =>
      openChooser(pads, player, () => draft.seating, change((ids) => draft.give(player, ids)));
    const holding = held.length ? [held.map(padIcon), h("span", padName(held[0]))]
      : asked ? [icon("pad"), "Slap!"]
        : draft.onPhone(player) ? [icon("phone"), "Phone"] : "No pad";
    return h("li", { key: player, class: { asked } },
      h("span.grip", { title: "Drag to another seat", ...grip(draft.players.length, change((to) => draft.move(player, to))) },
        h("span.place", isDue ? "?" : place + 1), portrait(player)),
      fittedName(player, draft.players, ".grow"),
      isDue ? h("button.primary.holding", { "aria-label": `${player} is next`, onclick: () => tell("lobby/turns/take", { player }) }, "Next")
      : draft.usesPads && !isComputer(player) && h("button.holding", {
        class: asked ? "primary" : !held.length && "quiet",
        "aria-label": `Pads for ${player}: ${held.map(padName).join(", ") || "none"}`, onclick: choose,
      }, holding),
      h("button.quiet.bare", { "aria-label": `Move ${player} up`, onclick: change(() => draft.moveUp(player)) }, icon("up")),
      h("button.quiet.bare", { "aria-label": `Remove ${player}`, onclick: change(() => draft.dismiss(player)) }, icon("cross")));
  }

  function seats() {
    const { claimant, players } = draft;
    const canPress = isBetweenMatches(ctx.view) && players.length > 1;
    const empty = Array.from({ length: Math.max(0, draft.game.seats[1] - players.length) }, (_, n) =>
      h("li.empty", h("span.place", players.length + n + 1), h("span.soft", "Empty seat")));
    return h("section.panel.seats", h("h2", h("span.step", 2), "Seats"),
      h("div.slap-call", { class: { asking: claimant || lobby.in_turn } },
        h("p.grow", { role: "status" }, claimant ? [h("bdi", claimant), ", slap your pad!"] : seatAdvice()),
        claimant ? h("button", { key: "skip", onclick: change(() => draft.skipped.add(claimant)) }, "Skip")
          : lobby.in_turn ? h("button", { key: "stop", onclick: () => tell("lobby/turns/end") }, "Stop here")
            : canPress && h("button.in-turn", { onclick: () => tell("lobby/turns") }, "Seat us in turn")),
      h("ol.list", players.map(seat), empty));
  }

  function seatAdvice() {
    if (lobby.in_turn) return "Press in turn, clockwise.";
    if (lobby.claim) return [h("bdi", lobby.claim.player), " is claiming a pad."];
    if (!draft.usesPads) return "This game needs no pads.";
    if (draft.players.length && draft.players.every((player) => draft.onPhone(player))) return "Everyone has a phone.";
    if (!pads.list.length) return "No pads found. Use phones, or just keep score.";
    if (!draft.players.length) return "Add a name, and that player slaps a pad to claim it.";
    const bare = draft.players.some((player) => !draft.padsOf(player).length && !draft.onPhone(player));
    return bare ? "A seat with no pad is called by the table." : "Everyone has a pad.";
  }

  function rules() {
    const { page, chosen, game } = draft.game;
    return h("section.panel.rules", h("h2", h("span.step", 3), "House rules"),
      draft.usesPads && sensorSummary(draft.players.map((player) => [player, draft.padsOf(player)]), () => pads.refresh()),
      h("div.stack", { key: game, tabindex: 0, role: "group", "aria-label": "House rules" },
        page.render?.(chosen, draft.form(ctx.redraw)) ?? h("p.soft", "This game has none to set.")));
  }

  function putAway() {
    const [latest, ...others] = draft.waiting;
    return latest && h("div.put-away.plank", icon("clock"),
      h("p.grow", h("b", `${latest.title} was put away`),
        h("span.soft", list(latest.players.map((name) => shortName(name, latest.players, NAME_LETTERS))))),
      others.length > 0 && h("button.quiet", { onclick: () => openWaiting(ctx) }, `${others.length} more`),
      h("button", { "aria-label": `Resume ${latest.title}`, onclick: () => resume(latest.id, ctx.view) }, "Resume"));
  }

  function footer() {
    const { problem, game: { page, chosen } } = draft;
    const { view } = ctx;
    const disabled = Boolean(problem) || starting;
    const unfinished = view.game && !view.winners?.length && !view.practice;
    const practice = typeof page.practice === "function" ? page.practice(chosen) : page.practice;
    return h("footer.dock",
      view.game && h("button.quiet", { onclick: () => done() }, icon("left"), "Back"),
      h("p.grow", { role: "status" }, problem ?? (unfinished ? "Starting puts the present match away." : `${draft.players.length} at the table.`)),
      page.practice && h("button", { disabled: disabled || !practice, onclick: () => start(practice) }, "Practice round"),
      h("button.primary.big", { disabled, onclick: () => start() }, "Start the match"));
  }

  function render() {
    draft.keep();
    return h("div.set-up", h("div.set-up-page", h("div.choosing", putAway(), games()), names(), seats(), rules()), footer());
  }

  function close() {
    stopWatching();
    stopListening();
    draft.discard();
  }

  return { render, close };
}

export function openInvitation() {
  const opened = sheet("Play on a phone", () => [
    h("div.invitation", codes().map(({ title, picture, words, written }) =>
      h("div", { key: title }, picture, h("h3", title), words, written))),
    h("p", "Join the hub's Wi-Fi, scan this, and give your name."),
  ]);
  readLobby().then(opened.redraw);
}
