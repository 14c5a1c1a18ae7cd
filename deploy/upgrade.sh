#!/bin/sh
# Puts this checkout and .env into service one app process at a time, while games go on.
set -eu
cd "$(dirname "$0")"
apps=$(docker compose config --services | grep '^app' | sort)

docker compose build --pull
docker compose run --rm -T app1 swipe check --deploy
# The new release migrates the database only when it starts serving.
./backup.sh

for app in $apps; do
  if ! docker compose up -d --no-deps --force-recreate --wait --wait-timeout 300 "$app"; then
    echo "$app did not come up, so the rest were left as they were. See: docker compose logs $app" >&2
    exit 1
  fi
done

docker compose up -d --wait
# Compose does not notice a change inside a mounted folder.
for service in caddy coturn; do
  if [ ! -e .started ] || [ -n "$(find "$service" -newer .started)" ]; then
    docker compose restart "$service"
  fi
done
touch .started
echo "Upgraded."
