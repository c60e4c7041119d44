// A phone's first screen: tap your name, or type it.

import { attempt, get, post } from "../kit/api.js";
import { logo, portrait } from "../kit/art.js";
import { h, patch } from "../kit/dom.js";
import { recall, remember } from "../kit/memory.js";
import { fold } from "../kit/words.js";

const REFRESH_MS = 3000;

/** Resolves to the session, once this device holds a seat. `why` says what became of the last. */
export function askName(app, why) {
  return new Promise((resolve) => {
    let [players, taken, typed, timer, done] = [null, [], recall("name", ""), null, false];

    async function claim(player) {
      const session = await attempt(post("seats", { player }));
      if (!session || done) return;
      done = true;
      clearTimeout(timer);
      remember("name", player);
      resolve(session);
    }

    function submit(event) {
      event.preventDefault();
      claim(players.find((name) => fold(name) === fold(typed)) ?? typed);
    }

    function choice(name) {
      const disabled = taken.includes(fold(name));
      return h("button.who", { key: name, disabled, onclick: () => claim(name) },
        portrait(name), h("span.grow", h("bdi.name", name), disabled && h("small", "has a phone")));
    }

    const draw = () => patch(app, h("main", h("div.doorway.joining.stack", logo(),
      h("form.panel.stack", { onsubmit: submit },
        h("h1", "Who are you?"),
        why && h("p", why),
        players.length > 0 && h("div.whos", players.map(choice)),
        h("label.field",
          h("span", players.length ? "Or another name" : "Your name"),
          h("input", {
            value: typed, maxlength: 40, required: true, autocomplete: "nickname",
            autocapitalize: "words", enterkeyhint: "go",
            oninput: (event) => (typed = event.target.value),
          })),
        h("button.primary.big", { type: "submit" }, "Take my seat")))));

    async function refresh() {
      const [session, view] = await Promise.all([get("session"), get("state?as=public")])
        .catch(() => [null, null]);
      if (done) return;
      // The list stays as it is under someone who has begun to type.
      if (!players || (view && !document.activeElement?.matches("input"))) players = view?.players ?? [];
      taken = session?.taken.map(fold) ?? taken;
      draw();
      timer = setTimeout(refresh, REFRESH_MS);
    }

    refresh();
  });
}
