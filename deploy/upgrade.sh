#!/bin/sh
# Puts this checkout and .env into service. Unless the database must change, games go on meanwhile.
set -eu
cd "$(dirname "$0")"
apps=$(docker compose config --services | grep '^app' | sort)

docker compose build --pull
docker compose run --rm -T app1 swipe check --deploy

# No process of the old release may use the new database. `migrate` backs it up first.
if ! docker compose run --rm -T app1 swipe migrate --check; then
  # shellcheck disable=SC2086
  docker compose stop $apps
  if ! docker compose run --rm -T app1 swipe migrate; then
    # shellcheck disable=SC2086
    docker compose start $apps
    echo "The database is as it was, and the release before is starting again." >&2
    exit 1
  fi
fi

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
