"""What is published where: the hub's status, its events, and Home Assistant's discovery."""

import json
from collections.abc import Iterable
from importlib.metadata import version

from handsup.settings import MqttSettings
from handsup.store.events import PublicEvent

ONLINE, OFFLINE = "online", "offline"
_RACE_EVENTS = ("go", "first", "doubt", "false-start", "out")
USUAL_EVENTS = ("match", "win", "armed", "declared", "verdict", "scored", *_RACE_EVENTS)
"""Home Assistant refuses an event that it was not told of. Others are added as they appear."""
_OUTCOMES = ("captured", "escaped", "forfeit")

Message = tuple[str, str]
"""A topic and its payload."""


def status_topic(settings: MqttSettings) -> str:
    return f"{settings.topic}/status"


def event_message(settings: MqttSettings, event: PublicEvent) -> Message:
    payload = json.loads(event.data) | {"event_type": event.name, "event_id": event.id}
    return _event_topic(settings, event.name), json.dumps(payload)


def discovery(settings: MqttSettings, event_names: Iterable[str]) -> list[Message]:
    """One device, with an entity for all events and a trigger for each outcome of a verdict."""
    if not settings.discovery:
        return []
    node = settings.topic.replace("/", "_")
    name = "Hands Up" if node == "handsup" else f"Hands Up {settings.topic}"
    shared = {
        "device": {"identifiers": [node], "name": name, "sw_version": version("handsup")},
        "origin": {"name": "Hands Up"},
    }
    entity = {
        "name": "Event",
        "unique_id": f"{node}_event",
        "state_topic": _event_topic(settings, "+"),
        "event_types": sorted(event_names),
        "availability_topic": status_topic(settings),
    }
    configs = {f"event/{node}/event": entity} | {
        f"device_automation/{node}/{outcome}": {
            "automation_type": "trigger",
            "type": "verdict",
            "subtype": outcome,
            "topic": _event_topic(settings, "verdict"),
            "value_template": "{{ value_json.outcome }}",
            "payload": outcome,
        }
        for outcome in _OUTCOMES
    }
    return [
        (f"{settings.discovery_prefix}/{place}/config", json.dumps({**config, **shared}))
        for place, config in configs.items()
    ]


def _event_topic(settings: MqttSettings, name: str) -> str:
    return f"{settings.topic}/events/{name}"
