// The night, in the referee's menu. This device also tells the hub the date: a Pi has no clock.

import { post } from "../../kit/api.js";
import { endNight, openWaiting, putAway } from "../../night/hosting.js";

export function mount({ ctx, onView, menu }) {
  // A phone with a seat shows the recap and the standings itself.
  const end = async () => (await endNight(ctx.view)) && !ctx.ownSeat && location.assign("/history/night");
  menu({ label: "Put away for later", icon: "clock", onclick: putAway, when: () => ctx.view.game && !ctx.view.winners?.length });
  menu({ label: "Resume a match", icon: "play", onclick: () => openWaiting(ctx) });
  menu({ label: "Tonight's standings", icon: "trophy", href: "/history/night", when: () => !ctx.ownSeat });
  menu({ label: "End the night", icon: "power", onclick: end });

  // Sent again at each reconnection, so a failure needs no word.
  const tellDate = () => post("clock", { now_ms: Date.now() }).catch(() => {});
  if (!ctx.fresh) tellDate();
  onView(() => ctx.fresh && tellDate());
}
