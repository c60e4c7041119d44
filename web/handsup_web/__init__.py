"""The scoreboard, the referee view and the HTTP API."""
