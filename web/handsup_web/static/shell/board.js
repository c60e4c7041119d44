// The TV: the game's scoreboard, or between matches, the lobby.
// Where available: fullscreenEnabled, fullscreenElement, exitFullscreen, requestFullscreen

import { keepAwake } from "../kit/awake.js";
import { h, patch } from "../kit/dom.js";
import { followFaces } from "../kit/faces.js";
import { mountAddons } from "../kit/site.js";
import { soundButton } from "../kit/sound.js";
import { openStage } from "../kit/stage.js";
import { keepFlexGaps } from "./flex-gap.js";
import { openWall } from "./lobby/wall.js";
import { addToMenu, added, menuButton } from "./menu.js";

const stage = openStage({ role: "board", draw });
const wall = openWall(stage);

function draw() {
  const { view } = stage.ctx;
  patch(document.getElementById("app"), [
    h("main", { tabindex: 0 }, h("h1.unseen", "Hands Up scoreboard"), view && (wall.isWanted() ? wall.render() : stage.content())),
    h("nav.corner", { "aria-label": "Scoreboard" }, soundButton(), menuButton(menu)),
  ]);
}

function menu() {
  const fill = () => document.fullscreenElement
    ? document.exitFullscreen()
    : document.documentElement.requestFullscreen();
  return [
    ...wall.menu(),
    ...stage.menu(),
    document.fullscreenEnabled && { label: "Full screen", icon: "expand", onclick: fill },
    { label: "Referee", icon: "hunter", href: "/referee" },
    { label: "Take a seat", icon: "phone", href: "/seat" },
    { label: "History", icon: "book", href: "/history" },
    ...added,
  ];
}

draw();
keepAwake();
keepFlexGaps();
followFaces(stage.onView);
mountAddons("board", document.body, { ctx: stage.ctx, onView: stage.onView, menu: addToMenu });
