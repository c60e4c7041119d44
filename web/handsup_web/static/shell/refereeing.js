// The referee's part of a page: setting a match up, then the game's own referee page.
// It fills a tablet, and shares the host's phone with their seat.

import { attempt, request } from "../kit/api.js";
import { h } from "../kit/dom.js";
import { confirm } from "../kit/overlays.js";
import { mountAddons } from "../kit/site.js";
import { soundButton } from "../kit/sound.js";
import { openStage } from "../kit/stage.js";
import { keptDraft, newDraft, playAgain } from "./draft.js";
import { addToMenu, added } from "./menu.js";
import { openHealth, padsButton, reassign } from "./pad-sheets.js";
import { PadWatch } from "./pad-watch.js";
import { openInvitation, openSetUp } from "./set-up.js";

/**
 * @param {object} shell
 * @param {any} shell.session
 * @param {() => void} shell.draw
 * @param {() => void} [shell.onSetUp] Called as set-up opens.
 * @param {Record<string, any>} [shell.extras] Added to the games' context.
 */
export function openRefereeing({ session, draw, onSetUp, extras }) {
  /** @type {{match: number, render: () => any, close: () => void} | null} */
  let setting = null;
  let opening = false;

  const pads = new PadWatch(() => ctx.redraw());
  const openPads = () => openHealth(pads, ctx);
  const stage = openStage(/** @type {any} */ ({
    role: "referee", session, draw,
    extras: { pads, openPads, setUp, rematch, choosePads: (player) => reassign(pads, ctx, player), ...extras },
    onDenied: () => location.reload(),
  }));
  const { ctx } = stage;

  async function setUp() {
    if (setting || opening) return;
    opening = true;
    const { match } = ctx.view;
    const draft = await attempt(newDraft(ctx.view, pads));
    opening = false;
    if (draft && ctx.view.match === match) {
      setting = { match, ...openSetUp(draft, ctx, leaveSetUp) };
      onSetUp?.();
    }
    ctx.redraw();
  }

  /** Set-up stays until the match that it started has arrived, so the old one never flashes by. */
  function leaveSetUp(started = ctx.view.match) {
    if (started !== ctx.view.match) return;
    setting?.close();
    setting = null;
    ctx.redraw();
  }

  async function rematch() {
    if (opening) return;
    opening = true;
    await playAgain(ctx.view);
    opening = false;
  }

  async function restart() {
    const sure = ctx.view.winners?.length ||
      (await confirm("Start again?", "This match is put away, and a new one starts, with anyone who has scanned in since.", "Start again"));
    if (sure) rematch();
  }

  async function signOut() {
    if (await attempt(request("DELETE", "session"))) location.reload();
  }

  function menu() {
    const playing = !setting && ctx.view.game;
    return [
      ...(playing ? stage.menu() : []),
      playing && { label: "Rematch", icon: "redo", onclick: restart },
      playing && { label: "New match", icon: "plus", onclick: setUp },
      { label: "Invite phones", icon: "phone", onclick: openInvitation },
      { label: "Scoreboard", icon: "tv", href: "/" },
      { label: "History", icon: "book", href: "/history" },
      ...added,
      { label: "Sign out", icon: "key", onclick: signOut },
    ];
  }

  stage.onView((view) => {
    if (setting && setting.match !== view.match) leaveSetUp();
    if (!view.game || keptDraft(view)) setUp();
  });
  pads.refresh();
  mountAddons("referee", document.body, { ctx, onView: stage.onView, menu: addToMenu });

  return {
    ctx, menu,
    isSettingUp: () => Boolean(setting),
    title: () => (setting || !ctx.view.game ? "New match" : ctx.view.title),
    tools: () => [padsButton(pads, ctx.view, openPads), soundButton()],
    content: () => (setting ? setting.render()
      : stage.content() || (!opening && h("button.primary.big.doorway", { onclick: setUp }, "Set up a match"))),
  };
}
