// Offers to deal in a guest who has scanned in since the match began. At the table's pace the gap
// between rounds is a few seconds, which is too short to find them in a menu.

import { get } from "../../../../kit/api.js";
import { h, patch } from "../../../../kit/dom.js";
import { recall, remember } from "../../../../kit/memory.js";
import { fold } from "../../../../kit/words.js";
import { onNotices } from "../../../../shell/notices.js";
import { may } from "../../readings.js";

export function mount({ ctx, slot, onView }) {
  /** @type {string[]} */
  let arrived = [];
  let askedAbout = "";
  let wasGap = false;

  const isGap = () => ctx.view?.game === "bounty-hunter" && may(ctx.view, "join");
  const isOutside = (name) => !ctx.view.players.some((player) => fold(player) === fold(name));
  const memory = () => `not dealt in ${ctx.view.match}`;
  const putOff = () => recall(memory(), [], "sessionStorage");

  /** The lobby knows who would play and who only watches. It is asked when the outsiders change. */
  async function check() {
    if (isGap()) {
      const outsiders = ctx.pads.taken.filter(isOutside);
      const about = JSON.stringify([ctx.view.match, outsiders]);
      if (about !== askedAbout) {
        askedAbout = about;
        arrived = [];
        const lobby = outsiders.length ? await get("lobby").catch(() => null) : { guests: [] };
        if (about !== askedAbout) return;
        if (lobby) arrived = lobby.guests.filter((guest) => guest.playing && guest.phone).map((guest) => guest.player).filter(isOutside);
        else askedAbout = "";
      }
    }
    draw();
  }

  function later(player) {
    remember(memory(), [...putOff(), player], "sessionStorage");
    draw();
  }

  function draw() {
    const player = isGap() && arrived.find((name) => !putOff().includes(name));
    patch(slot, player && h("section.seat-request.latecomer.panel", { key: player, role: "status" },
      h("p", h("b", h("bdi", player)), " has arrived, and would start at 0 points."),
      h("div.row",
        h("button", { onclick: () => later(player) }, "Next match"),
        h("button.primary", { onclick: () => ctx.act({ do: "join", player }) }, "Deal them in"))));
  }

  onNotices(check);
  onView(() => {
    // A host's phone does not follow the seats during a round.
    if (isGap() && !wasGap) ctx.pads.refresh().then(check);
    wasGap = isGap();
    if (wasGap) arrived = arrived.filter(isOutside); // Or whoever joins and leaves would be offered again.
    draw();
  });
}
