// Claiming a pad from a phone: ask, press it when told to, and say that the press was yours.

import { icon } from "../../kit/art.js";
import { h } from "../../kit/dom.js";
import { lobby, tell } from "./state.js";

/** @param {import("./state.js").Guest} guest */
export function padClaim({ player, pads }) {
  const { claim } = lobby;
  const button = (look, words, path, more = {}) =>
    h(`button${look}`, { key: words, onclick: () => tell(path, { player, ...more }) }, words);
  const again = (look, words) => button(look, words, "lobby/claim");
  const cancel = button(".quiet", "Cancel", "lobby/claim/withdraw");
  const box = (isAsking, words, ...buttons) => h("div.g-pad", { class: isAsking ? "paper" : "plank" },
    h("p", { role: "status" }, icon("pad"), h("span", words)), h("div.g-pair", buttons));

  if (claim?.player === player) {
    if (claim.clash) return box(true, "Two pads were pressed. Ask the others to wait.", again(".primary", "Try again"), cancel);
    if (!claim.pad) return box(true, "Press your pad now.", cancel);
    return box(true, ["Did you just press ", h("bdi", claim.pad), "?"],
      button(".primary", "That was me", "lobby/claim/confirm", { pad: claim.pad }), again(".quiet", "Not me"));
  }
  if (claim && lobby.waiting.includes(player)) {
    return box(false, ["Do not press yet. ", h("bdi", claim.player), " goes first."], cancel);
  }
  if (pads.length) return box(false, ["Your pad is ", h("bdi", pads[0]), "."], button(".quiet", "Give it back", "lobby/pads", { pads: [] }));
  return lobby.spare_pads > 0 && box(false, "Play on this phone, or on a real pad.", again("", "Claim a pad"));
}
