import json
import math
from datetime import date
from typing import Annotated, Literal

import pytest
from pydantic import Field, StrictBool, create_model
from pydantic.json_schema import SkipJsonSchema

from handsup import Name, Timed, Whole
from handsup.games.catalog import GAMES
from handsup.games.forms import forms_of


def fields(site, annotation, default):
    site.install("pageless", "auction = pageless:Auction")
    game = GAMES["auction"]
    game.actions = [create_model("Go", __base__=Timed, do=(str, "go"), it=(annotation, default))]
    return json.loads(json.dumps(forms_of(game), allow_nan=False))["actions"][0]["fields"]


@pytest.mark.parametrize(
    ("annotation", "default", "form"),
    [
        (Name | None, None, {"kind": "player", "nullable": True, "required": False}),
        (list[Name], Field(default_factory=list), {"kind": "player", "many": True}),
        (tuple[Name, Name], ..., {"kind": "json", "required": True}),
        (
            Literal["all_in", "USA", 3],
            3,
            {"choices": [["all_in", "All in"], ["USA"] * 2, [3, "3"]]},
        ),
        (Whole, 1, {"kind": "whole", "min": None, "max": None, "default": 1}),
        (Annotated[Whole, Field(gt=0, lt=7)] | None, None, {"min": 1, "max": 6}),
        (float, math.inf, {"kind": "number", "default": None}),
        (StrictBool, Field(True, title="Wild"), {"kind": "switch", "label": "Wild"}),
        (int | str, 1, {"kind": "json"}),
        (list[int], [1], {"kind": "json", "default": [1]}),
        (date, date(2026, 3, 14), {"kind": "json", "default": "2026-03-14"}),
    ],
)
def test_each_type_gets_a_control_and_a_stamp_gets_none(site, annotation, default, form):
    [field] = fields(site, annotation, default)
    assert {key: field.get(key) for key in form} == form


def test_a_field_for_chance_is_left_out_unless_it_is_required(site):
    assert fields(site, SkipJsonSchema[int | None], None) == []
    site.uninstall("pageless")
    assert len(fields(site, SkipJsonSchema[int], ...)) == 1
