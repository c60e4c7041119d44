"""ESP-NOW on an ESP32, as a radio that never waits."""

import espnow
import network

from handsup_pad.radio import MOST_DICE

CHANNEL = 1
BUFFER_BYTES = 4096


class EspRadio:
    def __init__(self) -> None:
        station = network.WLAN(network.STA_IF)
        station.active(True)
        station.config(channel=CHANNEL)
        self._link = espnow.ESPNow()
        self._link.config(rxbuf=BUFFER_BYTES)
        self._link.active(True)
        self._peers: list[bytes] = []

    def any(self) -> bool:
        return self._link.any()

    def receive(self) -> "tuple[bytes, bytes] | None":
        if not self._link.any():
            return None
        try:
            address, packet = self._link.recv(0)
        except (OSError, ValueError):
            return None
        return (bytes(address), bytes(packet)) if address and packet else None

    def send(self, address: bytes, packet: bytes) -> None:
        try:
            if address not in self._peers:
                if len(self._peers) > MOST_DICE:
                    self._link.del_peer(self._peers.pop(0))
                self._link.add_peer(address)
                self._peers.append(address)
            self._link.send(address, packet, False)
        except OSError:
            pass  # Its queue is full. Every line that matters is sent again.
