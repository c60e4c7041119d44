// Joins a role's stream to the page that the current game has for that role.

import { attempt, inTurn, post } from "./api.js";
import { portrait } from "./art.js";
import { h } from "./dom.js";
import { redrawSheets } from "./overlays.js";
import { loadModule, styleFor } from "./site.js";
import { onSoundChange, play, say } from "./sound.js";
import { follow } from "./stream.js";

/**
 * `role` is board, referee or seat. The shell's draw() is called whenever the page should change,
 * and places stage.content(). Whatever is in `extras` is added to the games' context.
 */
export function openStage({ role, seat, session, draw, onDenied, extras }) {
  const query = { board: "", referee: "?as=referee" }[role] ?? `?seat=${encodeURIComponent(seat)}`;
  const sendInTurn = inTurn(`actions${query}`);
  const watchers = [];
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
    now: () => (ctx.view?.now_ms ?? 0) + performance.now() - arrivedAt,
    // A seat races the others, so it neither waits its turn nor minds what they have just done.
    act: (action) => role === "referee"
      ? sendInTurn(action, ctx.view.revision)
      : attempt(post(`actions${query}`, action)),
    ...extras,
  };

  function redraw() {
    if (!open) return;
    draw();
    redrawSheets();
  }

  async function arrive(view, fresh, at) {
    const sameMatch = ctx.view?.match === view.match && ctx.view?.game === view.game;
    if (!sameMatch) {
      const next = view.game && (await loadPage(view.game, role));
      page?.leave?.(ctx);
      page = next;
      styleFor(view.game);
      ctx.local = {};
    }
    if (!open) return;
    Object.assign(ctx, { previous: sameMatch && !fresh ? ctx.view : null, view, fresh });
    arrivedAt = at;
    try {
      if (ctx.previous) page?.react?.(view, ctx);
      for (const watcher of watchers) watcher(view, ctx);
      redraw();
    } finally {
      ctx.previous = view;
    }
  }

  const stopStream = follow(query, (view, fresh) => {
    const at = performance.now();
    arrivals = arrivals.then(() => arrive(view, fresh, at)).catch((error) => console.error(error));
  }, onDenied);
  onSoundChange(redraw);

  return {
    ctx,
    content: () => page && h("div.game", { key: ctx.view.match, "data-game": ctx.view.game },
      page.render(ctx.view, ctx)),
    menu: () => page?.menu?.(ctx.view, ctx) ?? [],
    onView(watcher) {
      watchers.push(watcher);
      if (ctx.view) watcher(ctx.view, ctx);
    },
    stop() {
      open = false;
      stopStream();
      page?.leave?.(ctx);
    },
  };
}

async function loadPage(game, role) {
  try {
    return (await loadModule(`games/${game}/${role}`)) ?? { render: plainScores };
  } catch (error) {
    console.error(error);
    return { render: (view) => plainScores(view, null, true) };
  }
}

function plainScores(view, _, broken = false) {
  return h("section.panel.fallback",
    h("h2", view.title),
    h("p", view.winners?.length ? `Won by ${view.winners.join(" and ")}.` : `Now: ${view.phase}.`),
    h("ul.list", Object.entries(view.scores ?? {}).map(([name, score]) =>
      h("li", { key: name }, portrait(name), h("bdi.name.grow", name), h("b", score)))),
    broken && h("button", { onclick: () => location.reload() }, "This page did not load. Try again"));
}
