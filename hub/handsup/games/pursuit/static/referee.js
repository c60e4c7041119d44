// One tablet for everyone. The route is fetched only behind the curtain, as the Fugitive's seat.

import { icon } from "../../kit/art.js";
import { behindCurtain, borrowedFor, isElsewhere, lowerCurtain, raiseCurtain, returnSeats, tendCurtain } from "../../kit/curtain.js";
import { h } from "../../kit/dom.js";
import { confirm } from "../../kit/overlays.js";
import { fold } from "../../kit/words.js";
import { rulesItem } from "./lesson.js";
import { moves, scene, short } from "./scene.js";

const people = (view) => view.players.filter((name) => !view.computer.includes(name));

/** The one person at a table of computers has nobody to hide from, or to ask. */
const soloist = (ctx) => people(ctx.view).find((name, _, all) => all.length === 1 && !isElsewhere(ctx, name));

async function lift(ctx) {
  const { fugitive } = ctx.view;
  const text = `Hand the tablet to ${fugitive}. Everyone else, look away.`;
  if (soloist(ctx) || (await confirm("For the Fugitive's eyes", text, `I am ${fugitive}`))) raiseCurtain(ctx, fugitive);
}

export const react = (view, ctx) => tendCurtain(ctx, () => !view.outcome);

export function menu(view, ctx) {
  const alone = soloist(ctx);
  const undo = () => ctx.act({ do: "undo", agreed: alone ? [alone] : [] });
  const blind = () => ctx.act({ do: "move", by: view.fugitive });
  const moveToPhones = () => {
    ctx.local.prefersPhones = true;
    returnSeats(ctx);
  };
  return [
    rulesItem(view),
    view.last_move && { label: `Take back ${view.last_move.words}`, icon: "undo", onclick: undo },
    view.phase === "shortcut" && { label: "Take the shortcut at random", icon: "die", onclick: blind },
    borrowedFor() !== null && { label: "Move to phones", icon: "phone", onclick: moveToPhones },
  ];
}

function ownScene({ view, act }, ctx) {
  const [button, choosing] = moves(view, ctx, view.mover === view.fugitive && act);
  const hide = !soloist(ctx) && h("button.danger.p-curtain", { onclick: () => lowerCurtain(ctx) }, icon("eye"), "Hide my route");
  return scene(view, [button, hide], choosing);
}

export function render(view, ctx) {
  if (view.outcome) return scene(view, h("button.primary.p-move", { onclick: ctx.rematch }, "Rematch"));
  const own = behindCurtain(ctx);
  if (own) return ownScene(own, ctx);
  if (soloist(ctx) === view.fugitive && !ctx.local.isRaised && !ctx.local.prefersPhones) {
    ctx.local.isRaised = true;
    raiseCurtain(ctx, view.fugitive);
  }
  const open = view.phase !== "shortcut" && !view.computer.includes(view.mover);
  const [button, choosing] = moves(view, ctx, open && ctx.act);
  const curtain = !view.computer.includes(view.fugitive) && fold(view.fugitive) !== fold(ctx.ownSeat ?? "") &&
    h("button.p-curtain", { class: { primary: view.phase === "shortcut" }, onclick: () => lift(ctx) },
      icon("eye"), `For ${short(view, view.fugitive)}'s eyes`);
  return scene(view, [button, curtain], choosing);
}
