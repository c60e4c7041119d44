#!/usr/bin/env bash
# Installs or upgrades Hands Up from this checkout, and starts it as a service. See docs/install.md.
# Going back is done here and not in Python, because the new program may be what is broken.
set -euo pipefail
umask 022

usage='Usage: sudo hardware/pi/install.sh [--hotspot] [--no-service]
       hardware/pi/install.sh --prefix DIR

  --hotspot     have the Pi make its own Wi-Fi network, from its next start
  --no-service  install the handsup command, but do not start the hub
  --prefix DIR  only put the program in DIR, and leave the system alone'

fail() {
    echo "$1" >&2
    exit 2
}

checkout=$(cd "$(dirname "$0")/../.." && pwd)
python=${PYTHON:-/usr/bin/python3}
prefix=/opt/handsup
data=/var/lib/handsup
backups=/var/backups/handsup
system=true
service=true
options=()
while [ $# -gt 0 ]; do
    case $1 in
        --hotspot) options+=(--hotspot) ;;
        --no-service) service=false ;;
        --prefix)
            [ -n "${2:-}" ] || fail "$usage"
            prefix=$(realpath -m -- "$2") system=false service=false
            shift
            ;;
        -h | --help) echo "$usage" && exit ;;
        *) fail "$usage" ;;
    esac
    shift
done

$service || [ ${#options[@]} -eq 0 ] || fail "The hotspot comes with the service. Leave one option out."
"$python" -c 'import sys; sys.exit(sys.version_info < (3, 11))' ||
    fail "Hands Up needs Python 3.11 or later. Use Raspberry Pi OS Bookworm or Trixie."
# A 32-bit system may run a 64-bit kernel, so uname cannot tell.
[ "$(getconf LONG_BIT)" = 64 ] ||
    fail "This system is 32-bit. Write 64-bit Raspberry Pi OS to the card, and try again."
[ -e "$prefix/pyvenv.cfg" ] || [ -z "$(ls -A "$prefix" 2>/dev/null)" ] ||
    fail "$prefix holds other files. Move them, or choose an empty folder."
! $system || [ "$(id -u)" = 0 ] || fail "Only root can install. Run: sudo $0"

install_packages() {
    echo "Installing the system's packages..."
    local apt=(env DEBIAN_FRONTEND=noninteractive apt-get -qq -o DPkg::Lock::Timeout=120)
    "${apt[@]}" update
    apt+=(install -y --no-install-recommends)
    "${apt[@]}" avahi-daemon bluez dnsmasq-base iw polkitd python3-evdev python3-venv rfkill
    # Some images have rpi-lgpio under this name, and apt would remove it to make room.
    "$python" -c 'import RPi' 2>/dev/null || "${apt[@]}" python3-rpi.gpio ||
        echo "Going on without RPi.GPIO, which is only the fallback for lgpio." >&2
}

install_program() {
    echo "Installing Hands Up in $prefix..."
    "$python" -m venv "$scratch/uv"
    "$scratch/uv/bin/python" -m pip install --quiet --disable-pip-version-check --no-cache-dir uv
    local uv=("$scratch/uv/bin/uv" --quiet --cache-dir "$scratch/cache" --directory "$checkout")
    "${uv[@]}" build --wheel --python "$python" --out-dir "$scratch/wheel"
    # RPi.GPIO and evdev have no wheels for a Pi, so the environment sees the system's.
    "$python" -m venv --system-site-packages "$1"
    uv+=(pip install --python "$1/bin/python" --link-mode copy --compile-bytecode)
    "${uv[@]}" --require-hashes --only-binary :all: --constraint requirements.lock \
        --requirement pyproject.toml --extra mqtt --extra pixels
    "${uv[@]}" --no-deps --reinstall "$scratch"/wheel/*.whl
    "$1/bin/handsup" --version
}

# Builds beside the running hub, from a copy of it, so that games which were added to it stay.
stage_program() {
    rm -rf "$prefix.new"
    [ ! -e "$prefix" ] || cp -a "$prefix" "$prefix.new"
    install_program "$prefix.new"
    grep -rlIZF "$prefix.new" "$prefix.new/bin" | xargs -0 sed -i "s|$prefix\.new|$prefix|g"
}

# Everything that install-service writes under /etc has the project's name in its own.
system_files() {
    find /etc -name '*handsup*' -prune -print0 | sort -z
}

back_up() {
    install -d -m 700 "$backups"
    local last
    last=$(find "$backups" -name '[0-9][0-9][0-9][0-9].tar' -printf '%f\n' | sort | tail -n 1)
    last=${last:-0.tar}
    # Numbered, not dated, because a Pi's clock jumps.
    backup=$(printf '%s/%04d.tar' "$backups" $((10#${last%.tar} + 1)))
    system_files >"$scratch/had"
    # With the dot, a data folder that is a link to another disk is followed.
    { cat "$scratch/had" && { [ ! -d "$data" ] || printf '%s\0' "$data/."; }; } |
        tar --create --absolute-names --null --files-from - --file "$backups/draft"
    sync "$backups/draft"
    mv "$backups/draft" "$backup"
    echo "Matches and settings are backed up in $backup."
}

swap_program() {
    # One that is there already was left by an upgrade that lost power, and is the proven one.
    if [ -e "$prefix.old" ]; then rm -rf "$prefix"; elif [ -e "$prefix" ]; then mv "$prefix" "$prefix.old"; fi
    mv "$prefix.new" "$prefix"
    ln -sfn "$prefix/bin/handsup" /usr/local/bin/handsup
    sync --file-system "$prefix"
}

go_back() {
    systemctl stop handsup
    journalctl --unit handsup --lines 15 --output cat --no-pager
    if [ -e "$prefix.old" ]; then rm -rf "$prefix" && mv "$prefix.old" "$prefix"; fi
    system_files | comm -z -13 "$scratch/had" - | xargs -0 rm -rf
    find "$data/" -mindepth 1 -delete
    if ! tar --extract --absolute-names --file "$backup"; then
        echo "The backup could not be put back. Mend the error above, and run: sudo tar -xPf $backup"
    elif "$prefix/bin/handsup" install-service >/dev/null; then
        echo "The upgrade failed, so the old hub is back and running, with its matches and settings."
    else
        systemctl daemon-reload && systemctl start handsup
        echo "The upgrade failed. The old hub and its data are back, but it has the error above."
    fi
}

finish() {
    local status=$?
    # This must run to its end, also when the login has dropped.
    set +e
    trap '' HUP INT PIPE TERM
    ! $system || rm -rf "$prefix.new" "$backups/draft"
    case $stage in
        building) echo "The install stopped at the error above. It needs the internet, and is safe to run again." ;;
        backing-up) systemctl start handsup; echo "The backup failed, so nothing was upgraded. Is the card full?" ;;
        upgrading) go_back ;;
    esac >&2
    rm -rf "$scratch"
    exit "$status"
}

if $system; then
    exec 9>/run/handsup-install.lock
    flock --nonblock 9 || fail "Another install is running. Wait for it to end."
fi
# On Trixie /tmp is in memory, which a Zero 2 W is short of.
scratch=$(mktemp -d -p "${TMPDIR:-/var/tmp}")
stage=building
trap finish EXIT
trap 'exit 130' HUP INT TERM

if $system; then
    install_packages
    stage_program
    stage=swapping
    if [ -e /etc/systemd/system/handsup.service ]; then
        stage=backing-up
        systemctl stop handsup
        back_up
        stage=upgrading
    fi
    swap_program
else
    install_program "$prefix"
    stage=installed
fi

if $service; then
    "$prefix/bin/handsup" install-service "${options[@]}"
elif [ $stage = upgrading ]; then
    echo "Upgraded, and stopped. Start the hub with: sudo handsup install-service"
else
    echo "Installed. Start the hub with: $prefix/bin/handsup serve"
fi
if [ $stage = upgrading ]; then
    stage=installed
    find "$backups" -name '[0-9][0-9][0-9][0-9].tar' | sort | head -n -3 | xargs -r rm
fi
! $system || rm -rf "$prefix.old"
