"""Publishes the hub's events to an MQTT broker. See docs/events.md."""
