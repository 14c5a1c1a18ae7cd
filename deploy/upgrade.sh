#!/bin/sh
# Puts this checkout and .env into service. It stops, backs up, migrates and starts.
set -eu
cd "$(dirname "$0")"
apps=$(docker compose config --services | grep '^app' | sort)

docker compose build --pull
docker compose run --rm -T app1 swipe check --deploy

# shellcheck disable=SC2086
docker compose stop $apps
# If the database must change, `migrate` backs it up first.
if ! docker compose run --rm -T app1 swipe migrate; then
  # shellcheck disable=SC2086
  docker compose start $apps
  echo "The database is as it was, and the release before is starting again." >&2
  exit 1
fi

if ! docker compose up -d --wait --wait-timeout 300; then
  echo "The site did not come up. See: docker compose logs app1" >&2
  exit 1
fi
# Compose does not notice a change inside a mounted folder.
for service in caddy coturn; do
  if [ ! -e .started ] || [ -n "$(find "$service" -newer .started)" ]; then
    docker compose restart "$service"
  fi
done
touch .started
echo "Upgraded."
