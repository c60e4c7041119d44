"""The hub's settings file: TOML, with every key optional. See docs/settings.md."""

from handsup.settings.file import Settings, load
from handsup.settings.hub import HubSettings
from handsup.settings.mqtt import MqttSettings

__all__ = ["HubSettings", "MqttSettings", "Settings", "load"]
