#!/bin/sh
# Turns a fresh Debian or Ubuntu machine into a Swipe site, or brings one up to date with this checkout.
# Running it again is safe. docs/hosts/hosting.md explains it.
set -eu
umask 022
SOURCE=$(cd "$(dirname "$0")/.." && pwd)
. "$SOURCE/deploy/machine/common.sh"
. "$SOURCE/deploy/machine/checks.sh"

install_packages() {
  missing=""
  for package in caddy ca-certificates coturn curl dbus iproute2 python3-venv; do
    [ "$(dpkg-query -W -f '${db:Status-Status}' "$package" 2>/dev/null)" = installed ] || missing="$missing $package"
  done
  [ -n "$missing" ] || return 0
  say "Installing$missing..."
  # As packaged, coturn would start at once, and relay for anyone.
  systemctl -q mask caddy.service coturn.service
  quietly apt-get update || say "The package lists could not be updated. Going on with the old ones."
  # A new machine is often busy with its own updates.
  # shellcheck disable=SC2086
  quietly apt-get -o DPkg::Lock::Timeout=600 install -y --no-install-recommends $missing ||
    fail "Those packages could not be installed. On Ubuntu they need: sudo add-apt-repository universe"
}

# Sets $release to a folder with this checkout's code and its libraries. The same code gives the same folder.
build_release() {
  parts="manage.py requirements.txt scripts/start.py deploy/caddy deploy/coturn deploy/machine $(sed -n 's/^!//p' "$SOURCE/deploy/Dockerfile.dockerignore")"
  # shellcheck disable=SC2086
  tar -C "$SOURCE" -cf "$SCRATCH/code.tar" --exclude=__pycache__ --sort=name --mtime=@0 --owner=0 --group=0 \
    --mode=u=rwX,go=rX $parts
  release=$PROGRAM/$( (python3 -c 'import sys; print(sys.version_info[:2])' && cat "$SCRATCH/code.tar") | sha256sum | cut -c -12)
  [ ! -e "$release/.whole" ] || return 0
  say "Installing Swipe and its libraries..."
  rm -rf "$release"
  mkdir -p "$release"
  tar -C "$release" -xmf "$SCRATCH/code.tar"
  quietly python3 "$release/scripts/start.py" --install run || fail "The site was left as it was."
  quietly "$release/.venv/bin/python" -m compileall -q -x /.venv/ "$release"
  touch "$release/.whole"
}

# Standard input becomes the file, readable by one group. Services are noted for a restart if it differs.
put() { # file, group, services
  cat >"$SCRATCH/new"
  cmp -s "$SCRATCH/new" "$1" && return
  install -D -m 640 -g "$2" "$SCRATCH/new" "$1"
  changed="$changed ${3:-}"
}

write_settings() {
  id swipe >/dev/null 2>&1 || useradd --system --home-dir "$DATA" --shell /usr/sbin/nologin swipe
  install -d -o swipe -g swipe -m 700 "$DATA"
  install -d "$SETTINGS"
  secret=$(installed SWIPE_TURN_SECRET)
  secret=${secret:-$(od -An -N32 -tx1 /dev/urandom | tr -d ' \n')}
  put "$SETTINGS/installed.env" root swipe <<END
# Written by install.sh each time. Your own settings go in own.env, and win over these.
CHECKOUT=$SOURCE
DOMAIN=$domain
PUBLIC_IP=$public_ip
SWIPE_COMMAND=sudo swipe
SWIPE_DATA_DIR=$DATA
SWIPE_URL=https://$domain
SWIPE_PROXY_COUNT=1
SWIPE_STUN_URLS=stun:$domain:3478
SWIPE_TURN_URLS=turn:$domain:3478,turn:$domain:3478?transport=tcp,turn:$domain:443?transport=udp
SWIPE_TURN_SECRET=$secret
END
  # Only a new site gets this, so an upgrade shuts nobody out.
  [ -e "$SETTINGS/own.env" ] || put "$SETTINGS/own.env" root <<END
# Changed by: sudo swipe-site set NAME=value
SWIPE_PRIVATE=on
END
}

write_services() {
  files=$release/deploy
  for file in Caddyfile table-code.caddy; do put "$SETTINGS/$file" caddy caddy <"$files/caddy/$file"; done
  # With the address, so that Caddy asks for its certificate afresh when the name has moved.
  printf 'DOMAIN=%s\nPUBLIC_IP=%s\nAPPS=127.0.0.1:%s\n' "$domain" "$public_ip" "$APP_PORT" >"$SCRATCH/caddy.env"
  put "$SETTINGS/caddy.env" root caddy <"$SCRATCH/caddy.env"
  {
    cat "$files/coturn/turnserver.conf"
    if turnserver -h 2>&1 | grep -q -e --no-dtls; then cat "$files/coturn/older.conf"; fi
    printf '%s\n' "static-auth-secret=$secret" "listening-ip=$local_ip" "relay-ip=$local_ip"
    echo "external-ip=$public_ip/$local_ip"
  } >"$SCRATCH/turnserver.conf"
  put "$SETTINGS/turnserver.conf" turnserver "coturn swipe-relay-443" <"$SCRATCH/turnserver.conf"

  for unit in $OWN_UNITS; do
    put_unit "$files/machine/$unit" "$UNITS/$unit" "${unit%.service}"
  done
  for service in caddy coturn; do
    put_unit "$files/machine/$service.conf" "$UNITS/$service.service.d/swipe.conf" "$service"
  done
  systemctl -q unmask caddy.service coturn.service
  systemctl daemon-reload
}

put_unit() { # from, to, service
  cmp -s "$1" "$2" && return
  install -D -m 644 "$1" "$2"
  changed="$changed $3"
}

open_firewall() {
  if LC_ALL=C ufw status 2>/dev/null | grep -q 'Status: active'; then
    for rule in $FIREWALL; do quietly ufw allow "$rule" comment Swipe; done
  fi
  # Oracle's images refuse all but SSH, by a last rule that is loaded from this file at each boot.
  grep -qs -e '^-A INPUT -j REJECT' "$IPTABLES_RULES" || return 0
  iptables_rules | while read -r rule; do
    grep -qxF -e "-A $rule" "$IPTABLES_RULES" || sed -i "/^-A INPUT -j REJECT/i -A $rule" "$IPTABLES_RULES"
    # shellcheck disable=SC2086
    iptables -C $rule 2>/dev/null || iptables -I $rule
  done
}

# Goes back to the release before if this one does not come up.
start_release() {
  before=$(readlink "$PROGRAM/current" || true)
  if [ "$before" != "$release" ]; then
    ln -sfn "$release" "$PROGRAM/current"
    changed="$changed swipe"
  fi
  for command in swipe swipe-site; do ln -sfn "$PROGRAM/current/deploy/machine/$command" "$COMMANDS/$command"; done
  # shellcheck disable=SC2086
  systemctl -q enable $SERVICES
  touch "$SCRATCH/began"
  start swipe || true
  if ! swipe_comes_up; then
    journalctl -u swipe -n 15 -o cat --no-pager >&2
    [ -n "$before" ] && [ "$before" != "$release" ] || fail "Swipe did not start. Its last words are above."
    go_back
    swipe_comes_up || fail "Neither this release nor the one before starts. See docs/hosts/backups.md."
    fail "The new release did not start, so the one before is running again."
  fi
  if [ "$before" != "$release" ]; then
    find "$PROGRAM" -mindepth 1 -maxdepth 1 -type d ! -path "$release" ! -path "$before" -exec rm -rf {} +
  fi
}

# A release that migrates takes a backup first, and the one before can use only that.
go_back() {
  systemctl stop swipe
  backup=$(find "$DATA" -name '*-before-upgrade-*.backup' -newer "$SCRATCH/began" | sort | head -n 1)
  [ -z "$backup" ] || as_swipe "$SETTINGS/own.env" backup "$DATA" </dev/null || true
  ln -sfn "$before" "$PROGRAM/current"
  [ -z "$backup" ] || as_swipe "$SETTINGS/own.env" restore "$backup" --discard </dev/null || true
  systemctl start swipe
}

# Release 2.0.0 had one.
drop_backup_timer() {
  [ -e "$UNITS/swipe-backup.timer" ] || return 0
  systemctl -q disable --now swipe-backup.timer
  rm -f "$UNITS/swipe-backup.timer" "$UNITS/swipe-backup.service"
  systemctl daemon-reload
}

start() {
  case "$changed " in
    *" $1 "*) systemctl restart "$1" ;;
    *) systemctl start "$1" ;;
  esac
}

[ $# -le 1 ] || fail "Usage: sudo sh deploy/install.sh [cards.example.org]"
take_the_machine
check_system
choose_addresses "${1:-}"
check_ports
install_packages
build_release
# A run that broke off may have written files that no service has read yet.
changed=""
[ ! -e "$PROGRAM/.unfinished" ] || changed=$SERVICES
touch "$PROGRAM/.unfinished"
write_settings
write_services
open_firewall
start_release
for service in $SERVICES; do
  [ "$service" = swipe ] || start "$service" || fail "$service did not start. See: sudo journalctl -u $service"
done
rm "$PROGRAM/.unfinished"
drop_backup_timer
# A key that is refused leaves the random one.
[ -z "${ADMIN_KEY:-}" ] || quietly "$COMMANDS/swipe" first_admin --key="$ADMIN_KEY" </dev/null || true
check_https

say "
Swipe is running at https://$domain/
$("$COMMANDS/swipe" first_admin </dev/null)

The admin's Site check tries video from your own browser. If your provider has a firewall, video needs it
to let in UDP and TCP 3478, UDP 443, and UDP 49152 to 65535.
The site backs itself up daily, in $DATA/backups. Later: sudo swipe-site upgrade"
