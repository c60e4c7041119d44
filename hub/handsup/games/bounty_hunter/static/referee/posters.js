// The phases that show a wall of posters: dealing, discovery, the standoff and the end.

import { icon, poster, portrait, stamp } from "../../../kit/art.js";
import { h } from "../../../kit/dom.js";
import { fittedName } from "../../../kit/names.js";
import { duration, list } from "../../../kit/words.js";
import { entry, headStart, hubDeals, may, ranking } from "../readings.js";
import { declareFor, openDeclare, openPlayers, openTurn } from "./sheets.js";
import { button, hasButtons, hasNoPads, padsOf } from "./table.js";

const SPEEDS = [undefined, "slow", "medium", "fast"];

function wall(players, draw) {
  const columns = players.length > 5 ? Math.ceil(players.length / 2) : players.length;
  return h("div.wall", { class: players.length > 5 && "crowded", style: { "--columns": columns } },
    players.map(draw));
}

function card(view, player, { mood, mark, foot }) {
  const gain = entry(view.rounds.filter((round) => round.scored).pop()?.points ?? {}, player);
  const handicap = !view.heat && entry(view.handicaps, player);
  return poster(player, { mood, among: view.players },
    !view.options.standoff && h("p.points", h("b", view.scores[player]), h("span.unseen", " points"),
      view.phase === "dealing" && gain > 0 && h("span.gain", ` +${gain}`)),
    h("div.foot", { class: foot && "acts" }, foot || h("span.to-go", `Key ${view.keys[player]}`, handicap && h("b", headStart(handicap)))), mark && h("div.overprint", mark));
}

function tags(view, player) {
  if (view.silent.includes(player)) return h("span.tag.warn", icon("warning"), "Pad silent");
  return player === view.dealer && h("span.tag", icon("cards"), "Dealer");
}

function silence({ silent }) {
  return silent.length ? `Nothing is heard from ${list(silent)}. Tap the pads button for what to do.` : null;
}

export function between(view, ctx) {
  const { local } = ctx;
  if (local.speedsFor !== view.round) Object.assign(local, { speedsFor: view.round, speeds: new Map() });
  // Only a die that reports its face can be held to a speed.
  const sensed = (player) => !hubDeals(view) && padsOf(ctx, player).some((pad) => pad.caps.includes("face"));
  const speedButton = (player) => {
    const speed = local.speeds.get(player);
    const onclick = () => {
      local.speeds.set(player, SPEEDS[(SPEEDS.indexOf(speed) + 1) % SPEEDS.length]);
      ctx.redraw();
    };
    return h("button", { "aria-label": `${player}'s speed: ${speed ?? "not given"}`, onclick },
      icon("die"), speed ?? "Speed?");
  };
  const arm = () => {
    const given = [...local.speeds].filter(([player, speed]) => speed && view.players.includes(player));
    ctx.act({ do: "arm", ...(given.length && { speeds: Object.fromEntries(given) }) });
  };
  const practised = view.practice && view.rounds.length > 0;
  return {
    title: practised ? "That is the game" : hubDeals(view) ? "Ready to deal" : [fittedName(view.dealer, view.players), h("span", " deals")],
    words: `First to ${view.target}. ` + (practised ? "Practice counts for nothing."
      : hubDeals(view) ? "Arm the round, and the hub deals to the phones."
        : view.pace ? "When everyone has their cards, the dealer slaps their pad, or you arm the round."
          : "When everyone has their cards, arm the round."),
    alarm: silence(view),
    body: wall(view.players, (player) => card(view, player, {
      mark: tags(view, player), foot: sensed(player) && speedButton(player),
    })),
    extra: practised ? button("Practise again", "die", arm) : button("Join or leave", "people", () => openPlayers(ctx)),
    next: practised ? { label: "Start the real match", onclick: ctx.rematch } : { label: "Arm the round", onclick: arm },
  };
}

export function discovery(view, ctx) {
  const turn = view.discovery?.turn;
  const byHand = (player) => !turn && (!hasButtons(ctx, player) || view.silent.includes(player));
  const asking = !turn && hasNoPads(ctx);
  return {
    title: asking ? "Who is the hunter?" : turn ? [fittedName(turn, view.players), h("span", "'s turn")] : "Discovery",
    words: asking ? "Play the round out. Then tap the one who shouted."
      : view.discovery?.last_turn ?? "Nothing to do here. Go and play, and leave your die alone.",
    alarm: silence(view),
    body: wall(view.players, (player) => card(view, player, {
      mark: tags(view, player),
      foot: byHand(player) && h("button", {
        "aria-label": `${player} is the hunter`, onclick: () => declareFor(ctx, player),
      }, icon("hunter"), "Hunter"),
    })),
    extra: turn ? button("Take the turn", "eye", () => openTurn(ctx)) : button("Declare for…", "hunter", () => openDeclare(ctx)),
    next: { label: "Armed" },
  };
}

/** One tap for each unsure false start in the last heat, which the hub settled without waiting. */
function falseStarts(view, ctx) {
  if (!view.just_settled) return [];
  const heat = view.heats.at(-1);
  const ruleOut = async (suspect) => (await ctx.act({ do: "undo" })) && ctx.act(suspect.action);
  return heat.suspects.map((suspect) =>
    h("p.false-start", { key: suspect.player },
      h("span", `Did ${suspect.player} roll ${duration(-suspect.ms)} early in heat ${heat.number}?`),
      h("button", { "aria-label": `${suspect.player} made a false start`, onclick: () => ruleOut(suspect) },
        icon("forfeit"), "False start")));
}

export function standoff(view, ctx) {
  const { heat } = view;
  const last = view.heats.at(-1);
  const going = heat.state === "go";
  const inIt = view.heats[0]?.contenders ?? heat.contenders;
  const contender = (player) => {
    const out = !heat.contenders.includes(player);
    const ms = entry(heat.hands, player);
    const through = ms !== undefined;
    const byHand = !hasButtons(ctx, player) || heat.silent.includes(player);
    const suspected = heat.suspects.some((suspect) => suspect.player === player);
    return card(view, player, {
      mood: out ? "captured" : through ? "escaped" : null,
      mark: out ? stamp("captured", "Out") : through ? stamp("escaped", byHand ? "Six" : duration(ms))
        : heat.silent.includes(player) ? h("span.tag.warn", icon("warning"), "Pad silent")
          : suspected && h("span.tag.warn", icon("warning"), "Early?"),
      foot: [
        h("button", {
          "aria-label": `${player} rolled a 6`, disabled: out || through || !going,
          onclick: () => ctx.act({ do: "hands", by: player }),
        }, "Six"),
        h("button.danger", {
          "aria-label": `${player} is out`, disabled: out,
          onclick: () => ctx.act({ do: "rule", player, outcome: "out" }),
        }, "Out"),
      ],
    });
  };
  const rule = hasNoPads(ctx) ? "At the go, roll for a 6. Tap Out for the last to get one."
    : "At the go, roll for a 6 and slap. The last is out.";
  return {
    title: { pause: "Standoff", ready: "Steady…", go: "Go!" }[heat.state],
    words: going ? (hasNoPads(ctx) ? rule : heat.reason) : `${last?.reason ?? ""} ${rule}`,
    asks: falseStarts(view, ctx),
    body: wall(inIt, contender),
    next: may(view, "settle") ? { label: "Settle the heat", onclick: () => ctx.act({ do: "settle" }) }
      : { label: going ? "Rolling…" : "Wait for the go" },
  };
}

export function finale(view, ctx) {
  const [winner] = view.winners;
  const scores = { ...view.scores, ...view.left };
  const ranked = [...ranking(view), ...Object.keys(view.left)];
  const awards = (player) => view.awards.filter((award) => award.player === player).map((award) => award.title);
  return {
    title: [fittedName(winner, view.players), h("span", " wins")],
    words: view.heats.at(-1)?.reason ?? `With ${view.scores[winner]} points, after round ${view.round}.`,
    asks: falseStarts(view, ctx),
    body: h("div.ending",
      poster(winner, { heading: "Winner", mood: "escaped", among: view.players },
        !view.options.standoff && h("p.points", h("b", view.scores[winner]))),
      h("ol.panel.list", ranked.map((player) =>
        h("li", { key: player }, portrait(player),
          h("div.grow", fittedName(player, ranked),
            h("small.soft", [...(view.players.includes(player) ? [] : ["Left"]), ...awards(player)].join(" · "))),
          !view.options.standoff && h("b", scores[player]))))),
    extra: button("New match", "plus", ctx.setUp),
    next: { label: "Rematch", onclick: ctx.rematch },
  };
}
