// The host's phone: the referee's part, laid over their own seat's page when they ask for it.
// Each has its own stream, so neither is ever sent more than its role may see.

import { icon } from "../kit/art.js";
import { mayFallAsleep } from "../kit/awake.js";
import { lowerCurtain } from "../kit/curtain.js";
import { h } from "../kit/dom.js";
import { loadCss } from "../kit/site.js";
import { play, say, soundButton } from "../kit/sound.js";
import { fold } from "../kit/words.js";
import { openRefereeing } from "./refereeing.js";

const STYLES = ["/static/css/setup.css", "/static/sensors/check.css", "/static/css/host.css"];
const ECHO_MS = 600;

/** Resolves to `openHost`, once the referee's styles apply. */
export async function loadHost() {
  await Promise.all(STYLES.map(loadCss));
  return openHost;
}

/** Both of a game's pages may call one moment, and the room should hear it once. */
function withoutEchoes() {
  const heard = new Map();
  const once = (part, sound) => (what, ...rest) => {
    const now = performance.now();
    for (const [key, { at }] of heard) if (now - at > ECHO_MS) heard.delete(key);
    if (heard.has(what) && heard.get(what).part !== part) return;
    heard.set(what, { part, at: now });
    sound(what, ...rest);
  };
  return (part) => ({ play: once(part, play), say: once(part, say) });
}

function openHost(session, seat, draw) {
  let isWanted = false;
  let wasTapped = false;
  addEventListener("click", () => (wasTapped = true), { once: true, capture: true });
  // A browser is silent until a tap. Any will do, so one button that asks for it is enough.
  const askForTap = () => !wasTapped && !mayFallAsleep() && soundButton();
  const soundsOf = withoutEchoes();
  const referee = openRefereeing({
    session, draw,
    // Set-up opens by itself when a night ends, and the recap comes first.
    onSetUp: () => (isWanted = isWanted || !ctx.view.recap),
    extras: { ownSeat: seat, open: () => show(true), ...soundsOf("referee") },
  });
  const { ctx } = referee;
  const isOpen = () => isWanted && Boolean(ctx.view);

  /** Returns whether anything changed. */
  function show(wanted) {
    if (wanted === isWanted) return false;
    isWanted = wanted;
    if (wanted) ctx.pads.refresh();
    else if (ctx.local.curtain) lowerCurtain(ctx);
    draw();
    return true;
  }

  /** Each match begins on the host's own page, if they are in it. */
  function follow(stage, guard) {
    let shown;
    stage.onView((view) => {
      const occasion = `${view.match} ${view.recap}`;
      if (occasion === shown) return;
      shown = occasion;
      const plays = view.players?.some((name) => fold(name) === fold(seat));
      const isStillSettingUp = referee.isSettingUp() && ctx.view.match === view.match;
      show(!view.recap && (!plays || isStillSettingUp));
    });
    ctx.pads.mayRest = () => guard.isLive() && !isWanted;
  }

  /** Another page is no pad, so no link leads away from a match that this phone is a pad in. */
  function menu(seatItems, pad) {
    const own = ctx.view ? referee.menu() : [];
    const items = isOpen() ? [...own, ...seatItems] : [...seatItems, ...own];
    const mustStay = pad.active && ctx.view?.game && !ctx.view.winners?.length;
    return items.filter((item) => item && !(mustStay && item.href));
  }

  return {
    extras: { referee: ctx, ...soundsOf("seat") },
    follow, menu, isOpen,
    close: () => show(false),
    bar: (heading) => (isOpen() ? [h("h1.unseen", referee.title()), h("div.row.grow", referee.tools())] : [heading, askForTap()]),
    toggle: () => h("button.turn-over", { onclick: () => show(!isWanted) },
      icon(isOpen() ? "phone" : "sliders"), isOpen() ? "My seat" : "Referee"),
    part: () => isOpen() && h("section.referee-part", { "aria-label": "Referee's controls" }, referee.content()),
  };
}
