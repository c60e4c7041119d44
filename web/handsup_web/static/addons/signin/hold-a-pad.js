// For a hub with no screen to show its PIN: whoever can reach a pad may let this tablet in.

import { attempt, get, pause, post, request } from "../../kit/api.js";
import { icon } from "../../kit/art.js";
import { h, patch } from "../../kit/dom.js";
import { sheet, toast } from "../../kit/overlays.js";

const POLL_MS = 400;

export function mount({ slot, signedIn }) {
  let asking = false;

  async function ask() {
    if (asking) return;
    asking = true;
    let knock = await attempt(post("session/knock"));
    if (knock) {
      let open = true;
      const shown = sheet("Hold a pad", () => [
        h("p", "The pads are flashing. ", h("b", "Press any pad's button, and hold it for two seconds.")),
        h("p.soft", "If a home-made pad does not answer to that, press it five times quickly."),
        h("p.eyebrow", `${Math.ceil(knock.left_ms / 1000)} s left`),
      ], () => (open = false));
      while (open && knock.status === "waiting") {
        await pause(POLL_MS);
        knock = await get("session/knock").catch(() => knock);
        shown.redraw();
      }
      shown.close();
      if (knock.status === "answered") signedIn();
      else if (knock.status === "over") toast("No pad was held in time. Ask again.", "refusal");
      else await attempt(request("DELETE", "session/knock"));
    }
    asking = false;
  }

  patch(slot, h("button", { style: "width: 100%", onclick: ask }, icon("pad"), "No PIN? Hold a pad"));
}
