"""Lost evidence never convicts, wherever it is lost."""

from random import Random

import pytest

from handsup.errors import Stale
from handsup.games.catalog import GAMES
from handsup.games.header import Header
from handsup.games.live import REFEREE
from handsup.pads.base import Lost
from handsup.sim.world import World
from handsup.table import chatter, recorder
from handsup.table.requests import Act, Assign, Start
from tests.hub.party import NAMES, HandPad, Party
from tests.hub.test_table import FillingDisk

CAPS = ("dome", "call", "seats", "roll", "face")
SPEEDS = {"Ana": "fast", "Ben": "fast", "Cy": "medium", "Di": "fast"}


class Evening(World):
    """Four pads with dice sensors, whose every event is sent, or lost, by the test."""

    def __init__(self):
        super().__init__(journal=FillingDisk())
        self.pads = {name: HandPad(self, name.lower(), CAPS) for name in NAMES}
        seating = {name: (pad.id,) for name, pad in self.pads.items()}
        self.wait(300)
        self.table.ask(Start(Header(game="bounty-hunter", players=NAMES), seating))
        self.act("arm", speeds=SPEEDS)

    def wait(self, ms):
        self.time.run_for(round(ms * 1000))

    def act(self, do, **fields):
        self.table.ask(Act({"do": do, **fields}))

    def view(self):
        return self.table.snapshot.view(REFEREE)

    def verdict(self, name):
        verdict = self.view()["rounds"][-1]["verdicts"][name]
        return verdict["outcome"], verdict["firm"]

    def play(self, events, stages=None):
        """Each event is (ms, player, kind, key or face). `stages` loses some, by their place."""
        now_ms = 0
        for n, (at_ms, name, kind, what) in enumerate(events):
            self.wait(at_ms - now_ms)
            now_ms, pad = at_ms, self.pads[name]
            fields = {"key": what} if kind == "press" else {"face": what, "sure": True}
            with pytest.MonkeyPatch.context() as patch:
                (stages or {}).get(n, delivered)(self, pad, patch, kind=kind, **fields)
        self.wait(2500)
        return self

    def convictions(self):
        rounds = self.view()["rounds"]
        verdicts = rounds[-1]["verdicts"] if rounds else {}
        convicted = {p for p, v in verdicts.items() if v["outcome"] in ("captured", "forfeit")}
        return convicted, {player for player in convicted if verdicts[player]["firm"]}


def delivered(evening, pad, patch, **event):
    pad.send(**event)


def dropped_by_its_adapter(evening, pad, patch, **event):
    now_us = evening.time.now_us()
    evening.table.submit(Lost(pad.id, now_us, now_us))


def unreadable(evening, pad, patch, **event):
    pad.send(**event | ({"key": "do me"} if "key" in event else {"face": 7}))


def bounded_beyond_reason(evening, pad, patch, **event):
    pad.send(**event, error_us=10**17)


def numbered_like_an_old_one(evening, pad, patch, **event):
    pad.send("hold", "dome", ago_us=1000)
    evening.time.run_for(1)
    pad.seq -= 1
    pad.send(**event)


def taken_for_chatter(evening, pad, patch, **event):
    for limit in "KEY", "SENSOR":
        patch.setattr(chatter, limit, chatter.Limit(-1_000_000, 1, 0))
    pad.send(**event)


def sent_while_its_pad_has_no_seat(evening, pad, patch, **event):
    evening.table.ask(Assign(pad.id, ()))
    pad.send(**event)
    evening.table.ask(Assign(pad.id, (pad.id,)))


def met_by_a_bug(evening, pad, patch, **event):
    patch.setattr(GAMES["bounty-hunter"], "from_pad", lambda *_: 1 / 0)
    pad.send(**event)


def over_the_rules_limit(evening, pad, patch, **event):
    def apply(state, action):
        with pytest.MonkeyPatch.context() as limit:
            room = 1000 * (action.do in ("silent", "heard"))
            limit.setattr("handsup.games.bounty_hunter.evidence.MAX_EVIDENCE", room)
            return type(game).apply(game, state, action)

    game = GAMES["bounty-hunter"]
    patch.setattr(game, "apply", apply)
    pad.send(**event)


def crowded_out_on_a_full_disk(evening, pad, patch, **event):
    evening.journal.full = True
    pad.send("hold", "dome")
    patch.setattr(recorder, "MAX_HELD_EVENTS", 0)
    pad.send(**event)
    evening.journal.full = False


STAGES = [
    *(dropped_by_its_adapter, unreadable, bounded_beyond_reason, numbered_like_an_old_one),
    *(taken_for_chatter, sent_while_its_pad_has_no_seat, met_by_a_bug, over_the_rules_limit),
    crowded_out_on_a_full_disk,
]


def random_round(chance):
    """Ana hunts. She declares twice, and may bait; the others may roll early."""
    events = [
        (3000, "Ana", "press", "seat1"),
        (chance.randint(3100, 5000), "Ana", "press", "seat1"),
    ]
    if chance.random() < 0.5:
        events += [(2000, "Ana", "roll", None), (2300, chance.choice(NAMES[1:]), "roll", None)]
    for seat, name in enumerate(NAMES[1:], 2):
        for by, key in (name, "dome"), ("Ana", f"seat{seat}"):
            at_ms = chance.randint(3200, 6000)
            if chance.random() < 0.5:
                events += [(at_ms - 150, by, "roll", None)]
                events += [(at_ms - 50, by, "face", chance.randint(1, 6))]
            events.append((at_ms, by, "press", key))
    return sorted(events, key=lambda event: event[0])


def losses_of_one_pad(chance, events):
    loser = chance.choice(events)[1]
    own = [n for n, event in enumerate(events) if event[1] == loser]
    return chance.choices(own, k=chance.randint(1, 3))


def losses_all_round(chance, events):
    """The first declaration, much of what came before the second, and a little of the rest."""
    first, second = (n for n, event in enumerate(events) if event[3] == "seat1")
    others = (n for n in range(len(events)) if n not in (first, second))
    return [first, *(n for n in others if chance.random() < (0.6 if n < second else 0.1))]


def lose_at_random(seed, stages, choose=losses_of_one_pad):
    """Returns how many convictions stayed firm, and how many the losses alone would have made."""
    chance = Random(f"{seed} {stages[0].__name__}")
    events = random_round(chance)
    truth, _ = Evening().play(events).convictions()
    firm_in_all = tempted = 0
    for _ in range(4):
        lost = {n: chance.choice(stages) for n in choose(chance, events)}
        if crowded_out_on_a_full_disk in lost.values():
            lost = dict.fromkeys(lost, crowded_out_on_a_full_disk)
        evening = Evening().play(events, lost)
        for _ in "before", "after a restart":
            _, firm = evening.convictions()
            assert firm <= truth, (seed, events, lost)
            evening.restart()
        firm_in_all += len(firm)
        without = [event for n, event in enumerate(events) if n not in lost]
        tempted += len(Evening().play(without).convictions()[0] - truth)
    return firm_in_all, tempted


@pytest.mark.parametrize("stage", STAGES)
def test_no_firm_conviction_is_one_that_the_whole_evidence_would_overturn(stage):
    firm, tempted = map(
        sum, zip(*(lose_at_random(seed, [stage]) for seed in range(4)), strict=True)
    )
    assert firm, "the other seats are still judged"
    assert tempted, "these losses would have convicted, had they gone unnoticed"


def test_nor_when_several_pads_lose_evidence_in_one_round():
    found = [lose_at_random(seed, STAGES[:-1], losses_all_round) for seed in range(12)]
    firm, tempted = map(sum, zip(*found, strict=True))
    assert firm and tempted


@pytest.mark.soak
def test_nor_with_losses_at_several_stages():
    for seed in range(400):
        lose_at_random(seed, STAGES)
        lose_at_random(seed, STAGES, losses_all_round)


DECLARE, CAPTURE_BEN = (3000, "Ana", "press", "seat1"), (4000, "Ana", "press", "seat2")


@pytest.mark.parametrize(
    "events",
    [
        [DECLARE, (3200, "Ben", "press", "dome"), (3500, "Ana", "press", "seat1"), CAPTURE_BEN],
        [DECLARE, (3200, "Ben", "roll", None), (3500, "Ana", "press", "seat1")],
        [(1000, "Ana", "roll", None), (1200, "Ben", "roll", None), DECLARE],
    ],
    ids=["hands before a second declaration", "a roll before it", "a lost bait"],
)
def test_the_table_is_asked_when_the_hunters_loss_could_change_a_call(events):
    evening = Evening().play(events, {0: dropped_by_its_adapter})
    assert evening.convictions() == ({"Ben"}, set())
    assert "from Ana" in evening.view()["ask"]
    evening.act("rule", player="Ben", outcome="escaped")
    assert evening.view()["ask"] is None


def unheard(evening, pad, patch, **event):
    now_us = evening.time.now_us()
    evening.table.submit(Lost(pad.id, now_us - 100_000, now_us, deaf=True))


@pytest.mark.parametrize("declaration", [dropped_by_its_adapter, unheard])
@pytest.mark.parametrize("hands", [dropped_by_its_adapter, unheard])
def test_a_lost_declaration_and_lost_hands_convict_nobody_if_either_is_known(declaration, hands):
    events = [DECLARE, (3200, "Ben", "press", "dome"), (3500, "Ana", "press", "seat1"), CAPTURE_BEN]
    evening = Evening().play(events, {0: declaration, 1: hands})
    assert evening.verdict("Ben") == ("captured", declaration is hands is unheard)


def test_a_lost_declaration_and_a_lost_miss_make_no_firm_capture():
    miss = [(3100, "Ana", "roll", None), (3400, "Ana", "face", 2)]
    events = [DECLARE, *miss, (3500, "Ana", "press", "seat1"), CAPTURE_BEN]
    assert Evening().play(events).convictions() == (set(), set())
    for stages in (unreadable, unheard, unheard), (unheard, unreadable, unreadable):
        assert Evening().play(events, dict(enumerate(stages))).convictions() == ({"Ben"}, set())


def test_a_key_that_rattled_before_the_hunters_loss_hides_no_escape():
    events = [(1000, "Ben", "press", "seat3"), DECLARE, (3500, "Ana", "press", "seat1")]
    evening = Evening().play([*events, CAPTURE_BEN], {0: unreadable, 1: unreadable})
    assert evening.verdict("Ben") == ("captured", True)


def test_a_rattling_key_is_named_and_costs_its_player_no_escape():
    party = Party()
    party.act("arm")
    for n in range(1010):
        party.pads["Ben"].board.press("seat3", party.time.now_us() + n * 30_000, hold_us=8000)
    party.wait(31_000)
    party.press("Ana", "seat1")
    party.press("Ben", "dome", in_ms=500)
    party.press("Ana", "seat2", in_ms=1000)
    party.wait(1200)
    assert (party.cue("Ben"), party.verdict("Ben")["firm"]) == ("escaped", True)
    assert "seat3 is rattling" in party.table.roster.known["ben"].advice


def test_a_key_at_the_rules_limit_does_not_shut_out_the_dome():
    evening = Evening()
    from handsup.games.bounty_hunter.evidence import MAX_EVIDENCE

    for n in range(MAX_EVIDENCE):
        evening.act("press", by="Ben", key="seat3", at_ms=n)
    evening.play(
        [(2000, "Ben", "press", "seat3"), DECLARE, (3500, "Ben", "press", "dome"), CAPTURE_BEN]
    )
    assert evening.verdict("Ben") == ("escaped", True)


@pytest.mark.parametrize(("per_second", "seconds"), [(50, 60), (0.2, 600)])
def test_the_others_race_as_usual_beside_a_rattling_tray(per_second, seconds):
    evening = Evening()
    tray = HandPad(evening, "tray", ["roll"])
    evening.table.ask(Assign("Di", ("di", "tray")))
    evening.time.every(round(1e6 / per_second), lambda: tray.send("roll", sure=False))
    evening.wait(1000 * seconds)
    evening.play([DECLARE, (3500, "Cy", "press", "dome"), CAPTURE_BEN])
    assert [evening.pads[name].cue for name in NAMES[1:]] == ["captured", "escaped", "race"]
    assert "dice sensor" in evening.table.roster.known["tray"].advice
    assert len(evening.journal.match(1).actions) < 400
    assert not evening.view()["silent"]


def test_a_backlog_of_real_presses_is_no_chatter():
    evening = Evening()
    evening.wait(60_000)
    for n in range(300):
        evening.pads["Ben"].press("dome", ago_us=(300 - n) * 100_000)
    assert len(evening.journal.match(1).actions) == 301
    assert not evening.table.roster.known["ben"].advice


def test_a_repeated_event_is_no_loss_even_after_a_restart():
    evening = Evening().play([DECLARE])
    repeated = evening.pads["Ben"].press("seat3")
    for _ in "before", "after a restart":
        evening.wait(100)
        evening.table.submit(repeated)
        assert not evening.table.roster.losses.of("presses", ["ben"])[1:]
        evening.restart()


def test_a_spare_pad_does_not_vouch_for_the_one_that_it_replaces():
    party = Party()
    party.declare()
    party.pads["Ben"].cable.stall(60_000_000)
    party.press("Ben", "dome", in_ms=10)
    party.press("Ana", "seat2", in_ms=500)
    spare = HandPad(party, "spare")
    party.wait(2000)
    party.table.ask(Assign("Ben", (spare.id,)))
    party.wait(2000)
    assert party.verdict("Ben")["outcome"] == "open"


def test_a_press_that_missed_its_round_is_still_missed_after_an_undo():
    party = Party()
    party.declare()
    party.pads["Ben"].cable.stall(3_000_000)
    party.press("Ben", "dome", in_ms=10)
    party.press("Ana", "seat2", in_ms=500)
    party.wait(2000)
    party.act("redo")
    party.wait(3000)
    party.act("undo")
    party.wait(1000)
    assert party.verdict("Ben")["outcome"] == "open"


def test_a_seated_player_keeps_their_pad_unless_the_move_is_confirmed():
    party = Party()
    party.act("join", player="Ed")
    with pytest.raises(Stale, match="Ben's pad"):
        party.table.ask(Assign("Ed", ("ben",), take=False))
    assert party.view()["seating"]["Ben"] == ["ben"]
    party.table.ask(Assign("Ed", ("ben",)))
    assert party.view()["seating"]["Ed"] == ["ben"]
