"""Stamps, their order, and remote clocks mapped to the hub's."""
