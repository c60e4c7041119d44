// The referee takes a seat, which turns their device into the host's phone.

import { attempt, post } from "../kit/api.js";
import { ownSeats } from "../kit/curtain.js";
import { h } from "../kit/dom.js";
import { recall, remember } from "../kit/memory.js";
import { sheet, toast } from "../kit/overlays.js";
import { nameProblem, tidyName } from "../kit/words.js";

const PHONE_PX = 500;

let typed = recall("name", "");

export const isPhoneSized = () => Math.min(screen.width, screen.height) < PHONE_PX;

async function takeSeat(event) {
  event.preventDefault();
  const problem = nameProblem(typed);
  if (problem) return toast(problem, "refusal");
  const player = tidyName(typed);
  if (!(await attempt(post("seats", { player })))) return;
  remember("name", player);
  location.replace("/seat");
}

export function playTooForm() {
  return h("form.play-too", { onsubmit: takeSeat, novalidate: true },
    h("input", {
      value: typed, "aria-label": "Your own seat", placeholder: "Playing? Your name", maxlength: 40,
      autocomplete: "nickname", autocapitalize: "words", enterkeyhint: "go",
      oninput: (event) => (typed = event.target.value),
    }),
    h("button.primary", { type: "submit" }, "Play too"));
}

export function playTooItem(session) {
  if (ownSeats(session).length) return { label: "My seat", icon: "phone", href: "/seat" };
  const open = () => sheet("Play too", () => [
    h("p", "This device becomes your pad, and stays the referee. It shows you nobody else's cards."),
    playTooForm(),
  ]);
  return { label: "Play too", icon: "phone", onclick: open };
}
