#!/bin/sh
# install.sh for a machine that nobody is watching, as under cloud-init. A name can be pointed at a machine
# only once it exists, so this keeps trying, for a day. docs/hosts/hosting.md explains it.
set -eu
[ $# -ge 1 ] || { echo "Usage: sh first-boot.sh cards.example.org [KEY]" >&2; exit 1; }
install="$(dirname "$0")/install.sh"
export ADMIN_KEY="${2:-}"
give_up_at=$(($(date +%s) + 24 * 3600))
until sh "$install" "$1"; do
  [ "$(date +%s)" -lt "$give_up_at" ] || exit 1
  echo "Trying again in half a minute."
  sleep 30
done
# The name may have moved here in the middle of that run, and the relay must know the final address.
exec sh "$install" "$1"
