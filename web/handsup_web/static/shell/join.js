// A phone's first screen: a regular taps their name, and others type it. Some seats have to be asked for.

import { attempt, get, post, Refusal, request } from "../kit/api.js";
import { logo, portrait } from "../kit/art.js";
import { h, patch } from "../kit/dom.js";
import { recall, remember } from "../kit/memory.js";
import { fittedName } from "../kit/names.js";
import { fold, isComputer, nameProblem, tidyName } from "../kit/words.js";

const REFRESH_MS = 3000;
const ASKING_MS = 700;
const NAMES_AT_FIRST = 10;

/** Resolves to the session, once this device holds a seat. `why` says what became of the last. */
export function askName(app, why) {
  return new Promise((resolve) => {
    let session = { seats: [], taken: [], lost: [], asking: null };
    let names = [];
    let hasListed = false;
    let most = NAMES_AT_FIRST;
    let typed = recall("name", "");
    let isClaiming = false;
    let isDone = false;
    let timer;

    function adopt(next) {
      if (isDone) return;
      session = { lost: [], ...next };
      if (!session.seats.length) return draw();
      isDone = true;
      clearTimeout(timer);
      remember("name", session.seats[0]);
      resolve(next);
    }

    async function claim(player) {
      if (isClaiming) return;
      isClaiming = true;
      why = null;
      try {
        adopt(await post("seats", { player }));
      } catch (error) {
        if (!(error instanceof Refusal)) throw error;
        await refresh();
        if (!session.asking || session.asking.declined) why = error.message;
      }
      isClaiming = false;
      if (!isDone) draw();
    }

    function submit(event) {
      event.preventDefault();
      why = nameProblem(typed);
      if (why) draw();
      else claim(tidyName(typed));
    }

    function choice(name) {
      const isTaken = session.taken.map(fold).includes(fold(name));
      return h("button.who", { key: name, class: { quiet: isTaken }, onclick: () => claim(name) },
        portrait(name), h("span.grow", fittedName(name, names), isTaken && h("small", "has a phone")));
    }

    function showAll() {
      most = Infinity;
      draw();
    }

    function form() {
      const { asking, lost } = session;
      const said = why || (asking && `The referee did not give this phone ${asking.player}'s seat.`);
      return h("form.panel.stack", { onsubmit: submit, novalidate: true },
        h("h1", "Who are you?"),
        lost.map((name) => h("button.primary.big", { key: name, onclick: () => claim(name) }, h("span", "Carry on as ", h("bdi", name)))),
        names.length > 0 && h("div.whos", names.slice(0, most).map(choice)),
        names.length > most && h("button.quiet", { onclick: showAll }, "More names"),
        h("label.field",
          h("span", names.length ? "Or another name" : "Your name"),
          h("input", {
            value: typed, maxlength: 40, autocomplete: "nickname", autocapitalize: "words", enterkeyhint: "go",
            oninput: (event) => (typed = event.target.value),
          })),
        h("button.big", { type: "submit", class: { primary: !lost.length } }, "Take my seat"),
        said && h("p.problem", { key: said, role: "alert", hook: reveal }, said));
    }

    function waiting({ player, ticket }) {
      const withdraw = async () => adopt((await attempt(request("DELETE", "seats/request"))) ?? session);
      return h("div.panel.stack",
        h("h1", "Asking the referee"),
        h("p", { role: "status" }, "This phone gets ", h("bdi", player), "'s seat as soon as the referee allows it."),
        h("p.ticket", `Ticket ${ticket}`),
        session.taken.map(fold).includes(fold(player)) &&
          h("p", "Another phone has that name. If that is someone else, go back and add an initial to yours."),
        h("button.quiet", { onclick: withdraw }, "Never mind"));
    }

    const draw = () => patch(app, h("main", h("div.doorway.joining.stack", logo(),
      session.asking && !session.asking.declined ? waiting(session.asking) : form())));

    async function refresh() {
      const [next, view, lobby] = await Promise.all([get("session"), get("state?as=public"), get("lobby")]).catch(() => []);
      // Nothing moves under someone who has begun to type, and nobody's name moves at all.
      if (next && !document.activeElement?.matches("input")) {
        // Guests who scan in meanwhile are not added, or each would push the name box down.
        const isOffered = (name) => !hasListed || names.includes(name) || !next.taken.includes(name);
        const others = [...lobby.guests.map((guest) => guest.player), ...lobby.regulars, ...next.taken].filter(isOffered);
        const present = [...(view.players ?? []), ...others].filter((name) => !isComputer(name));
        hasListed = true;
        const kept = names.filter((name) => present.includes(name));
        names = [...kept, ...present].filter((name, place, all) => all.map(fold).indexOf(fold(name)) === place);
      }
      adopt(next ?? session);
      clearTimeout(timer);
      if (!isDone) timer = setTimeout(refresh, session.asking?.declined === false ? ASKING_MS : REFRESH_MS);
    }

    refresh();
  });
}

const revealed = new WeakSet();

function reveal(element) {
  if (!revealed.has(element)) queueMicrotask(() => element.scrollIntoView({ block: "nearest" }));
  revealed.add(element);
}
