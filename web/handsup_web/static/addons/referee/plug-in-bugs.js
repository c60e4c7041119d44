// A bug in somebody's game or kind of pad, where its author will see it. The hub's side is handsup/blame.py.

import { banner } from "../../kit/overlays.js";

const PREFIX = "Plug-in bug: ";
const LOOK_MS = 1000;

export function mount({ ctx }) {
  const seen = new Set();

  function show() {
    const bug = ctx.pads.problems.find((problem) => problem.startsWith(PREFIX) && !seen.has(problem));
    const hide = () => {
      seen.add(bug);
      show();
    };
    banner("plug-in", bug, { label: "Hide", onclick: hide });
  }

  setInterval(show, LOOK_MS);
}
