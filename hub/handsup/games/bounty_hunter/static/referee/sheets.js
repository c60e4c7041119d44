// What the referee needs now and then, each in a sheet over the table.

import { attempt, get } from "../../../kit/api.js";
import { icon, portrait, stamp } from "../../../kit/art.js";
import { h } from "../../../kit/dom.js";
import { fittedName } from "../../../kit/names.js";
import { sheet, toast } from "../../../kit/overlays.js";
import { duration, fold, nameProblem, tidyName } from "../../../kit/words.js";
import { otherBounty } from "../bounty-buttons.js";
import { isCounting } from "../pace.js";
import { entry, hubDeals, may, openRound } from "../readings.js";

const SHOUT_TO_TAP_MS = 10000;
const OVER = h("p", "The table has moved on.");

function nameButtons(names, onclick, more = () => ({}), last = null) {
  return h("div.choices", names.map((name) =>
    h("button", { key: name, onclick: () => onclick(name), ...more(name) }, h("bdi.name", name))), last);
}

export function openFugitive(ctx, player) {
  const other = otherBounty(ctx, player);
  sheet(player, () => {
    const verdict = entry(openRound(ctx.view)?.verdicts ?? {}, player);
    if (!verdict) return OVER;
    return [
      !hubDeals(ctx.view) && other.field(),
      h("div", stamp(verdict.outcome)),
      h("p", verdict.reason),
      verdict.outcome !== "open" && !verdict.firm &&
        h("p", "This could still change: a pad has yet to answer, or an earlier capture has no name."),
    ];
  }, other.send);
}

/** The round's notes, and names for the captures that a pad with no seat keys made. */
export function openHunter(ctx) {
  sheet("Captures and notes", () => {
    const round = openRound(ctx.view);
    if (!round) return OVER;
    const captures = [...round.unnamed, ...round.named].sort((a, b) => a.ms - b.ms);
    const fugitives = ctx.view.players.filter((player) => player !== round.hunter);
    const line = ({ capture, ms, target: named }) => {
      const name = (target) => target !== named && ctx.act({ do: "name", capture, target });
      // A capture that names the hunter counts against nobody.
      const nobody = h("button.quiet", { "aria-pressed": named === round.hunter, onclick: () => name(round.hunter) }, "Nobody");
      const label = `Capture at ${duration(ms)}`;
      return h("div.field", { key: capture, role: "group", "aria-label": label }, h("span", label),
        nameButtons(fugitives, name, (target) => ({ "aria-pressed": named === target }), nobody));
    };
    return [
      captures.length > 0 && h("p", "Whom did the hunter name? It matters only for someone who was named and pressed too."),
      captures.map(line),
      h("div", h("button", { onclick: () => ctx.act({ do: "pardon" }) }, icon("check"), "Pardon every roll")),
      h("small.soft", "After that, no roll or face is held against anyone this round."),
      h("h3", "Notes"),
      round.notes.length ? h("ul.list", round.notes.map((note) => noteLine(ctx, round, note)))
        : h("p.soft", "Nothing looked odd."),
    ];
  });
}

function noteLine(ctx, round, note) {
  const suspect = round.suspects.find((one) => one.note === note);
  return h("li", { key: note }, icon("info"), h("span.grow", note),
    suspect && h("button", { "aria-label": `Forfeit ${suspect.player}`, onclick: () => ctx.act(suspect.action) }, icon("forfeit"), "Forfeit"));
}

/** The shout came some time before the tap. Its bound says so, and nothing in between is early. */
export function declareFor(ctx, by) {
  const halfMs = Math.floor(Math.min(SHOUT_TO_TAP_MS, ctx.now()) / 2);
  ctx.act({ do: "declare", by, at_ms: Math.floor(ctx.now()) - halfMs, error_ms: halfMs });
}

export function openDeclare(ctx) {
  sheet("Who declared?", ({ close }) => [
    h("p", "For a hunter who shouted and did not press. Rolls and slaps from the last ten seconds count as in time."),
    nameButtons(ctx.view.players, (by) => {
      close();
      if (ctx.view.phase === "discovery") declareFor(ctx, by);
    }),
  ]);
}

export function openTurn(ctx) {
  const by = ctx.view.discovery.turn;
  sheet(`${by}'s turn`, () => {
    const { discovery, players } = ctx.view;
    if (discovery?.turn !== by) return OVER;
    const looking = discovery.step === "look";
    return [
      h("p", "For a player whose phone has given up. No card is shown here."),
      h("div.field", h("span", "Look at"),
        nameButtons(players.filter((player) => player !== by), (target) => ctx.act({ do: "look", by, target }),
          () => ({ disabled: !looking }))),
      h("div", h("button.primary", { disabled: looking, onclick: () => ctx.act({ do: "keep", by }) }, "Keep, and end the turn")),
    ];
  });
}

export async function openPlayers(ctx) {
  if (isCounting(ctx.view)) ctx.act({ do: "hold" });
  const { regulars = [] } = (await attempt(get("house"))) ?? {};
  const offered = [...new Map([...ctx.pads.taken, ...regulars].map((name) => [fold(name), name])).values()]
    .filter((name) => !ctx.view.players.some((player) => fold(player) === fold(name)));
  let seat = "";
  const opened = sheet("Join or leave", () => {
    const { view } = ctx;
    const disabled = !may(view, "join");
    const join = async (player) => {
      if (!(await ctx.act({ do: "join", player, ...(seat && { seat: Number(seat) }) }))) return;
      opened.close();
      if (ctx.pads.list.some((pad) => !pad.caps.includes("personal")) && !ctx.pads.taken.includes(player)) ctx.choosePads(player);
    };
    const submit = (event) => {
      event.preventDefault();
      const typed = event.target.elements.player.value;
      const problem = nameProblem(typed, view.players);
      if (problem) toast(problem, "refusal");
      else join(tidyName(typed));
    };
    const leave = async (player) => (await ctx.act({ do: "leave", player })) && opened.close();
    return [
      h("p", view.phase === "dealing" ? "A newcomer starts at 0 points. A round needs 4 to 8 players."
        : "Players come and go between rounds."),
      h("form.row", { onsubmit: submit },
        h("input.grow", { name: "player", "aria-label": "Name", placeholder: "Newcomer", maxlength: 40, required: true, autocomplete: "off", disabled }),
        h("select.seat-choice", { "aria-label": "Seat", disabled, value: seat, onchange: (event) => (seat = event.target.value) },
          view.players.map((player, n) => h("option", { value: n + 1 }, `Before ${player}`)),
          h("option", { value: "" }, "Last seat")),
        h("button.primary", { type: "submit", disabled }, "Join")),
      offered.length > 0 && nameButtons(offered.slice(0, 8), join, () => ({ disabled })),
      h("ul.list", view.players.map((player) =>
        h("li", { key: player }, portrait(player), fittedName(player, view.players, ".grow"), h("span.soft", `Key ${view.keys[player]}`),
          h("button", { "aria-label": `${player} leaves`, disabled: !may(view, "leave"), onclick: () => leave(player) }, "Leave")))),
    ];
  });
}
