// The photo finish of a round or a standoff heat, for the scoreboard, the referee and the history.

import { h } from "../../kit/dom.js";
import { replayOf, styled } from "../../kit/finish/replay.js";
import { sheet } from "../../kit/overlays.js";
import { storyOf } from "./finish/story.js";

export const photoFinish = (race, options) => replayOf(storyOf(race), options);

/** Opens it in a sheet, with a button for each close-up. */
export async function openPhotoFinish(race, player) {
  await styled;
  const { shots } = storyOf(race);
  const title = `Photo finish: ${race.verdicts ? "round" : "heat"} ${race.number}`;
  sheet(title, ({ redraw }) => [
    photoFinish(race, { player }),
    shots.length > 1 && h("div.choices.shots", shots.map((shot) => h("button", {
      "aria-pressed": shot.player === player,
      onclick() {
        player = shot.player === player ? undefined : shot.player;
        redraw();
      },
    }, h("bdi", shot.player)))),
  ]).element.classList.add("finish-sheet");
}
