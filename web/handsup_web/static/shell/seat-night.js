// The night on a phone: tonight's standings in a sheet, and the recap once the host has ended it.
// Neither leaves the page, which would silence the phone as a pad.

import { attempt, get } from "../kit/api.js";
import { h } from "../kit/dom.js";
import { sheet } from "../kit/overlays.js";
import { recap, standingsList } from "../night/recap.js";
import { isRecapUp } from "./lobby/state.js";

async function openStandings() {
  const night = await attempt(get("night"));
  if (!night) return;
  sheet("Tonight's standings", () => (night.standings.length ? standingsList(night) : h("p", "No match has been finished tonight.")));
}

export function openNight({ ctx, onView }) {
  let number = null;
  let ended = null;

  onView(async ({ recap: latest = null }) => {
    if (latest === number && (ended || !ctx.fresh)) return;
    const isNews = !ctx.fresh;
    [number, ended] = [latest, null];
    const night = latest && (await attempt(get(`night?number=${latest}`)));
    if (!night || latest !== number) return;
    ended = night;
    if (isNews && ctx.referee) ctx.play("win");
    ctx.redraw();
  });

  return {
    item: { label: "Tonight's standings", icon: "trophy", onclick: openStandings },
    recap: () => ended && isRecapUp(ctx.view) && recap(ended),
  };
}
