#!/usr/bin/env bash
# Installs Hands Up from this checkout, and starts it as a service. See docs/install.md.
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

# On Trixie /tmp is in memory, which a Zero 2 W is short of.
scratch=$(mktemp -d -p "${TMPDIR:-/var/tmp}")
trap 'rm -rf "$scratch"' EXIT
trap 'echo "The install stopped at the error above. It needs the internet, and is safe to run again." >&2' ERR

if $system; then
    echo "Installing the system's packages..."
    apt=(env DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends)
    apt-get update -qq
    "${apt[@]}" avahi-daemon bluez dnsmasq-base polkitd python3-evdev python3-venv
    # Some images have rpi-lgpio under this name, and apt would remove it to make room.
    "$python" -c 'import RPi' 2>/dev/null || "${apt[@]}" python3-rpi.gpio ||
        echo "Going on without RPi.GPIO, which is only the fallback for lgpio." >&2
fi

echo "Installing Hands Up in $prefix..."
"$python" -m venv "$scratch/uv"
"$scratch/uv/bin/python" -m pip install --quiet --disable-pip-version-check --no-cache-dir uv
uv=("$scratch/uv/bin/uv" --quiet --cache-dir "$scratch/cache" --directory "$checkout")
"${uv[@]}" build --wheel --python "$python" --out-dir "$scratch/wheel"
# RPi.GPIO and evdev have no wheels for a Pi, so the environment sees the system's.
"$python" -m venv --system-site-packages "$prefix"
install=("${uv[@]}" pip install --python "$prefix/bin/python" --link-mode copy --compile-bytecode)
"${install[@]}" --require-hashes --only-binary :all: --constraint requirements.lock \
    --requirement pyproject.toml --extra pixels
"${install[@]}" --no-deps --reinstall "$scratch"/wheel/*.whl
"$prefix/bin/handsup" --version

if $system; then
    ln -sfn "$prefix/bin/handsup" /usr/local/bin/handsup
fi
trap - ERR
if $service; then
    "$prefix/bin/handsup" install-service "${options[@]}"
else
    echo "Installed. Start the hub with: $prefix/bin/handsup serve"
fi
