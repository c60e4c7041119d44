// The referee view, for a game with no referee.js.

import { h } from "../kit/dom.js";
import { icon } from "../kit/icons.js";
import { actionButton, counter, isCounter } from "./buttons.js";
import { facts, raceOf } from "./facts.js";
import { finish, headline, react, standings } from "./scene.js";

const MOST_LINES = 12;

export function pageFor(forms) {
  const counted = forms.actions.find(isCounter);
  const render = (view, ctx) => [
    h("div.g-desk", { class: { racing: raceOf(view) }, tabindex: 0 },
      h("div.g-stage", headline(view), facts(view, forms, MOST_LINES), finish(view)),
      standings(view, forms, { controls: counted && ((name) => counter(counted, name, view, ctx)) })),
    h("footer.g-dock",
      view.winners.length > 0 && h("div.g-action",
        h("button.primary.grow", { onclick: ctx.rematch }, icon("redo"), "Rematch")),
      forms.actions.filter((form) => !view.winners.length || view.actions?.includes?.(form.do))
        .map((form) => actionButton(form, {}, view, ctx)),
      h("div.g-action.g-undo", h("button.quiet.grow",
        { disabled: !view.last_move?.allowed, onclick: () => ctx.act({ do: "undo" }) }, icon("undo"), "Undo"))),
  ];
  return { render, react };
}
