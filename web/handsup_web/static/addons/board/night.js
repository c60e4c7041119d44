// The recap, which fills the TV from the end of a night until the next guest or match.

import { attempt, get } from "../../kit/api.js";
import { h, patch } from "../../kit/dom.js";
import { recap } from "../../night/recap.js";
import { isRecapUp, watchLobby } from "../../shell/lobby/state.js";

export function mount({ ctx, slot, onView, menu }) {
  let shown = null;
  let ended = null;
  const draw = () => {
    const night = isRecapUp(ctx.view) && ended;
    document.body.classList.toggle("n-ended", Boolean(night));
    patch(slot, night && h("div.n-screen", { role: "main", tabindex: 0 }, h("h1.unseen", "Hands Up scoreboard"), recap(night)));
  };

  watchLobby(draw, () => Boolean(ended));
  menu({ label: "Tonight's standings", icon: "trophy", href: "/history/night" });
  onView(async ({ recap: number = null }) => {
    if (number === shown && !ctx.fresh) return;
    const isNews = !ctx.fresh;
    shown = number;
    const night = number && (await attempt(get(`night?number=${number}`)));
    if (number !== shown) return;
    ended = night;
    draw();
    if (night && isNews) ctx.play("win");
  });
}
