# shellcheck shell=sh disable=SC2034
# Where an installed site keeps things, and what its scripts share. The units name the same folders.
PROGRAM=/opt/swipe
SETTINGS=/etc/swipe
DATA=/var/lib/swipe
# Where release 2.0.0 put them.
OLD_BACKUPS=/var/backups/swipe
COMMANDS=/usr/local/bin
UNITS=/etc/systemd/system
APP_PORT=8000
OWN_UNITS="swipe.service swipe-relay-443.service"
SERVICES="swipe caddy coturn swipe-relay-443"
FIREWALL="80/tcp 443 3478 49152:65535/udp"
IPTABLES_RULES=/etc/iptables/rules.v4
PATH=$PATH:/usr/sbin:/sbin
export DEBIAN_FRONTEND=noninteractive

say() { printf '%s\n' "$1"; }
fail() {
  printf '%s\n' "$1" >&2
  exit 1
}

be_root() { [ "$(id -u)" = 0 ] || fail "This needs root. Put sudo before it."; }

take_the_machine() {
  be_root
  exec 9>/run/swipe-site.lock
  flock -n 9 || fail "Swipe is being installed or changed in another window. Wait for that to end."
  SCRATCH=$(mktemp -d)
  trap 'rm -rf "$SCRATCH"' EXIT
  trap 'exit 130' HUP INT TERM
}

# Shows a command's output only if it fails.
quietly() {
  "$@" >"$SCRATCH/log" 2>&1 9>&- && return
  tail -n 15 "$SCRATCH/log" >&2
  return 1
}

# $FIREWALL as iptables spells it. A port with no protocol is for both.
iptables_rules() {
  for port in $FIREWALL; do
    for protocol in tcp udp; do
      case $port in */*) [ "${port#*/}" = "$protocol" ] || continue ;; esac
      echo "INPUT -p $protocol -m $protocol --dport ${port%/*} -m comment --comment Swipe -j ACCEPT"
    done
  done
}

installed() { sed -n "s/^$1=//p" "$SETTINGS/installed.env" 2>/dev/null || true; }

# Runs a `swipe` command as the server runs: as its user, and with settings that systemd has read.
as_swipe() { # the owner's settings, the command's arguments
  own=$1
  shift
  systemd-run --quiet --collect --wait --pty --pipe --uid=swipe --working-directory="$DATA" \
    -p "EnvironmentFile=$SETTINGS/installed.env" -p "EnvironmentFile=$own" \
    "$PROGRAM/current/.venv/bin/python" "$PROGRAM/current/manage.py" "$@"
}

swipe_comes_up() {
  for _ in $(seq 300); do
    curl -fs --noproxy '*' -m 5 -o /dev/null "http://127.0.0.1:$APP_PORT/healthz" && return
    [ "$(systemctl show -P SubState swipe)" = running ] || return 1
    sleep 1
  done
  return 1
}
