// A player's phone, for a game with no seat.js.

import { h } from "../kit/dom.js";
import { icon } from "../kit/icons.js";
import { measure } from "../kit/measure.js";
import { raceCall } from "../kit/photo-finish.js";
import { actionButton, isOn, listsActions } from "./buttons.js";
import { facts, inWords, raceOf, tagsOf } from "./facts.js";
import { finish, headline, scoresOf, standings } from "./scene.js";

const MOST_LINES = 8;
/** What the button shows in place of a pad's light. */
const CUES = {
  armed: ["clock", "Get ready"], race: ["pad", "Press!"], turn: ["play", "Your turn"], escaped: ["check", "Yes!"],
  captured: ["cross", "No"], forfeit: ["forfeit", "Out"], warning: ["warning", "Careful"], winner: ["trophy", "Winner"],
};
const RACE_CUES = { captured: ["cross", "Locked out"], forfeit: ["forfeit", "Too soon"], warning: ["camera", "Close call"] };

/** A pad is `armed` both before the start and in the queue after its press. */
function raceFace(race, { pad, seat }) {
  if (!race) return null;
  return pad.cue === "armed" && race.presses.some(({ player }) => player === seat) ? ["check", "Pressed"] : RACE_CUES[pad.cue];
}

/** As on a real pad it is never switched off, since the rules may punish an early press. */
function dome(view, ctx) {
  const press = (event) => {
    ctx.pad.press("dome", event);
    event.currentTarget.animate({ filter: ["brightness(1.6)", "none"] }, 220);
  };
  const [picture, word] = raceFace(raceOf(view), ctx) ?? CUES[ctx.pad.cue] ?? ["pad", "Press"];
  return h("div.g-well", { hook: measure }, h("button.g-dome", {
    "data-cue": ctx.pad.cue,
    "data-pad": ["armed", "race"].includes(ctx.pad.cue) ? `${view.phase} ${ctx.pad.cue}` : "",
    onpointerdown: press,
    // A click with no pointer is a keyboard's.
    onclick: (event) => event.detail === 0 && !event.pointerType && press(event),
    oncontextmenu: (event) => event.preventDefault(),
  }, icon(picture), h("span", word)));
}

function ownLine(view, forms, seat) {
  const scores = scoresOf(view);
  return h("p.g-own", h("span.grow", tagsOf(seat, view, forms).join(" · ")),
    scores.has(seat) && [h("span.eyebrow", "Score"), h("b", inWords(scores.get(seat)))]);
}

export function pageFor(forms) {
  const isPress = (form) => form.do === "press" && forms.reads_pads;
  const hasBy = (form) => form.fields.some(({ name }) => name === "by");

  function render(view, ctx) {
    const isPad = ctx.pad.active && forms.reads_pads && !view.winners.length;
    const own = forms.actions.filter((form) => !isPress(form) && (!view.winners.length || isOn(view, form.do)) &&
      (hasBy(form) || (forms.own_rights && listsActions(view) && isOn(view, form.do))));
    return [
      h("div.g-hand", { class: { "is-pad": isPad } },
        h("div.g-stage", { tabindex: 0 }, headline(view), facts(view, forms, MOST_LINES),
          isPad ? raceOf(view) && raceCall(view.race) : [finish(view), standings(view, forms, { own: ctx.seat })]),
        isPad && [ownLine(view, forms, ctx.seat), dome(view, ctx)]),
      own.length > 0 && h("footer.g-dock", own.map((form) => actionButton(form, hasBy(form) ? { by: ctx.seat } : {}, view, ctx))),
    ];
  }

  return { render };
}
