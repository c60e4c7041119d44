import pytest

from handsup_web.routes.house import MAX_REGULARS
from tests.rig import BEARER, virtual_app

FOUR = ["Ana", "Ben", "Cy", "Di"]


@pytest.fixture
def client():
    return virtual_app()[0].test_client()


def remember(client, players, **options):
    header = {"game": "bounty-hunter", "players": players, "options": options}
    return client.post("/api/v1/house", json=header, headers=BEARER)


def test_the_latest_players_come_first_in_their_latest_spelling(client):
    remember(client, FOUR)
    house = remember(client, ["Eve", "ANA", "Finn", "Gus"]).json
    assert house["regulars"] == ["Eve", "ANA", "Finn", "Gus", "Ben", "Cy", "Di"]


def test_the_longest_absent_regulars_drop_off(client):
    for night in range(10):
        house = remember(client, [f"{name} {night}" for name in FOUR]).json
    assert len(house["regulars"]) == MAX_REGULARS
    assert "Ana 0" not in house["regulars"]


def test_a_regular_can_be_forgotten(client):
    remember(client, FOUR)
    house = client.post("/api/v1/house/forget", json={"player": "ben"}, headers=BEARER).json
    assert house["regulars"] == ["Ana", "Cy", "Di"]


def test_bad_rules_are_refused_and_the_old_ones_stand(client):
    remember(client, FOUR, target=30, bait_ms=2000)
    refusal = remember(client, ["Eve", *FOUR], deck=[1500])
    assert (refusal.status_code, "multiple of 1,000" in refusal.json["error"]) == (400, True)
    assert client.get("/api/v1/house", headers=BEARER).json == {
        "regulars": FOUR,
        "rules": {"bounty-hunter": {"target": 30}},
    }
