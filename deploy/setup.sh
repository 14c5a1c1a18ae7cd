#!/bin/sh
# Writes .env for a new site under Compose, with fresh secrets.
set -eu
cd "$(dirname "$0")"
fail() { echo "$1" >&2; exit 1; }
secret() { od -An -N32 -tx1 /dev/urandom | tr -d ' \n'; }

[ $# = 1 ] || fail "Usage: ./setup.sh cards.example.org"
domain=$(printf %s "$1" | tr '[:upper:]' '[:lower:]')
case $domain in
  "" | [.-]* | *[!a-z0-9.-]*) fail "Give the domain name alone, such as cards.example.org." ;;
esac
[ ! -e .env ] || fail "There is a .env already, and the database knows its password. Edit it instead."

public_ip=${PUBLIC_IP:-$(getent ahostsv4 "$domain" | awk '{ print $1; exit }')}
case $public_ip in
  "") fail "$domain has no address yet. Add its A record, wait a few minutes, and try again." ;;
  127.*) fail "This machine calls itself $domain. Give its public address: PUBLIC_IP=... ./setup.sh $domain" ;;
esac
# This only asks the routing table which address the machine would send from.
local_ip=${LOCAL_IP:-$(ip -4 route get 192.0.2.1 | sed -n 's/.* src \([0-9.]*\).*/\1/p')}
[ -n "$local_ip" ] || fail "Give this machine's own address: LOCAL_IP=... ./setup.sh $domain"

umask 077
cat >.env <<SETTINGS
DOMAIN=$domain

# For the video relay: the address that the domain names, and the one that this machine itself holds.
PUBLIC_IP=$public_ip
LOCAL_IP=$local_ip

POSTGRES_PASSWORD=$(secret)
SWIPE_TURN_SECRET=$(secret)

# Family only. With off, anyone may create an account and open a table.
SWIPE_PRIVATE=on

# Mail can be set up in the admin. Or here, as 'smtp://user:password@smtp.example.org:587', in the quotes.
EMAIL_URL=''

# Other settings of docs/hosts/settings.md may be added here. ./upgrade.sh puts a change into effect.
SETTINGS
touch .started
echo "Wrote .env for https://$domain at $public_ip. Now run: docker compose up -d --wait"
