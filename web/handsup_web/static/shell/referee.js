// The tablet: sign in, set a match up, then referee it.

import { keepAwake } from "../kit/awake.js";
import { ownSeats } from "../kit/curtain.js";
import { h, patch } from "../kit/dom.js";
import { loadCss } from "../kit/site.js";
import { menuButton } from "./menu.js";
import { isPhoneSized, playTooForm, playTooItem } from "./play-too.js";
import { openRefereeing } from "./refereeing.js";
import { signIn } from "./sign-in.js";

const app = document.getElementById("app");

function referee(session) {
  const part = openRefereeing({ session, draw });
  const menu = () => [...part.menu(), playTooItem(session)];

  function draw() {
    if (!part.ctx.view) return;
    patch(app, [
      h("header.bar",
        h("span.brand", h("span.wordmark", { role: "img", "aria-label": "Hands Up" })),
        h("h1", part.title()), part.tools(), menuButton(menu)),
      part.isSettingUp() && isPhoneSized() && playTooForm(),
      h("main", part.content()),
    ]);
  }
}

keepAwake();
const [session] = await Promise.all([signIn(app), loadCss("/static/css/host.css")]);
// The history and the seat page send people here only to sign in.
const next = new URLSearchParams(location.search).get("next") ?? "";
if (/^\/(history($|[/?])|seat$)/.test(next)) location.replace(next);
// This page is no pad, so a host who plays would fall silent on it.
else if (isPhoneSized() && ownSeats(session).length) location.replace("/seat");
else referee(session);
