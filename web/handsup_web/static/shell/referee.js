// The tablet: sign in, set a match up, then referee it.

import { get } from "../kit/api.js";
import { h, patch } from "../kit/dom.js";
import { mountAddons } from "../kit/site.js";
import { openStage } from "../kit/stage.js";
import { menuButton } from "./menu.js";

const added = [];
const session = await get("session");
const draw = () => patch(document.getElementById("app"), [
  h("header.bar", h("h1", "Referee"), menuButton(() => [...stage.menu(), ...added])),
  h("main", stage.content()),
]);
const stage = openStage({ role: "referee", session, draw });
mountAddons("referee", document.body, {
  ctx: stage.ctx, onView: stage.onView, menu: (item) => added.push(item),
});
