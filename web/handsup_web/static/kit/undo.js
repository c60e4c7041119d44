// Undo, as every game's pages have it: the question before, the word after, the way back, and consent.
// The hub's side is handsup/table/undoing.py.

import { h } from "./dom.js";
import { banner, confirm, sheet, toast } from "./overlays.js";
import { fold } from "./words.js";

const among = (names, name) => names.some((each) => fold(each) === fold(name));
const depthOf = (view) => (view.taken_back ? view.taken_back.depth : 0);
const asked = ({ do: verb, words }) => `${verb === "undo" ? "take" : "put"} back ${words}`;

/** Resolves to whether an undo should go ahead, having asked if more than the move would go. */
export async function isUndoWanted({ last_move: move }) {
  return !move || !move.warning || confirm(`Take back ${move.words}?`, move.warning, "Take it back");
}

/** The menu's entries. A game's own entry with the `undo` icon takes the place of the first. */
export function undoItems(ctx, own) {
  const { last_move: last, taken_back: back } = ctx.view;
  const hasOwn = own.some((item) => item && item.icon === "undo");
  return [
    !hasOwn && last && last.allowed &&
      { label: `Take back ${last.words}`, icon: "undo", onclick: () => ctx.act({ do: "undo" }) },
    back && back.allowed &&
      { label: `Put back ${back.words}`, icon: "redo", onclick: () => ctx.act({ do: "reinstate" }) },
  ].filter(Boolean);
}

/** Says what an undo took, whoever made it. */
function announce(view, ctx) {
  const { taken_back: back, undo_request: request } = view;
  const before = ctx.previous;
  if (request && request.declined_by && !(before.undo_request || {}).declined_by) {
    toast(`${request.declined_by} did not agree to ${asked(request)}.`, "refusal");
  }
  if (ctx.role === "board" || depthOf(view) <= depthOf(before)) return;
  const hasPads = Object.keys(view.seating).length > 0;
  const padless = view.players.filter((name) => hasPads && !before.players.includes(name) && !view.seating[name]);
  const notes = padless.map((name) => ` ${name} is back, but has no pad.`).join("");
  const putBack = back.allowed && { label: "Put it back", onclick: () => ctx.act({ do: "reinstate" }) };
  toast(`Taken back: ${back.words.replace(/\.$/, "")}.${notes}`, notes ? "refusal" : "news", putBack);
}

/** The player whose consent this screen can give. The tablet speaks for those who have no phone. */
function answerer(ctx, request) {
  const waiting = request.waiting.flat();
  if (ctx.role !== "referee") return waiting.find((name) => ctx.seat && fold(name) === fold(ctx.seat));
  const isHere = (name) => among(ctx.session.seats, name) || !among(ctx.pads.taken, name);
  return waiting.find(isHere);
}

/** Makes a watcher of views that shows all of this, and gives it `stop()`. */
export function watchUndo() {
  /** @type {{key: string, close: () => void} | null} */
  let question = null;

  function dismiss() {
    const open = question;
    question = null;
    if (open) open.close();
  }

  function ask(ctx, request, by, key) {
    const answer = async (agree) => {
      if (!question) return;
      const mine = question;
      question = null;
      mine.close();
      question = mine; // It stays answered until the view says so.
      if (!(await ctx.act({ do: "answer-undo", by, agree })) && question === mine) question = null;
    };
    const { close } = sheet(`${by}, do you agree?`, () => [
      h("p", `${request.by || "The referee"} asks to ${asked(request)}.`),
      h("div.row.end",
        h("button", { onclick: () => answer(false) }, "No"),
        h("button.primary", { onclick: () => answer(true) }, "Agree")),
    ], () => answer(false));
    question = { key, close };
  }

  function watch(view, ctx) {
    if (ctx.referee) return; // On the host's phone, the referee's part speaks for the seat too.
    if (ctx.previous && view.game) announce(view, ctx);
    const request = view.undo_request && !view.undo_request.declined_by ? view.undo_request : null;
    const by = request && answerer(ctx, request);
    const key = JSON.stringify([view.moment, request, by]);
    if (question && question.key !== key) dismiss();
    if (by && !question) ask(ctx, request, by, key);
    if (!request || by) return banner("undo", null);
    const isAsker = ctx.role === "referee" || (ctx.seat && request.by && fold(request.by) === fold(ctx.seat));
    const sides = request.waiting.map((side) => side.join(" or ")).join(" and ");
    banner("undo", `Asking ${sides} to agree to ${asked(request)}.`,
      isAsker && { label: "Never mind", onclick: () => ctx.act({ do: "answer-undo", agree: false }) });
  }

  function stop() {
    dismiss();
    banner("undo", null);
  }

  return { watch, stop };
}
