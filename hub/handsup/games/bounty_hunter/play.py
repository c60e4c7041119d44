"""What each action does to a match."""

from collections.abc import Mapping
from dataclasses import replace
from random import Random
from typing import TypeVar

from handsup.errors import Refused
from handsup.games.actions import Action, Timed, find_player
from handsup.games.bounty_hunter import actions, bounties, discovery, misdeals, seats
from handsup.games.bounty_hunter.evidence import Log
from handsup.games.bounty_hunter.judge import Judgement, judge
from handsup.games.bounty_hunter.mark import Mark
from handsup.games.bounty_hunter.options import DOLLARS_A_POINT, Options
from handsup.games.bounty_hunter.round_view import round_view
from handsup.games.bounty_hunter.standoff import judge_heat
from handsup.games.bounty_hunter.state import (
    Heat,
    Page,
    Round,
    ScoredRound,
    Scoring,
    State,
    left_of,
)
from handsup.games.bounty_hunter.tallies import tallied
from handsup.text import either, quote
from handsup.timing.stamp import to_us

Value = TypeVar("Value")


def start(players: tuple[str, ...], options: Options) -> State:
    dealer = find_player(players, options.dealer) if options.dealer else players[0]
    state = State(options, players, dealer, dict.fromkeys(players, 0), seats.keys_by_seat(players))
    if options.standoff:
        return _contest(state, players)
    seats.check_table(options, len(players))
    return replace(state, learning=True, page=Page(1)) if options.lesson else state


def apply(state: State, action: Action) -> State:
    if state.winner:
        raise Refused(f"The match is over: {state.winner} has won.")
    if isinstance(action, actions.LeftDeals):
        return replace(state, misdeals=misdeals.after_leaving(state, action))
    if isinstance(action, actions.TurnPage | actions.Proceed):
        return _in_lesson(state, action)
    if state.heat:
        return _in_standoff(state, state.heat, action)
    if isinstance(action, actions.Hold):
        caller = find_player(state.players, action.by) if action.by else "The host"
        return replace(state, held_by=state.held_by or caller)
    if state.round:
        return _in_round(state, misdeals.noting_shown(state.round), action)
    match action:
        case actions.Arm():
            return _arm(state, action)
        case actions.Join():
            return seats.join(state, action)
        case actions.Leave():
            return seats.leave(state, action)
    raise Refused(f"{quote(action.do)} has no place between rounds. Deal, then arm the round.")


def _in_lesson(state: State, action: actions.TurnPage | actions.Proceed) -> State:
    if not state.learning:
        raise Refused("The real match is on, so there is no lesson or practice round to go to.")
    if isinstance(action, actions.Proceed) and action.to == "match":
        return _after_practice(state)
    if state.page is None:
        raise Refused("The lesson is over, and this is the practice round.")
    if isinstance(action, actions.Proceed):
        return replace(state, page=None, held_by=None)
    until_us = None if action.until_ms is None else to_us(action.until_ms)
    return replace(state, page=Page(action.page, until_us))


def _after_practice(state: State) -> State:
    return replace(state, learning=False, page=None, round=None, held_by=None)


def _arm(state: State, arm: actions.Arm) -> State:
    players, options, deal, stacked = state.players, state.options, None, arm.stacked
    if options.deal == "hub":
        if not arm.identities:
            # Only in a script written by hand, which must replay the same way every time.
            arm = discovery.dealt(state, arm, Random(state.serial))
        deal = discovery.begin(state, _by_player(players, arm.identities or {}), stacked)
    elif arm.identities is not None:
        raise Refused('This table plays with the cards. Leave "identities" out.')
    speeds = _by_player(players, arm.speeds or {})
    round_ = Round(players, options, speeds, deal, handicaps_ms=options.handicaps(players))
    return replace(state, round=round_, serial=state.serial + 1, held_by=None, page=None)


def _by_player(players: tuple[str, ...], written: Mapping[str, Value]) -> dict[str, Value]:
    """In seat order, with the names as the table spells them."""
    found: dict[str, Value] = {}
    for name, value in written.items():
        player = find_player(players, name)
        if player in found:
            raise Refused(f"{player} is listed twice.")
        found[player] = value
    return {player: found[player] for player in players if player in found}


def mark_of(state: State, log: Log, action: Timed) -> Mark:
    if not isinstance(action, actions.Evidence):
        return Mark(log.size, action.do, "", -1, action.stamp)
    players = state.players
    by = find_player(players, action.by)
    key = action.key if isinstance(action, actions.Press) else None
    target = state.owner_of(key)
    if isinstance(action, actions.Capture) and action.target:
        target = find_player(players, action.target)
    deal = state.round.deal if state.round else None
    return Mark(
        log.size,
        action.do,
        by,
        players.index(by),
        action.stamp,
        key,
        action.face if isinstance(action, actions.Roll | actions.Face) else None,
        target,
        players.index(target) if target else actions.SEAT_KEYS.get(key or "", -1),
        may_declare=deal is None or deal.is_hunter(by),
        sure=not isinstance(action, actions.Sensed) or action.sure,
    )


def _in_round(state: State, round_: Round, action: Action) -> State:
    match action:
        case Timed():
            mark = mark_of(state, round_.log, action)
            if mark.do == "declare" and not mark.may_declare:
                raise Refused("Only the bounty hunter can declare.")
            round_ = replace(round_, log=round_.log.plus(mark))
        case actions.Look() | actions.Swap() | actions.Keep():
            round_ = discovery.take_turn(round_, action)
        case actions.Pardon(player=name):
            whom = {find_player(state.players, name)} if name else set(state.players)
            lifted = {(player, "forfeit") for player in whom if action.lift}
            rulings = dict(ruling for ruling in round_.rulings.items() if ruling not in lifted)
            round_ = replace(round_, pardoned=round_.pardoned | whom, rulings=rulings)
        case actions.Hunter():
            round_ = _correct_hunter(_declared(round_), action)
        case actions.NameCapture():
            round_ = _name(judge(_declared(round_)), action)
        case actions.Rule():
            round_ = _rule(_declared(round_), (action.player,), action.outcome)
        case actions.Sweep():
            round_ = _rule(_declared(round_), action.players, "captured")
        case actions.Score():
            return _score(state, judge(_declared(round_)), action)
        case actions.GiveBounty():
            round_ = bounties.give(_declared(round_), action)
        case actions.Countdown(until_ms=until_ms):
            terms = bounties.terms(judge(_declared(round_)))
            round_ = replace(round_, scoring=Scoring(to_us(until_ms), terms) if until_ms else None)
        case actions.Redo():
            thrown_out = misdeals.after_redo(state, round_, action)
            return replace(state, round=None, misdeals=thrown_out, held_by=None)
        case actions.Settle():
            raise Refused("There is no standoff to settle.")
        case _:
            raise Refused(f"{quote(action.do)} must wait until this round is scored or redone.")
    return replace(state, round=round_)


def take_back(before: State, after: State, now: State) -> State | None:
    """Most moves within a round leave its evidence alone, so all of that can stay as it is."""
    was, moved = before.round, after.round
    if not (was and moved and now.round) or moved.log is not was.log:
        return None
    if was.deal and moved.deal and was.deal.identities != moved.deal.identities:
        return None  # Other presses could now declare, and the bounties may have been shown.
    kept = replace(was, log=now.round.log, bounties=now.round.bounties, scoring=now.round.scoring)
    return replace(before, round=kept, held_by=now.held_by)


def _declared(round_: Round) -> Round:
    if not round_.declared:
        raise Refused("Nobody has declared yet.")
    return round_


def _correct_hunter(round_: Round, action: actions.Hunter) -> Round:
    player = find_player(round_.players, action.player)
    log = round_.log
    if player not in log.declarations:
        if not (action.instead and round_.was_declared_by_hand):
            raise Refused(f"{player} did not declare, and so cannot be the hunter.")
        # With the same stamp, the slip is not provably first, and so forfeits nothing.
        seat = round_.players.index(player)
        log = log.plus(Mark(log.size, "declare", player, seat, round_.declaration().stamp))
    return replace(round_, hunter=player, log=log)


def _name(judgement: Judgement, action: actions.NameCapture) -> Round:
    round_, captures = judgement.round, judgement.targetless()
    target = find_player(round_.players, action.target)
    if not 1 <= action.capture <= len(captures):
        raise Refused(
            f"There is no capture {action.capture} to name:"
            f" {judgement.hunter} made {len(captures) or 'none'} without a target."
        )
    return replace(round_, named={**round_.named, captures[action.capture - 1].mark.id: target})


def _rule(round_: Round, names: tuple[str, ...], outcome: actions.Ruling) -> Round:
    hunter = round_.declaration().by
    players = [find_player(round_.players, name) for name in names]
    if hunter in players:
        raise Refused(f"{hunter} is the hunter. The table rules only on fugitives.")
    if outcome == "out":
        raise Refused('"out" is for a standoff. Rule escaped, captured or forfeit.')
    return replace(round_, rulings={**round_.rulings, **dict.fromkeys(players, outcome)})


def _bounties(judgement: Judgement, action: actions.Score) -> dict[str, int]:
    round_ = judgement.round
    given = _by_player(round_.players, action.bounties or {}) or bounties.known(judgement)
    if round_.deal:
        if given != round_.deal.bounties():
            raise Refused('The hub dealt this round, and knows the bounties. Leave "bounties" out.')
        return given
    if judgement.hunter in given:
        raise Refused(f"{judgement.hunter} is the hunter, and has no bounty.")
    if missing := [player for player in judgement.verdicts if player not in given]:
        raise Refused(f"Enter a bounty for {either(missing, 'and')}.")
    return given


def _score(state: State, judgement: Judgement, action: actions.Score) -> State:
    if still_open := judgement.open:
        raise Refused(f"The round is still open for {either(still_open, 'and')}. Play on, or rule.")
    paid = _bounties(judgement, action)
    if state.learning:
        return _after_practice(state)
    points = dict.fromkeys(state.players, 0)
    for player, verdict in judgement.verdicts.items():
        taker = player if verdict.outcome == "escaped" else judgement.hunter
        points[taker] += paid[player] // DOLLARS_A_POINT

    full = round_view(state, judgement, None)
    full["scored"], full["bounties"], full["points"], full["may_hunt"] = True, paid, points, []
    brief = full.copy()
    brief["timeline"] = None
    scores = {player: state.scores[player] + points[player] for player in state.players}
    state = replace(
        state,
        round=None,
        held_by=None,
        scores=scores,
        dealer=left_of(state.players, state.dealer),
        scored=state.scored.plus(ScoredRound(full, brief)),
        tallies=tallied(state.tallies, judgement, full),
        sensed=state.sensed | {p for p, dice in judgement.round.log.dice.items() if dice.rolls},
    )
    best = max(scores.values())
    if best < state.options.target or state.options.practice:
        return state
    return _contest(state, tuple(player for player in state.players if scores[player] == best))


def _contest(state: State, contenders: tuple[str, ...]) -> State:
    """One contender has won; more run a fresh heat."""
    if len(contenders) == 1:
        return replace(state, heat=None, winner=contenders[0])
    return replace(state, heat=Heat(contenders, state.options), serial=state.serial + 1)


def _in_standoff(state: State, heat: Heat, action: Action) -> State:
    match action:
        case Timed():
            log = heat.log.plus(mark_of(state, heat.log, action))
            return replace(state, heat=replace(heat, log=log))
        case actions.Redo():
            return _contest(state, heat.contenders)
        case actions.Settle():
            judgement = judge_heat(heat)
            if judgement.out is None:
                raise Refused(f"This heat cannot be settled yet. {judgement.reason}")
            return _end_heat(state, heat, judgement.out, judgement.reason)
        case actions.Rule():
            player = find_player(state.players, action.player)
            if action.outcome != "out":
                raise Refused('In a standoff the only ruling is "out".')
            if player not in heat.contenders:
                raise Refused(f"{player} is not in the standoff.")
            return _end_heat(state, heat, [player], f"The table ruled {player} out.")
    raise Refused(f"{quote(action.do)} has no place in a standoff.")


def _end_heat(state: State, heat: Heat, out: list[str], reason: str) -> State:
    view = judge_heat(heat).view(len(state.settled) + 1, out)
    view["state"], view["reason"] = "settled", reason
    left = tuple(player for player in heat.contenders if player not in out)
    return _contest(replace(state, settled=state.settled.plus(view)), left)
