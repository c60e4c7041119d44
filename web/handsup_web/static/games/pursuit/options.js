// Who the computer plays in Pursuit.

import { h } from "../../kit/dom.js";

export function render(options, form) {
  const named = options.computer ?? [];
  const computer = form.players.filter((name) => named.includes(name));
  if (computer.length < named.length) queueMicrotask(() => form.set({ computer }));
  const flip = (name) =>
    form.set({ computer: form.players.filter((other) => computer.includes(other) !== (other === name)) });
  return [
    h("p", `${form.players[0] ?? "The first player"} is the Fugitive. The others pursue, in seat order.`),
    h("div.field", { role: "group", "aria-label": "Played by the computer" }, h("span", "Played by the computer"),
      h("div.choices", form.players.map((name) =>
        h("button", { key: name, "aria-pressed": computer.includes(name), onclick: () => flip(name) }, name))),
      h("small.soft", "To play alone, add a name and give it to the computer.")),
  ];
}
