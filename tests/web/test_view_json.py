import json

from hypothesis import given, settings
from hypothesis import strategies as st

from handsup_web import view_json as module
from handsup_web.view_json import view_json

parts = st.lists(st.dictionaries(st.text(max_size=2), st.integers(), max_size=2), max_size=8)


@settings(derandomize=True, deadline=None)
@given(st.dictionaries(st.sampled_from(["rounds", "log", 'a"b']), parts | st.none()))
def test_it_says_what_the_view_says(view):
    assert json.loads(view_json(view)) == view


def test_a_finished_round_is_written_once(monkeypatch):
    rounds, written, to_json = [{"number": n} for n in range(100)], [], module.to_json
    view_json({"rounds": rounds})
    monkeypatch.setattr(module, "to_json", lambda value: written.append(value) or to_json(value))
    later = {"rounds": [*rounds[:-1], {"number": 99, "scored": True}]}
    assert json.loads(view_json(later)) == later
    assert [value for value in written if "number" in value] == [later["rounds"][-1]]
