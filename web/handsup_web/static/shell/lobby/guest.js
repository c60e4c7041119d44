// The lobby on a guest's phone: their poster, a portrait to choose, a pad, and their seat.

import { icon, portrait, poster } from "../../kit/art.js";
import { h } from "../../kit/dom.js";
import { faceOf, followFaces } from "../../kit/faces.js";
import { fittedName } from "../../kit/names.js";
import { sheet } from "../../kit/overlays.js";
import { loadCss } from "../../kit/site.js";
import { fold } from "../../kit/words.js";
import { padClaim } from "./pad-claim.js";
import { findGuest, isBetweenMatches, isLobbyOpen, isRecapUp, isWon, lobby, readLobby, seated, tell, watchLobby } from "./state.js";
import { recordOf } from "./words.js";

const FACES_OFFERED = 4;
const GOLDEN = 2654435761;

loadCss(new URL("guest.css", import.meta.url));

/** Returns {isWanted, render, menu, stop} for the page of this seat. giveUp() frees its name. */
export function openGuest(seat, stage, giveUp) {
  const { ctx } = stage;
  const own = { player: seat };
  const start = [...seat].reduce((sum, letter) => Math.imul(sum, 31) + (letter.codePointAt(0) ?? 0), 7);
  let shuffles = 0;
  let resultOf = null;
  let isArriving = false;
  let lineup = "";

  const isInMatch = () => Boolean(ctx.view?.players?.some((name) => fold(name) === fold(seat)));
  const isWanted = () => !isInMatch() || (isLobbyOpen(ctx.view) && resultOf !== ctx.view.match);
  const isFollowed = () => Boolean(ctx.view) && (isBetweenMatches(ctx.view) || !isInMatch());

  async function changed() {
    ctx.redraw();
    // A phone keeps its name from one night to the next, and the lobby does not.
    if (isArriving || findGuest(seat) || !isFollowed() || isRecapUp(ctx.view)) return;
    isArriving = true;
    const session = await fetch("/api/v1/session").then((reply) => reply.json()).catch(() => ({}));
    if (session.seats?.some((name) => fold(name) === fold(seat))) await tell("lobby/arrive", own);
    isArriving = false;
  }

  const stop = watchLobby(changed, () => Boolean(ctx.view) && isBetweenMatches(ctx.view));
  // In mid-match it is read only as the players change, which leaves the Wi-Fi to the pads.
  stage.onView((view) => {
    const before = lineup;
    lineup = JSON.stringify([view.match, view.players]);
    if ((ctx.fresh || lineup !== before || isBetweenMatches(view)) && isFollowed()) readLobby();
  });
  followFaces(stage.onView);

  function faces() {
    const offered = Array.from({ length: FACES_OFFERED }, (_, n) => shuffles * FACES_OFFERED + n)
      .map((nth) => nth && Math.imul(start + nth, GOLDEN) >>> 0);
    const shuffle = () => {
      shuffles += 1;
      ctx.redraw();
    };
    return h("div.g-faces", { role: "group", "aria-label": "Your portrait" },
      offered.map((face, place) => h("button", {
        "aria-label": `Portrait ${place + 1}`, "aria-pressed": face === faceOf(seat),
        onclick: () => tell("portraits", { ...own, face }),
      }, portrait(seat, undefined, face))),
      h("button.quiet", { "aria-label": "More portraits", rapid: true, onclick: shuffle }, icon("die"), "More"));
  }

  function status(guest) {
    if (!isBetweenMatches(ctx.view)) {
      return `A match is on without you. ${guest?.playing ? "You are in the next, unless the referee deals you in sooner." : "Watch it under Scoreboard, in the menu."}`;
    }
    if (guest && !guest.playing) return seated().length < lobby.most_seats ? "You are watching this one." : "Every seat is taken, so you are watching.";
    return "You are in. The referee starts the match.";
  }

  function seating(guest) {
    const hasRoom = seated().length < lobby.most_seats;
    return h("div.g-pair",
      guest.playing ? h("button.quiet", { onclick: () => tell("lobby/remove", own) }, "Just watch")
        : h("button.primary", { disabled: !hasRoom, onclick: () => tell("lobby/add", own) }, "Give me a seat"),
      h("button.quiet", { disabled: seated().length < 2, onclick: () => tell("lobby/turns", own) }, "Seat us in turn"));
  }

  function render() {
    const guest = findGuest(seat);
    const isBetween = ctx.view && isBetweenMatches(ctx.view);
    if (isBetween && guest?.playing && lobby.in_turn) return inTurn(guest);
    const place = guest ? seated().indexOf(guest) + 1 : 0;
    return h("div.g-guest",
      h("div.g-self",
        poster(seat, {}),
        h("div", { role: "status" },
          guest?.record && h("p.g-welcome", "Welcome back!", h("small", recordOf(guest.record))),
          isBetween && place > 0 && h("h2", `Seat ${place}`),
          ctx.view && h("p", status(guest)))),
      faces(),
      isBetween && guest && [guest.playing && padClaim(guest), seating(guest), table()],
      h("button.quiet", { onclick: giveUp }, "Change my name"));
  }

  /** For a host, whose phone shows set-up in place of this page. */
  function openPoster() {
    sheet("Your portrait and pad", () => {
      const guest = findGuest(seat);
      return [faces(), guest?.playing && padClaim(guest)];
    });
  }

  function menu() {
    if (!ctx.view || !isBetweenMatches(ctx.view)) return [];
    const show = (match) => () => {
      resultOf = match;
      ctx.redraw();
    };
    return [
      { label: "Portrait and pad", icon: "people", onclick: openPoster },
      isWon(ctx.view) && isInMatch() && lobby.open && (isWanted()
        ? { label: "Last result", icon: "trophy", onclick: show(ctx.view.match) }
        : { label: "Lobby", icon: "people", onclick: show(null) }),
    ];
  }

  return { isWanted, render, menu, stop };
}

function inTurn(guest) {
  const taken = seated().filter((other) => other.placed).length;
  return h("div.g-guest",
    h("div", { role: "status" },
      h("h2", guest.placed ? `You have seat ${seated().indexOf(guest) + 1}` : `Who sits in seat ${taken + 1}?`),
      h("p", "Press in turn, clockwise round the table.")),
    h("button.danger.g-next", { disabled: guest.placed, onclick: () => tell("lobby/turns/take", { player: guest.player }) },
      icon(guest.placed ? "check" : "escaped"), guest.placed ? "Seated" : "I'm next"),
    table(),
    h("button.quiet", { onclick: () => tell("lobby/turns/end", { player: guest.player }) }, "Stop here"));
}

function table() {
  const names = seated().map((guest) => guest.player);
  return names.length > 1 && h("ol.g-table.plank", { "aria-label": "Seats" }, seated().map(({ player, placed }, place) =>
    h("li", { key: player }, h("b", lobby.in_turn && !placed ? "?" : place + 1), portrait(player), h("div", fittedName(player, names)))));
}
