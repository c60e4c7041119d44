// The lobby on the TV: the codes to scan, and a poster for each guest in seat order.

import { icon, logo, portrait } from "../../kit/art.js";
import { h } from "../../kit/dom.js";
import { qrCode } from "../../kit/site.js";
import { play } from "../../kit/sound.js";
import { count, fold, list } from "../../kit/words.js";
import { codes, shortAddress } from "./codes.js";
import { findGuest, isBetweenMatches, isLobbyOpen, isWon, lobby, readLobby, seated, watchLobby } from "./state.js";
import { recordOf } from "./words.js";

const WELCOME_MS = 6000;
const FEWEST_POSTERS = 4;
const WALL_EM = 69;
// Up to so many posters: how many go in a row, and how large they are.
const WALLS = [[4, 4, 1.5], [5, 5, 1.22], [6, 3, 1.22], [8, 4, 1.22], [10, 5, 1.2], [12, 6, 1], [14, 7, 0.86], [24, 8, 0.76]];
const MOST_POSTERS = WALLS[WALLS.length - 1][0];
const TILTS = [-2, 1.5, -1, 2, 1, -1.5, 0.5];

/** Returns {isWanted, render, menu} for the scoreboard's stage. */
export function openWall({ ctx, onView }) {
  /** @type {string[] | null} */
  let known = null;
  let placed = 0;
  /** @type {string | null} */
  let newcomer = null;
  let welcomeTimer;
  let resultOf = null;

  function changed() {
    const arrived = known && lobby.guests.find((guest) => known && !known.includes(guest.player));
    const nowPlaced = lobby.guests.filter((guest) => guest.placed).length;
    if (isWanted() && (arrived || nowPlaced > placed)) play(arrived ? "stamp" : "coin");
    if (arrived) welcome(arrived.player);
    known = lobby.guests.map((guest) => guest.player);
    placed = nowPlaced;
    ctx.redraw();
  }

  function welcome(name) {
    newcomer = name;
    clearTimeout(welcomeTimer);
    welcomeTimer = setTimeout(() => {
      newcomer = null;
      ctx.redraw();
    }, WELCOME_MS);
  }

  const isWanted = () => Boolean(ctx.view) && isLobbyOpen(ctx.view) && resultOf !== ctx.view.match;

  function menu() {
    const show = (match) => () => {
      resultOf = match;
      ctx.redraw();
    };
    if (!ctx.view || !isWon(ctx.view) || !lobby.open) return [];
    return [isWanted() ? { label: "Last result", icon: "trophy", onclick: show(ctx.view.match) }
      : { label: "Lobby", icon: "people", onclick: show(null) }];
  }

  watchLobby(changed, () => Boolean(ctx.view) && isBetweenMatches(ctx.view));
  onView((view) => {
    if (isBetweenMatches(view)) readLobby();
    else known = null;
  });
  return { isWanted, menu, render: () => render(ctx.view, newcomer && findGuest(newcomer)) };
}

function render(view, newcomer) {
  const [title, note] = headline(view, newcomer);
  const offered = codes();
  return h("div.l-lobby",
    h("section.l-door", { class: { two: offered.length > 1 }, "aria-label": "How to join" }, logo(),
      offered.map(({ title: heading, picture, words, written }) =>
        h("div.poster.l-code", { key: heading }, picture, h("div", h("h2", heading), words), written)),
      h("div.l-host", h("img", { src: qrCode("referee"), alt: "QR code for the referee page" }),
        h("div", h("b", "Are you the host?"), h("p", "Scan to set up a match."), h("p.address", shortAddress("referee"))))),
    h("section.l-room", { "aria-label": "Guests" },
      h("header", { role: "status" },
        h("h2", { class: { long: [...title].length > 30 } }, title), h("p", note)),
      posters(view)));
}

function headline(view, newcomer) {
  const players = seated();
  const { claim, waiting } = lobby;
  if (lobby.in_turn) {
    const next = players.filter((guest) => guest.placed).length + 1;
    return [next > 1 ? `Who sits in seat ${next}?` : "Who sits first?", "Press your pad or your phone in turn, clockwise round the table."];
  }
  if (claim) {
    const note = claim.clash ? "Two pads were pressed. Try again from your phone, one at a time."
      : claim.pad ? "Was that you? Say so on your phone." : "Everyone else, hands off for a moment.";
    return [`${claim.player}, press your pad!`, waiting.length && !claim.clash ? `${note} ${waiting[0]} is next.` : note];
  }
  if (newcomer) {
    return newcomer.record ? [`Welcome back, ${newcomer.player}!`, `${recordOf(newcomer.record)}, and still at large.`]
      : [`${newcomer.player} rides into town`, newcomer.phone ? "Choose your portrait on your phone." : "Pull up a chair."];
  }
  if (!lobby.guests.length) return ["Who's playing tonight?", "Scan the code, give your name, and your poster goes up here."];
  const watching = lobby.guests.length - players.length;
  const won = isWon(view) && view.winners.length < 3 ? `${list(view.winners)} won ${view.title}. ` : "";
  return [`${count(players.length, "outlaw")} at the table${watching ? `, ${watching} watching` : ""}`,
    `${won}The host starts when everyone is in.`];
}

function posters(view) {
  const guests = [...seated(), ...lobby.guests.filter((guest) => !guest.playing)];
  const shown = guests.length > MOST_POSTERS ? guests.slice(0, MOST_POSTERS - 1) : guests;
  const [, columns, scale] = WALLS.find(([most]) => guests.length <= most) || WALLS[WALLS.length - 1];
  const winners = (view.winners || []).map(fold);
  const blanks = Array.from({ length: Math.max(0, FEWEST_POSTERS - guests.length) }, (_, n) => guests.length + n);
  return h("ol.l-wall", { style: { "--columns": columns, "--scale": scale, "--gap": `${Math.min(1.6, (WALL_EM / scale / columns - 10) / 2)}em` } },
    shown.map((guest, place) => poster(guest, place, winners.includes(fold(guest.player)))),
    shown.length < guests.length && h("li.l-blank", h("b", `${guests.length - shown.length} more`)),
    blanks.map((place) => h("li.l-blank", { key: place, "aria-hidden": true, style: tilt(place) },
      h("span.wanted"), silhouette(), h("b", place === guests.length ? "You?" : "\u00a0"))));
}

const tilt = (place) => ({ "--tilt": `${TILTS[place % TILTS.length]}deg` });

function poster(guest, place, hasWon) {
  const { player, playing, pads, record } = guest;
  const letters = [...player].length;
  const isAsked = lobby.claim !== null && lobby.claim.player === player;
  const isUnplaced = lobby.in_turn && !guest.placed;
  return h("li.poster.l-guest", { key: player, style: tilt(place), class: { asked: isAsked, faded: isUnplaced, watching: !playing } },
    playing && h("b.l-seat", h("span.unseen", "Seat "), isUnplaced ? "?" : place + 1),
    playing ? h("span.wanted", { "aria-hidden": true }) : h("span.poster-heading", "Watching"),
    portrait(player, hasWon ? "hunter" : guest.placed ? "escaped" : undefined),
    h("p.l-name", { class: letters > 22 ? "longest" : letters > 9 && "long" }, h("bdi", player)),
    h("p.l-facts", pads.length > 0 && [icon("pad"), h("span.unseen", "Has a pad."), " "],
      !record ? "New in town" : record.wins ? count(record.wins, "win") : "Regular"));
}

function silhouette() {
  return h("svg", { viewBox: "0 0 100 100" }, h("path", {
    d: "M14 100Q16 83 38 79Q31 72 31 58V42Q12 41 10 27Q19 35 31 35L35 12Q42 7 50 13Q58 7 65 12L69 35Q81 35 90 27Q88 41 69 42V58Q69 72 62 79Q84 83 86 100Z",
  }));
}
