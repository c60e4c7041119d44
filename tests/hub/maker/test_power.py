import pytest

from tests.rig import BEARER, virtual_app

CONFIRMED = {"confirm": "shut down"}
POWER = "/api/v1/power"


@pytest.fixture
def client(programs, monkeypatch):
    monkeypatch.setenv("HANDSUP_SHUT_DOWN", "1")
    programs.add("busctl", """echo 's "yes"'""")
    programs.add("systemctl")
    return virtual_app()[0].test_client()


def power_offs(programs):
    return [line for line in programs.ran() if line.startswith("systemctl")]


def test_only_the_referee_shuts_down_and_only_on_confirming(client, programs):
    assert client.get(POWER, headers=BEARER).json == {"may_shut_down": True}
    assert client.post(POWER, json=CONFIRMED).status_code == 401
    assert client.post(POWER, json={}, headers=BEARER).status_code >= 400
    assert not power_offs(programs)
    assert client.post(POWER, json=CONFIRMED, headers=BEARER).status_code == 200
    assert power_offs(programs) == ["systemctl --no-ask-password --no-wall poweroff"]


@pytest.mark.parametrize("where", ["a laptop", "no polkit rule", "no logind"])
def test_it_is_neither_offered_nor_done_without_the_right(client, programs, monkeypatch, where):
    if where == "a laptop":
        monkeypatch.delenv("HANDSUP_SHUT_DOWN")
    else:
        programs.add("busctl", "exit 1" if where == "no logind" else """echo 's "challenge"'""")
    assert client.get(POWER, headers=BEARER).json == {"may_shut_down": False}
    assert "install-service" in client.post(POWER, json=CONFIRMED, headers=BEARER).text
    assert not power_offs(programs)


def test_a_failure_says_that_the_pi_is_still_on(client, programs):
    programs.add("systemctl", "echo 'Operation inhibited' >&2; exit 1")
    response = client.post(POWER, json=CONFIRMED, headers=BEARER)
    assert response.status_code >= 400
    assert "still on" in response.text and "Operation inhibited" in response.text
