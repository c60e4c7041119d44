// The door to the referee view: the PIN from the hub's QR code, or a keypad.

import { get, pause, post, Refusal } from "../kit/api.js";
import { icon, logo } from "../kit/art.js";
import { h, patch } from "../kit/dom.js";
import { banner } from "../kit/overlays.js";
import { mountAddons } from "../kit/site.js";

const HINT = "The hub shows its PIN when it starts.";

/** Resolves to the session, once this browser is the referee. */
export async function signIn(app) {
  const pin = takePin();
  const session = await reachHub();
  if (session.referee) return session;
  let hint = HINT;
  if (pin) {
    try {
      return await post("session", { pin });
    } catch (error) {
      hint = error.message;
    }
  }
  return new Promise((resolve) => keypad(app, hint, resolve));
}

// Out of the address bar at once, so that it is neither on show nor in a bookmark.
function takePin() {
  const pin = new URLSearchParams(location.hash.slice(1)).get("pin");
  if (pin !== null) history.replaceState(null, "", location.pathname + location.search);
  return pin;
}

async function reachHub() {
  for (;;) {
    try {
      const session = await get("session");
      banner("offline", null);
      return session;
    } catch (error) {
      banner("offline", error.message);
      await pause(2000);
    }
  }
}

function keypad(app, hint, resolve) {
  let typed = "";
  let mounted = false;

  function done(session) {
    removeEventListener("hashchange", scanned);
    resolve(session);
  }

  async function send(pin) {
    if (!pin) return;
    try {
      done(await post("session", { pin }));
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      hint = error.message;
      type("");
    }
  }

  function type(digits) {
    typed = digits;
    draw();
  }

  function mount(parent) {
    if (!mounted) mountAddons("signin", parent, { signedIn: async () => done(await reachHub()) });
    mounted = true;
  }

  const scanned = () => send(takePin());
  const digit = (n) => h("button", { onclick: () => type(typed + n) }, n);
  const draw = () => patch(app, h("main", h("div.doorway.stack.sign-in", logo(),
    h("form.panel.stack", { onsubmit: (event) => { event.preventDefault(); send(typed); } },
      h("h1", "Referee's PIN"),
      h("input", {
        type: "password", inputmode: "none", autocomplete: "off", "aria-label": "PIN",
        value: typed, oninput: (event) => type(event.target.value),
      }),
      h("p.hint", { role: "status", class: { wrong: hint !== HINT } }, hint),
      h("div.keypad", [1, 2, 3, 4, 5, 6, 7, 8, 9].map(digit),
        h("button.quiet", { "aria-label": "Delete", onclick: () => type(typed.slice(0, -1)) }, icon("left")),
        digit(0),
        h("button.primary", { type: "submit", "aria-label": "Sign in" }, icon("check"))),
      h("div", { keep: true, hook: mount })),
    h("a.button.quiet", { href: "/seat" }, icon("phone"), "I am only playing"))));

  addEventListener("hashchange", scanned);
  draw();
  app.querySelector("input").focus();
}
