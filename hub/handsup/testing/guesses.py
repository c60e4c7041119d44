"""Makes up actions from their models, with the names, words and numbers that a view shows."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from functools import cached_property
from random import Random
from typing import Any

Schema = Mapping[str, Any]

_PLAYER_FIELDS = ("by", "player", "target")
_LEFT_TO_THE_HUB = ("do", "at_ms", "error_ms")
_WORDS = ("a", "red", "two words", "Zoë")
_NUMBERS = (0, 1, 1, 2, 2, 3, 3, 4, 5, 6, 10, 100, 1000, -1)
_LONGEST_WORD = 40
_DEEPEST = 4


class Guesser:
    """Fills in actions for one position of a match."""

    def __init__(self, chance: Random, players: Sequence[str], views: Sequence[object]) -> None:
        self._chance, self._players, self._views = chance, players, views
        self._definitions: Schema = {}

    def action(self, schema: Schema) -> dict[str, Any]:
        self._definitions = schema.get("$defs", {})
        schema = self._resolved(schema)
        fields = {k: v for k, v in schema["properties"].items() if k not in _LEFT_TO_THE_HUB}
        filled = self._fields(fields, schema.get("required", ()), 0)
        return {"do": schema["properties"]["do"]["default"], **filled}

    @cached_property
    def _shown(self) -> dict[str, list[object]]:
        """The views' short words and their numbers, by the key that each was found under."""
        shown: dict[str, dict[object, None]] = defaultdict(dict)
        waiting: list[tuple[str, object]] = [("", view) for view in self._views]
        while waiting:
            key, value = waiting.pop()
            if isinstance(value, Mapping):
                waiting += [(key if k in self._players else str(k), v) for k, v in value.items()]
                waiting += [(key, k) for k in value if key]
            elif isinstance(value, list | tuple):
                waiting += [(key, part) for part in value]
            elif type(value) in (str, int, float) and len(str(value)) <= _LONGEST_WORD:
                shown[key.removesuffix("s")][value] = None
        return {key: list(values) for key, values in shown.items()}

    def _fields(self, fields: Schema, required: Sequence[str], depth: int) -> dict[str, Any]:
        return {
            name: self._value(schema, name, depth)
            for name, schema in fields.items()
            if name in required or self._chance.random() < 0.3
        }

    def _resolved(self, schema: Schema) -> Schema:
        if "$ref" in schema:
            return self._resolved(self._definitions[schema["$ref"].rpartition("/")[2]])
        return schema

    def _value(self, schema: Schema, name: str, depth: int) -> Any:
        chance, schema = self._chance, self._resolved(schema)
        if depth > _DEEPEST:
            return None
        if choices := schema.get("anyOf") or schema.get("oneOf"):
            choices = [each for each in choices if each.get("type") != "null"]
            return self._value(chance.choice(choices), name, depth)
        if "const" in schema or "enum" in schema:
            return chance.choice(schema.get("enum") or [schema["const"]])
        match schema.get("type"):
            case "boolean":
                return chance.random() < 0.5
            case "integer" | "number":
                return self._number(schema, name)
            case "array":
                return self._list(schema, name, depth + 1)
            case "object":
                return self._object(schema, name, depth + 1)
        is_player = chance.random() < (0.9 if name in _PLAYER_FIELDS else 0.3)
        if is_player:
            return chance.choice(self._players)
        return self._seen(name, (str,)) or chance.choice(_WORDS)

    def _number(self, schema: Schema, name: str) -> float:
        # Pydantic keeps its own words for a bound that follows a validator.
        lows = [schema[key] for key in ("minimum", "ge") if key in schema]
        lows += [schema[key] + 1 for key in ("exclusiveMinimum", "gt") if key in schema]
        highs = [schema[key] for key in ("maximum", "le") if key in schema]
        highs += [schema[key] - 1 for key in ("exclusiveMaximum", "lt") if key in schema]
        least, most = max(lows, default=-(10**6)), min(highs, default=10**6)
        kinds = (int,) if schema["type"] == "integer" else (int, float)
        number: float | None = self._seen(name, kinds)
        if number is None:
            number = self._chance.choice(_NUMBERS)
        if not least <= number <= most:
            number = least + self._chance.randint(0, max(0, min(100, int(most - least))))
        step = schema.get("multipleOf")
        return -(-number // step) * step if step else number

    def _list(self, schema: Schema, name: str, depth: int) -> list[Any]:
        if "prefixItems" in schema:
            return [self._value(each, name, depth) for each in schema["prefixItems"]]
        count = max(schema.get("minItems", 0), self._chance.choice((0, 1, 1, 1, 2, 3)))
        count = min(count, schema.get("maxItems", count))
        return [self._value(schema.get("items", {}), name, depth) for _ in range(count)]

    def _object(self, schema: Schema, name: str, depth: int) -> dict[str, Any]:
        if "properties" in schema:
            return self._fields(schema["properties"], schema.get("required", ()), depth)
        values = schema.get("additionalProperties")
        values = values if isinstance(values, dict) else {}
        left_out = self._chance.choice([None, *self._players])
        keys = [player for player in self._players if player != left_out]
        return {k: self._value(values, name, depth) for k in keys}

    def _seen(self, name: str, kinds: tuple[type, ...]) -> Any:
        """Something that a view shows, most often under this field's own name. Or None."""
        luck, shown = self._chance.random(), self._shown
        found = [each for each in shown.get(name.removesuffix("s"), ()) if type(each) in kinds]
        if luck < 0.6 and found:
            return self._chance.choice(found)
        lists = [fit for each in shown.values() if (fit := [v for v in each if type(v) in kinds])]
        is_wanted = self._chance.random() < 0.5 and lists
        return self._chance.choice(self._chance.choice(lists)) if is_wanted else None
