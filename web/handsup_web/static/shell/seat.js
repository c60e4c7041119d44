// A phone: take a name, then show that player's page. The host's phone has the referee's part too.

import { attempt, get, pause, post } from "../kit/api.js";
import { icon } from "../kit/art.js";
import { keepAwake, mayFallAsleep } from "../kit/awake.js";
import { ownSeats } from "../kit/curtain.js";
import { h, patch } from "../kit/dom.js";
import { banner, closeSheets, confirm } from "../kit/overlays.js";
import { loadCss, mountAddons, site } from "../kit/site.js";
import { openStage } from "../kit/stage.js";
import { fold } from "../kit/words.js";
import { followByName } from "./address.js";
import { askName } from "./join.js";
import { openGuest } from "./lobby/guest.js";
import { addToMenu, added, menuButton } from "./menu.js";
import { showNotices } from "./notices.js";
import { padGuard } from "./pad-guard.js";
import { openPad } from "./phone-pad.js";
import { openNight } from "./seat-night.js";

const LOST_MS = 10000;

const app = document.getElementById("app");
let redraw = () => {};

async function readSession() {
  for (;;) {
    const session = await get("session").catch(() => null);
    banner("offline", !session && "No word from the hub. Check the Wi-Fi. Still trying…");
    if (session) return session;
    await pause(1000);
  }
}

/** Resolves, with the reason if the player did not choose it, when the seat is no longer ours. */
async function sit(session) {
  const asked = new URLSearchParams(location.search).get("seat") ?? "";
  const own = ownSeats(session);
  const seat = session.seats.find((name) => fold(name) === fold(asked)) ?? own[0] ?? session.seats[0];
  const openHost = session.referee && own.includes(seat) && (await (await import("./host.js")).loadHost());
  return new Promise((resolve) => {
    const host = openHost ? openHost(session, seat, draw) : null;
    const player = () => stage.ctx.view?.players?.find((name) => fold(name) === fold(seat));
    let leaving = false;

    const pad = openPad(seat, () => {
      if (!host) showNotices(pad.notices.filter((notice) => notice.warning && fold(notice.player ?? "") !== fold(seat)));
      if (stage.ctx.view) stage.ctx.redraw();
    });

    function getUp(why) {
      if (host) return location.replace("/referee");
      guard.stop();
      guest.stop();
      addons.remove();
      added.length = 0;
      pad.stop();
      stage.stop();
      closeSheets();
      showNotices([]);
      resolve(leaving ? null : why);
    }

    async function giveUp() {
      const warning = "This phone will stop being your pad, and the table is told if it takes a seat again.";
      if (player() && !(await confirm("Give up this seat?", warning, "Give it up"))) return;
      leaving = true;
      if (await attempt(post("seats/release", { player: seat }))) getUp();
      leaving = false;
    }

    function menu() {
      const game = player() ? stage.menu() : [];
      const rest = [...guest.menu(), night.item, { label: "Give up this seat", icon: "cross", onclick: giveUp }];
      if (host) return [...host.menu(game, pad), ...rest];
      return [...game, { label: "Scoreboard", icon: "tv", href: "/" }, ...added, ...rest,
        { label: "I am the host", icon: "key", href: "/referee?next=/seat" }];
    }

    const content = () => (pad.elsewhere ? elsewhere(pad)
      : guest.isWanted() ? night.recap() || guest.render() : stage.content());

    function draw() {
      const heading = [h("h1", h("bdi", player() ?? seat)), link(pad)];
      patch(app, [
        h("header.bar", host ? host.bar(heading) : heading, stayAwake(), host?.toggle(), menuButton(menu)),
        h("main", { class: { covered: host?.isOpen() } }, content()),
        host?.part(),
      ]);
      guard.check();
    }

    const onDenied = () => getUp("This phone no longer has its seat. Tap your name to have it back.");
    const guard = padGuard(app, pad, () => host?.close());
    const stage = openStage({ role: "seat", seat, session, draw, onDenied, onLink: pad.watch, extras: { pad, ...host?.extras } });
    const night = openNight(stage);
    const guest = openGuest(seat, stage, giveUp);
    host?.follow(stage, guard);
    stage.onView((view, ctx) => {
      ctx.seat = player() ?? seat;
      pad.see(view);
      if (pad.active || view.seating?.[ctx.seat] || ctx.fresh) pad.nudge();
    });
    redraw = stage.ctx.redraw;
    draw();
    const addons = document.body.appendChild(document.createElement("div"));
    mountAddons("seat", addons, { ctx: stage.ctx, onView: stage.onView, menu: (item) => addons.isConnected && addToMenu(item) });
  });
}

function link(pad) {
  if (!pad.active) return null;
  return h("span.link", { class: { lost: !pad.ready } },
    icon(pad.ready ? "check" : "warning"), pad.ready ? "Pad ready" : pad.cutOff ? "Cut off" : "Connecting");
}

// Any tap will do. This one is there to ask for it.
const stayAwake = () => mayFallAsleep() && h("button.primary.stay-awake", "Keep awake");

/** Whether the hub has not answered at this address for a while. */
function watchReach() {
  let heardAt = Date.now();
  setInterval(() => {
    if (document.hidden) heardAt = Date.now();
    else fetch("/api/v1/notices").then(() => (heardAt = Date.now()), () => {});
  }, LOST_MS / 2);
  return () => Date.now() - heardAt > LOST_MS;
}

function elsewhere(pad) {
  return h("div.doorway.panel.stack",
    h("p", "Your seat is open in another tab."),
    h("button.primary.big", { onclick: pad.wake }, "Play here"));
}

keepAwake(() => redraw());
if (site.lasting) followByName(watchReach());
await loadCss("/static/css/seat.css");
(async () => {
  for (let why = null; ;) {
    const session = await readSession();
    why = await sit(session.seats.length ? session : await askName(app, why));
  }
})();
