"""One connection to the broker, through paho-mqtt, on the caller's thread.

Each has a client of its own, so nothing that paho has queued outlives it.
"""

import hashlib
import socket
import ssl
import struct
import time
from contextlib import suppress

from paho.mqtt.client import Client
from paho.mqtt.enums import CallbackAPIVersion, MQTTProtocolVersion
from paho.mqtt.reasoncodes import ReasonCode

from handsup.errors import HandsUpError
from handsup.mqtt.topics import OFFLINE, ONLINE, Message, status_topic
from handsup.settings import MqttSettings

ANSWER_S = 3.0
KEEP_ALIVE_S = 10
"""The broker sends the last will once the hub has been silent for half as long again."""

_BAD_LOGIN = (134, 135)
_OLD_PROTOCOL = 132
_HUNG_UP = "hung up. If it goes on doing so, check the port and tls in [mqtt]."


class BrokerFault(HandsUpError):
    """Its words finish the sentence "The MQTT broker at ...", and hold none of the broker's own."""


class Connection:
    """Raises `BrokerFault` from any method, after which it can only be closed."""

    def __init__(self, settings: MqttSettings) -> None:
        self._settings = settings
        # The same at each start, so the broker ends a dead session before the new one is online.
        own = hashlib.sha256(f"{socket.gethostname()} {settings.topic}".encode()).hexdigest()
        client = self._client = Client(
            CallbackAPIVersion.VERSION2, f"handsup{own[:12]}", protocol=MQTTProtocolVersion.MQTTv5
        )
        answers: dict[int, ReasonCode | None] = {}
        self._answers = answers
        """By the number of the packet that was answered. 0 is the connection itself."""
        client.on_connect = lambda _, __, flags, reason, ___: answers.update({0: reason})
        client.on_publish = lambda _, __, number, reason, ___: answers.update({number: reason})
        client.on_unsubscribe = lambda _, __, number, *___: answers.update({number: None})
        client.connect_timeout = ANSWER_S
        client.will_set(status_topic(settings), OFFLINE, qos=1, retain=True)
        if settings.username:
            client.username_pw_set(settings.username, settings.password.get_secret_value() or None)

    def open(self) -> None:
        self._dial()
        if (reason := self._answer_to(0)) is not None and reason.is_failure:
            if reason.value in _BAD_LOGIN:
                raise BrokerFault("refuses the login. Check the username and password in [mqtt].")
            if reason.value == _OLD_PROTOCOL:
                raise BrokerFault("does not speak MQTT 5. Update it.")
            raise BrokerFault(f"refuses the hub: {reason}.")

    def say_hello(self) -> None:
        self.retain((status_topic(self._settings), ONLINE))

    def retain(self, message: Message) -> None:
        """Publish something that stays true, and wait until the broker has it."""
        reason = self._answer_to(self._client.publish(*message, qos=1, retain=True).mid)
        if reason is not None and reason.is_failure:
            raise BrokerFault(
                f"does not let the hub publish to {message[0]}. Change its rules, or the topic"
                " or discovery in [mqtt]."
            )

    def send(self, message: Message) -> None:
        """At QoS 0 and not retained, so that neither paho nor the broker keeps it for later."""
        if self._client.publish(*message).rc:
            raise BrokerFault(_HUNG_UP)

    def round_trip(self) -> None:
        """Wait for proof that the broker is reading. It stands for a ping, which paho hides."""
        self._answers.clear()
        _, number = self._client.unsubscribe(status_topic(self._settings))
        self._answer_to(number or 0)

    def say_goodbye(self) -> None:
        self.retain((status_topic(self._settings), OFFLINE))
        self._client.disconnect()

    def close(self) -> None:
        if isinstance(link := self._client.socket(), socket.socket):
            # Or the kernel would go on offering what is unsent until the network came back.
            with link, suppress(OSError):
                link.setsockopt(socket.SOL_SOCKET, socket.SO_LINGER, struct.pack("ii", 1, 0))

    def _dial(self) -> None:
        settings, client = self._settings, self._client
        if settings.tls:
            try:
                client.tls_set_context(ssl.create_default_context(cafile=settings.ca_file))
            except OSError:
                raise BrokerFault(
                    "cannot be checked: the hub can read no certificate in the ca_file of [mqtt]."
                ) from None
        try:
            client.connect(settings.host, settings.broker_port, KEEP_ALIVE_S, clean_start=True)
            if isinstance(link := client.socket(), socket.socket):
                link.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        except (OSError, UnicodeError) as error:
            raise BrokerFault(_why_unreached(error)) from None

    def _answer_to(self, number: int) -> ReasonCode | None:
        deadline_s = time.monotonic() + ANSWER_S
        while number not in self._answers:
            if (left_s := deadline_s - time.monotonic()) <= 0:
                raise BrokerFault("does not answer.")
            if self._client.loop(left_s) and number not in self._answers:
                raise BrokerFault(_HUNG_UP)
        return self._answers.pop(number)


def _why_unreached(error: Exception) -> str:
    match error:
        case ssl.SSLCertVerificationError():
            return (
                f"has a certificate that the hub cannot trust ({error.verify_message.rstrip('.')})."
                " Check the host and ca_file in [mqtt], and the hub's date."
            )
        case ssl.SSLError() | ConnectionResetError():
            return _HUNG_UP
        case socket.gaierror() | UnicodeError():
            return "cannot be found by that name. Check the host in [mqtt]."
        case TimeoutError():
            return "does not answer."
    return "cannot be reached. Check that it is running, and the host and port in [mqtt]."
