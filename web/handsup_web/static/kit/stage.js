// Joins a role's stream to the page that the current game has for that role.

import { portrait } from "./art.js";
import { h } from "./dom.js";
import { redrawSheets } from "./overlays.js";
import { loadModule, styleFor } from "./site.js";
import { onSoundChange, play, say } from "./sound.js";
import { follow } from "./stream.js";
import { sendTap } from "./taps.js";
import { isUndoWanted, undoItems, watchUndo } from "./undo.js";

const asSeat = (seat) => `?seat=${encodeURIComponent(seat)}`;
const movesIn = (view) => Number(view.revision.split(".")[1]);

/**
 * `role` is board, referee or seat. The shell's draw() is called whenever the page should change,
 * and places stage.content(). Whatever is in `extras` is added to the games' context.
 */
export function openStage({ role, seat, session, draw, onDenied, onLink, extras }) {
  const query = role === "board" ? "" : role === "referee" ? "?as=referee" : asSeat(seat);
  const undoing = watchUndo();
  const watchers = [undoing.watch];
  let page = null;
  let arrivedAt = 0;
  let arrivals = Promise.resolve();
  let open = true;

  const ctx = {
    role, seat, session, play, say, redraw,
    view: null,
    previous: null,
    fresh: true,
    local: {},
    online: false,
    now: () => ((ctx.view && ctx.view.now_ms) || 0) + performance.now() - arrivedAt,
    act: (action) => act(query, action, ctx.view),
    actAs: (name, action, view = ctx.view) => act(asSeat(name), action, view),
    ...extras,
  };

  function act(asWhom, action, view) {
    // An undo takes back our own latest tap, which the view may not show yet.
    const isWanted = (reply) => isUndoWanted(reply && reply.match === view.match ? reply : view);
    return sendTap(`actions${asWhom}`, action, view.moment, action.do === "undo" ? isWanted : undefined);
  }

  const tell = (name, ...rest) => (page && page[name] ? page[name](...rest) : undefined);

  function redraw() {
    if (!open) return;
    draw();
    redrawSheets();
  }

  async function arrive(view, fresh, at) {
    const sameMatch = ctx.view && follows(view, ctx.view);
    if (!sameMatch) {
      const next = view.game && (await loadPage(view.game, role));
      tell("leave", ctx);
      page = next;
      styleFor(view.game);
      ctx.local = {};
    }
    if (!open) return;
    Object.assign(ctx, { previous: sameMatch && !fresh ? ctx.view : null, view, fresh });
    arrivedAt = at;
    try {
      if (ctx.previous) tell("react", view, ctx);
      for (const watcher of watchers) watcher(view, ctx);
      redraw();
    } finally {
      ctx.previous = view;
    }
  }

  function inOrder(step) {
    arrivals = arrivals.then(step).catch((error) => console.error(error));
  }

  const stopStream = follow(query, (view, fresh) => {
    const at = performance.now();
    inOrder(() => arrive(view, fresh, at));
  }, onDenied, (isUp) => inOrder(() => {
    ctx.online = isUp;
    if (onLink) onLink(isUp);
  }));
  onSoundChange(redraw);

  return {
    ctx,
    content: () => page && h("div.game",
      { key: ctx.view.match, "data-game": ctx.view.game, "data-moment": ctx.view.moment }, page.render(ctx.view, ctx)),
    menu() {
      const own = tell("menu", ctx.view, ctx) || [];
      return page ? [...own, ...undoItems(ctx, own)] : own;
    },
    onView(watcher) {
      watchers.push(watcher);
      if (ctx.view) watcher(ctx.view, ctx);
    },
    stop() {
      open = false;
      stopStream();
      undoing.stop();
      tell("leave", ctx);
    },
  };
}

/** A match never goes back, unless its database was replaced by an older one. */
function follows(view, earlier) {
  return view.match === earlier.match && view.game === earlier.game && (!view.game || movesIn(view) >= movesIn(earlier));
}

async function loadPage(game, role) {
  try {
    return await loadModule(`games/${game}/${role}`);
  } catch (error) {
    console.error(error);
    return { render: brokenPage };
  }
}

function brokenPage(view) {
  return h("section.panel.fallback",
    h("h2", view.title),
    h("p", view.winners && view.winners.length ? `Won by ${view.winners.join(" and ")}.` : `Now: ${view.phase}.`),
    h("ul.list", Object.entries(view.scores || {}).map(([name, score]) =>
      h("li", { key: name }, portrait(name), h("bdi.name.grow", name), h("b", score)))),
    h("button", { onclick: () => location.reload() }, "This page did not load. Try again"));
}
