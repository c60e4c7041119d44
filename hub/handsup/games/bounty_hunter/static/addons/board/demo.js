// In `handsup demo`, a strip under the scoreboard from which a visitor plays one seat.

import { attempt, get, pause, post } from "../../../../kit/api.js";
import { die, portrait } from "../../../../kit/art.js";
import { h, patch } from "../../../../kit/dom.js";

const POLL_MS = 150;
const KEYS = { p: "sit", s: "skip", escape: "stand", " ": "roll", h: "dome", d: "declare" };
const LIGHTS = { idle: "Off", armed: "Armed", race: "Race", escaped: "Escaped", captured: "Captured", forfeit: "Forfeit" };

export function mount({ slot, ctx, onView }) {
  let seat = null;
  let asked = false;
  let polling = false;
  let keys = Promise.resolve();

  const isPlayable = () => seat && ctx.view.game === "bounty-hunter" && ctx.view.seating[seat.player];
  const draw = () => {
    document.body.dataset.demo = !isPlayable() ? "" : seat.seated ? "seated" : "invited";
    drawStrip();
  };
  const drawStrip = () => patch(slot, isPlayable() && h("section.demo-seat", { "aria-label": "Your demo seat" },
    seat.seated ? controls(seat, ctx.view, send) : invitation(seat, ctx.view, send)));

  // The stream is public, so the visitor's card and die have to be asked for.
  async function poll() {
    if (polling) return;
    polling = true;
    do {
      await pause(POLL_MS);
      if (!document.hidden) seat = (await get("demo").catch(() => ({}))).visitor || null;
      draw();
    } while (seat && seat.seated);
    polling = false;
  }

  function send(key) {
    keys = keys.then(() => attempt(post("demo", { key }))).then(() => void poll());
  }

  function keyOf(event) {
    if (!isPlayable() || event.ctrlKey || event.metaKey || event.altKey) return null;
    if (document.querySelector("dialog[open]")) return null;
    const key = /^[1-8]$/.test(event.key) ? `seat${event.key}` : KEYS[event.key.toLowerCase()];
    if (key === "skip") return ctx.view.lesson ? key : null;
    return seat.seated === (key === "sit") ? null : key;
  }

  addEventListener("keydown", (event) => {
    const key = keyOf(event);
    if (key) event.preventDefault();
    if (key && !event.repeat) send(key);
  });
  // Firefox presses the focused button when the space bar comes up.
  addEventListener("keyup", (event) => keyOf(event) && event.preventDefault());
  onView((view) => {
    // Once for each connection, which is all that a real hub ever hears of this.
    if (ctx.fresh) asked = false;
    if (view.game && !asked) poll();
    asked = asked || Boolean(view.game);
    draw();
  });
}

const skipButton = (view, send) => view.lesson &&
  h("button", { key: "skip", onclick: () => send("skip") }, h("kbd", "S"), view.lesson.page ? "Skip the lesson" : "Skip the practice");

function invitation({ player }, view, send) {
  return [
    portrait(player),
    h("p.pitch", h("b", "This is a demo. "), "Bots are playing on simulated pads."),
    h("button.primary", { onclick: () => send("sit") }, h("kbd", "P"), `Play as ${player}`),
    skipButton(view, send),
  ];
}

function controls(seat, view, send) {
  const { player, hunter, wanted, face, rolling, cue } = seat;
  const racing = view.phase === "capture";
  const hit = wanted.includes(face);
  const key = (name, cap, label, enabled, urgent) =>
    h("button", { key: name, class: { primary: enabled && urgent }, disabled: !enabled, onclick: () => send(name) },
      h("kbd", cap), h("bdi.name", label));
  const running = cue === "race";
  const targets = view.players.map((name, place) => name !== player &&
    key(`seat${place + 1}`, place + 1, name, hunter && racing, hit && racing && (view.rounds.slice(-1)[0].verdicts[name] || {}).outcome === "open"));
  return [
    portrait(player, hunter ? "hunter" : cue),
    h("p.advice", { role: "status" },
      h("b", wanted.length ? `${player}, ${view.heat ? "in the standoff" : hunter ? "you are the hunter" : "you are a fugitive"}` : `You are ${player}`),
      h("span", advice(seat, view, hit))),
    gauge("You need", wanted.map(die)),
    gauge("Your die", h("span.thrown", { class: { rolling, hit } }, face ? die(face) : h("span.blank"))),
    gauge("Your pad", h("span.light", { class: cue }), LIGHTS[cue] || cue),
    h("div.keys",
      h("div",
        key("roll", "Space", "Roll", wanted.length > 0, running && !hit),
        key("dome", "H", "Hands up", wanted.length > 0 && !hunter, running && hit),
        key("declare", "D", "Declare", hunter && view.phase === "discovery", true),
        key("stand", "Esc", "Leave", true, false),
        view.lesson && key("skip", "S", "Skip", true, true)),
      h("div", targets)),
  ];
}

function gauge(label, ...shown) {
  return h("div.gauge", { key: label }, h("span.eyebrow", label), h("span.reading", shown));
}

function advice({ hunter, wanted, cue }, view, hit) {
  if (!wanted.length) return "Your card comes with the next deal.";
  if (view.phase === "discovery") return hunter ? "Press D when they least expect it." : "Do not roll until the horn.";
  if (view.heat && view.heat.state !== "go") return "Do not roll until the go.";
  if (view.phase === "review") return "The race is run.";
  if (cue !== "race") return "Wait for the others.";
  if (!hit) return "Roll, and keep rolling!";
  return hunter ? "Press a number, then roll again!" : "That’s it. Press H!";
}
