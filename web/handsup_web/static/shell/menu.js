// A shell's menu, which games and add-ons add to.

import { h } from "../kit/dom.js";
import { icon } from "../kit/icons.js";
import { redrawSheets, sheet } from "../kit/overlays.js";

/** What the add-ons have put in, by label: they load in any order. */
export const added = [];

/** On slow Wi-Fi the menu can be open before an add-on has loaded. */
export function addToMenu(item) {
  added.push(item);
  added.sort((a, b) => a.label.localeCompare(b.label));
  redrawSheets();
}

// A game and an add-on may each link to the same page, and the host's phone has two roles' items.
const isSame = (a, b) => a.label === b.label || (a.href && a.href === b.href);
const once = (items) => items.filter((item) => items.find((other) => isSame(item, other)) === item);

/** items() lists {label, icon, href or onclick, when}. An item with `when()` shows only while that holds. */
export function menuButton(items) {
  const entry = (item, close) => item.href
    ? h("a.button", { key: item.label, href: item.href }, icon(item.icon || "right"), item.label)
    : h("button", { key: item.label, onclick: () => { close(); item.onclick(); } },
      icon(item.icon || "right"), item.label);
  const open = () => sheet("Menu", ({ close }) =>
    h("div.menu", once(items().filter((item) => item && (!item.when || item.when()))).map((item) => entry(item, close))));
  return h("button.quiet.round", { "aria-label": "Menu", onclick: open }, icon("menu"));
}
