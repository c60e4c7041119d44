// Ready-made buttons and dice, and learning a keyboard's keys by pressing them.

import { attempt, get, post } from "../../kit/api.js";
import { icon } from "../../kit/art.js";
import { h } from "../../kit/dom.js";
import { sheet } from "../../kit/overlays.js";

const PADS = [1, 2, 3, 4, 5, 6, 7, 8];
const ROLES = { main: "Main", call: "Call", roll: "Roll" };

export function mount({ menu }) {
  menu({ label: "USB buttons and smart dice", icon: "pad", onclick: open });
}

async function open() {
  let devices = await attempt(get("devices"));
  let waiting = null;
  if (!devices) return;

  async function send(path, body) {
    waiting = body;
    shown.redraw();
    devices = (await attempt(post(`devices/${path}`, body))) ?? devices;
    waiting = null;
    shown.redraw();
  }

  function row(pad) {
    const learnt = devices.keys[`keys${pad}`] ?? [];
    const disabled = Boolean(waiting || devices.usb);
    const key = ([role, label]) => h("button", {
      disabled,
      "aria-label": `Pad ${pad}: learn ${label}`,
      "aria-pressed": String(learnt.includes(role)),
      onclick: () => send("learn", { pad, role }),
    }, learnt.includes(role) && icon("check"), label);
    return h("li", { key: pad }, h("b", `keys${pad}`), Object.entries(ROLES).map(key),
      h("button.quiet", {
        disabled: disabled || learnt.length === 0,
        "aria-label": `Pad ${pad}: forget`,
        onclick: () => send("forget", { pad }),
      }, "Forget"));
  }

  const prompt = () => waiting?.role
    ? `Now press the key for pad ${waiting.pad}.`
    : "Tap Main, then press a key. Call and Roll are optional.";
  const shown = sheet("USB buttons and smart dice", () => [
    h("p", h("b", "Buzz! handsets. "), devices.usb || "Plug them in, and they appear among the pads."),
    h("p", h("b", "Pixels dice. "), devices.pixels || "Wake them nearby, and they appear among the pads."),
    h("p.devices-prompt", { role: "status" }, h("b", "Keyboards and encoders. "), prompt()),
    h("ul.devices-keys", PADS.map(row)),
  ]);
}
