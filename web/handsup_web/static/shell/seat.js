// A phone: take a name, then show that player's page.

import { attempt, get, post } from "../kit/api.js";
import { logo } from "../kit/art.js";
import { keepAwake } from "../kit/awake.js";
import { h, patch } from "../kit/dom.js";
import { openStage } from "../kit/stage.js";

const app = document.getElementById("app");

async function start() {
  const session = await get("session");
  if (session.seats.length) sit(session);
  else askName(session, await get("state"));
}

function askName(session, view) {
  const claim = async (player) => {
    const claimed = await attempt(post("seats", { player }));
    if (claimed) sit(claimed);
  };
  const submit = (event) => {
    event.preventDefault();
    claim(event.target.elements.player.value);
  };
  const free = (view.players ?? []).filter((name) => !session.taken.includes(name));
  patch(app, h("main", h("div.doorway.stack", logo(),
    h("form.panel.stack", { onsubmit: submit },
      h("h1", "Who are you?"),
      free.map((name) => h("button", { onclick: () => claim(name) }, name)),
      h("input", { name: "player", "aria-label": "Your name", maxlength: 40, required: true }),
      h("button.primary", { type: "submit" }, "Take my seat")))));
}

function sit(session) {
  const [seat] = session.seats;
  const draw = () => patch(app, h("main", h("h1.unseen", seat),
    stage.content() || h("p.panel.doorway", "You are in. The referee starts the match.")));
  const stage = openStage({ role: "seat", seat, session, draw, onDenied: start });
}

keepAwake();
start();
