#!/bin/sh
# Lints, type-checks and unit-tests the browser code, and holds it to the oldest supported browsers.
set -eu
if ! command -v npm >/dev/null; then
  echo "Skipped biome and tsc: npm is not installed."
  [ "${CI:-}" != true ]
  exit
fi
make --silent node_modules/.package-lock.json
npx biome ci --error-on-warnings .
.venv/bin/python -m scripts.frame_types --check
npx tsc
node scripts/floor/check.js
node --test tests/javascript/*.test.js
