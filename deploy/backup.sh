#!/bin/sh
# Writes a backup of the live site to backups/, and drops those older than 30 days.
set -eu
cd "$(dirname "$0")"
umask 077
mkdir -p backups
name=backups/swipe-$(date -u +%Y%m%d-%H%M%S).backup
trap 'rm -f "$name.part"' EXIT

# A container of its own, so that it works whether or not the site is up.
docker compose run --rm -T app1 swipe backup - >"$name.part"
mv "$name.part" "$name"
find backups -name 'swipe-*.backup' -mtime +30 -delete
echo "Wrote $PWD/$name"
