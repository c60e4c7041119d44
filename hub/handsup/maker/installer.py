"""Installing and removing the service: its files, and the commands that bring them to life."""

import os
import re
import shlex
import socket
import stat
import string
import sys
import time
from collections.abc import Callable
from contextlib import closing, suppress
from dataclasses import dataclass
from http.client import HTTPConnection, HTTPException
from pathlib import Path

from handsup.errors import HandsUpError
from handsup.maker import service, wifi
from handsup.maker.hotspot import ADDRESS, CHANNEL, DNS_ENTRY, PROFILE, Hotspot, with_channel
from handsup.settings import HubSettings, load

START_S = 90
_TEMPLATES = Path(__file__).with_name("system")
_FILES = {
    "handsup.service": service.UNIT,
    "sysusers.conf": "etc/sysusers.d/handsup.conf",
    "udev.rules": "etc/udev/rules.d/70-handsup.rules",
    "polkit.rules": "etc/polkit-1/rules.d/50-handsup.rules",
    "avahi.xml": "etc/avahi/services/handsup.service",
    "wifi.conf": "etc/NetworkManager/conf.d/handsup.conf",
    "login.issue": "etc/issue.d/handsup.issue",
}
_NO_NETWORK_MANAGER = "The hotspot needs: sudo apt install network-manager dnsmasq-base"
_ENABLED = "etc/systemd/system/multi-user.target.wants/handsup.service"
_HIDDEN = ("/home", "/root", "/run/user", "/tmp", "/var/tmp")
"""What the unit's ProtectHome and PrivateTmp keep from the service."""


class _Template(string.Template):
    # systemd and udev have their own uses for $, % and braces.
    delimiter = "@"


@dataclass(frozen=True)
class Installer:
    """Writes the service's files under `root`, and says each step as it takes it."""

    root: Path
    say: Callable[[str], object]
    live: bool
    """Whether `root` is the running system. If not, no command is run."""
    dry_run: bool = False

    @property
    def host_name(self) -> str:
        with suppress(OSError, ValueError):
            if found := re.match(r"[\w-]+", (self.root / "etc/hostname").read_text()):
                return found[0]
        return socket.gethostname().partition(".")[0]

    def settings(self) -> HubSettings:
        config = self.root / service.CONFIG
        return load(config if config.exists() else None).hub

    def install(self) -> HubSettings:
        config = self.root / service.CONFIG
        # Read first, so that a mistake in it stops us before anything has changed.
        hub = self.settings()
        if hub.port == 0:
            raise HandsUpError(f"{config}: a service needs a fixed port, not 0. Choose one.")
        values = {
            "python": '"' + re.sub(r'["\\]', r"\\\g<0>", sys.executable).replace("%", "%%") + '"',
            "port": str(hub.port),
            "suffix": port_suffix(hub.port),
            "profile": PROFILE,
            "capabilities": "CAP_NET_BIND_SERVICE" if hub.port < 1024 else "",
        }
        if not config.exists():
            self._write(service.CONFIG, _fill("hub.toml", {}))
        for template, place in _FILES.items():
            self._write(place, _fill(template, values))
        self._enable()
        self._run("systemd-sysusers", f"/{_FILES['sysusers.conf']}")
        self._guard_password()
        self._run("udevadm", "control", "--reload")
        # Applies the rules to what is plugged in already.
        kinds = [f"--subsystem-match={kind}" for kind in ("gpio", "hidraw", "leds", "tty")]
        self._run("udevadm", "trigger", "--action=add", *kinds)
        self._run("systemctl", "daemon-reload")
        cure = "The .local name needs: sudo apt install avahi-daemon"
        self._try(cure, ("systemctl", "enable", "--now", "avahi-daemon"))
        self._keep_wifi_awake()
        self._run("systemctl", "stop", service.NAME)
        acting = self.live and not self.dry_run
        if acting and _is_taken(hub):
            raise HandsUpError(
                f"Another program is using port {hub.port}, perhaps a hub that you started by "
                f"hand. Stop it, or set another port in {config}. Then run this again."
            )
        self._run("systemctl", "start", service.NAME)
        if acting:
            _await_start(hub)
        return hub

    def uninstall(self) -> None:
        if service.is_installed(self.root):
            self._run("systemctl", "stop", service.NAME)
        if [place for place in (_ENABLED, *_FILES.values()) if self._remove(place)]:
            self._run("systemctl", "daemon-reload")
            self._run("udevadm", "control", "--reload")
        # Last, because this may drop the login that we are running in.
        self.set_hotspot(None)

    def pin(self) -> str | None:
        """None until the hub has made one."""

        def unlinked(path: str, flags: int) -> int:
            if sys.platform == "win32":
                return os.open(path, flags)
            # We are root, in a folder that the service can write to.
            return os.open(path, flags | os.O_NOFOLLOW | os.O_NONBLOCK)

        path = self.root / service.DATA / "pin"
        with suppress(OSError, ValueError), open(path, encoding="utf-8-sig", opener=unlinked) as f:
            return pin if (pin := f.read(64).strip()).isdecimal() else None
        return None

    def set_hotspot(self, hotspot: Hotspot | None) -> None:
        if hotspot:
            values = {"address": ADDRESS, "channel": str(CHANNEL), "host": self.host_name}
            self._write(DNS_ENTRY, _fill("dnsmasq.conf", values))
            self._write_profile(_fill("hotspot.nmconnection", values | vars(hotspot)))
        elif [place for place in (PROFILE, DNS_ENTRY) if self._remove(place)]:
            if wifi.Radios(self.root).minimal_is_chosen:
                cure = "The Pi keeps the hotspot's Wi-Fi firmware, which also joins networks."
                self._try(cure, ("update-alternatives", "--auto", wifi.FIRMWARE))
            self._try(_NO_NETWORK_MANAGER, ("nmcli", "connection", "reload"))

    def update_hotspot(self) -> None:
        """Keeps the profile that is there, if any: it may be the only way in to the Pi."""
        with suppress(OSError, ValueError):
            self._write_profile(with_channel((self.root / PROFILE).read_text("utf-8")))

    def _guard_password(self) -> None:
        """Settings that hold a password are for root and the service alone."""
        config = self.root / service.CONFIG
        mqtt = load(config).mqtt if config.exists() else None
        if mqtt and mqtt.password:
            self._run("chgrp", service.NAME, str(config))
            if stat.S_IMODE(config.stat().st_mode) != 0o640:
                self._change("protect", config, lambda: config.chmod(0o640))

    def _write_profile(self, text: str) -> None:
        # NetworkManager ignores a profile that others can read.
        self._write(PROFILE, text, mode=0o600)
        self._try(_NO_NETWORK_MANAGER, ("nmcli", "connection", "reload"))
        radios = wifi.Radios(self.root)
        if self.live and radios.has_minimal_firmware and not radios.minimal_is_chosen:
            try:
                self._choose_minimal_firmware()
            except HandsUpError as error:
                self.say(f"Warning: {error} Update the package firmware-brcm80211, and retry.")

    def _choose_minimal_firmware(self) -> None:
        # Its path starts with /lib or /usr/lib, by the package's age.
        offered = service.run("update-alternatives", "--list", wifi.FIRMWARE).split()
        path = next((each for each in offered if each.endswith(wifi.MINIMAL)), wifi.MINIMAL)
        self._run("update-alternatives", "--set", wifi.FIRMWARE, path)
        self._write(wifi.RESTART_DUE, "")

    def _keep_wifi_awake(self) -> None:
        """NetworkManager acts on our file only when it next joins a network."""
        cure = "Wi-Fi power saving will be off from the next start."
        for interface in wifi.Radios(self.root).interfaces():
            self._try(cure, ("nmcli", "general", "reload", "conf"))
            self._try(cure, ("iw", "dev", interface, "set", "power_save", "off"))

    def _write(self, place: str, text: str, mode: int = 0o644) -> None:
        path = self.root / place
        with suppress(OSError):
            if path.read_bytes() == text.encode() and stat.S_IMODE(path.stat().st_mode) == mode:
                return

        def write() -> None:
            # Whole or not at all, should the power go.
            draft = path.with_name(f".{path.name}.new")
            with open(draft, "wb", opener=lambda p, flags: os.open(p, flags, mode)) as file:
                file.write(text.encode())
                file.flush()
                os.fsync(file.fileno())
            draft.replace(path)

        self._change("write", path, write)

    def _enable(self) -> None:
        link = self.root / _ENABLED
        if not os.path.lexists(link):
            self._change("link", link, lambda: link.symlink_to(f"/{service.UNIT}"))

    def _remove(self, place: str) -> bool:
        path = self.root / place
        if there := os.path.lexists(path):
            self._change("remove", path, path.unlink)
        return there

    def _change(self, verb: str, path: Path, change: Callable[[], object]) -> None:
        self.say(f"{verb} {path}")
        if self.dry_run:
            return
        # Whatever the installer's own mask, the service must be able to read its settings.
        mask = os.umask(0o022)
        try:
            path.parent.mkdir(parents=True, exist_ok=True)
            change()
        except OSError as error:
            raise HandsUpError(
                f"Cannot {verb} {path}: {error.strerror}. Mend that, and run this again."
            ) from None
        finally:
            os.umask(mask)

    def _run(self, *command: str) -> None:
        if self.live:
            self.say(f"run {shlex.join(command)}")
            if not self.dry_run:
                service.run(*command)

    def _try(self, cure: str, command: tuple[str, ...]) -> None:
        """For what the hub can play without."""
        try:
            self._run(*command)
        except HandsUpError as error:
            self.say(f"Warning: {error} {cure}")


def port_suffix(port: int) -> str:
    return "" if port == 80 else f":{port}"


def out_of_reach(paths: list[Path]) -> Path | None:
    """The first of these that the service's user could not read."""
    for path in paths:
        for form in (path, path.resolve()):
            hidden = any(form.is_relative_to(folder) for folder in _HIDDEN)
            if hidden or not all(p.stat().st_mode & stat.S_IXOTH for p in (form, *form.parents)):
                return form
    return None


def _fill(template: str, values: dict[str, str]) -> str:
    return _Template((_TEMPLATES / template).read_text("utf-8")).substitute(values)


def _connection(hub: HubSettings) -> HTTPConnection:
    host = {"0.0.0.0": "127.0.0.1", "::": "::1"}.get(hub.host, hub.host)
    return HTTPConnection(host, hub.port, timeout=5)


def _is_taken(hub: HubSettings) -> bool:
    with suppress(OSError), closing(_connection(hub)) as connection:
        connection.connect()
        return True
    return False


def _serves(hub: HubSettings) -> bool:
    with suppress(OSError, HTTPException), closing(_connection(hub)) as connection:
        connection.request("GET", "/")
        return connection.getresponse().status == 200
    return False


def _await_start(hub: HubSettings) -> None:
    deadline = time.monotonic() + START_S
    while service.state() == "active" and time.monotonic() < deadline:
        if _serves(hub):
            return
        time.sleep(0.3)
    raise HandsUpError(
        "The service is installed, but the hub did not start. "
        "To see why, run: journalctl -u handsup -n 20"
    )
