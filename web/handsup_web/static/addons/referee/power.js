// Shuts the Pi down, on a hub that may.

import { attempt, get, post } from "../../kit/api.js";
import { h } from "../../kit/dom.js";
import { confirm, sheet } from "../../kit/overlays.js";

export function mount({ menu }) {
  get("power").then((reply) => {
    if (reply.may_shut_down) menu({ label: "Shut down the Pi", icon: "power", onclick: shutDown });
  }, () => {});
}

async function shutDown() {
  const warning = "Every screen and pad will stop. The match is saved, and carries on when the Pi is next plugged in.";
  if (!(await confirm("Shut down the Pi?", warning, "Shut down"))) return;
  if (!(await attempt(post("power", { confirm: "shut down" })))) return;
  sheet("Shutting down", () => [
    h("p", "Wait half a minute, until the Pi's green light has stopped flickering. Then it is safe to unplug."),
  ]);
}
