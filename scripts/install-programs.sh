#!/bin/sh
# Installs the system programs that the tests use, where it can, and otherwise names them.
set -eu
PATH="$PATH:/usr/sbin"
for folder in /usr/lib/postgresql/*/bin; do PATH="$PATH:$folder"; done

packages=""
report=""
want() { # program, Debian package, what needs it
  command -v "$1" >/dev/null && return
  packages="$packages $2"
  report="$report\n  $1 (package $2): $3"
}
want npm npm "biome and tsc"
want chromium chromium "the browser tests"
want pg_ctl postgresql "the tests on PostgreSQL"
want redis-server redis-server "the tests with several processes"
want turnserver coturn "the video relay tests"
want caddy caddy "the hosting tests"
want ip iproute2 "the tests in a network namespace"
install() { DEBIAN_FRONTEND=noninteractive apt-get install -qq -y --no-install-recommends "$@" >/dev/null; }
[ -n "$packages" ] || exit 0

if [ "$(id -u)" = 0 ] && command -v apt-get >/dev/null; then
  echo "Installing$packages"
  apt-get update -qq
  # shellcheck disable=SC2086
  install $packages
  # The tests run without these, but slower and with plainer type.
  install chromium-headless-shell fonts-inter fonts-noto-core || true
else
  printf "These programs are missing, so what needs them is skipped:$report\n"
  [ "${CI:-}" != true ]
fi
