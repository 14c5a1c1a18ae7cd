#!/bin/sh
# Installs the system programs that the tests use, where it can, and otherwise names them.
# The name of a make target adds those that only it needs.
set -eu
PATH="$PATH:/usr/sbin:/sbin"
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
case "${1:-}" in
screen-reader)
  want orca orca "the screen reader"
  want dbus-daemon dbus-daemon "the screen reader"
  want /usr/libexec/at-spi-bus-launcher at-spi2-core "the screen reader"
  want xdotool xdotool "the screen reader's keys"
  want Xvfb xvfb "the screen reader"
  ;;
other-browsers)
  want firefox-esr firefox-esr "the test in today's Firefox"
  want WebKitWebDriver webkit2gtk-driver "the tests in WebKit"
  want Xvfb xvfb "the tests in WebKit"
  ;;
esac
install() { DEBIAN_FRONTEND=noninteractive apt-get install -qq -y --no-install-recommends "$@" >/dev/null; }

# The oldest supported Firefox and an older one, which Debian no longer has. tests/support/webdriver.py runs them.
firefoxes="${XDG_CACHE_HOME:-$HOME/.cache}/swipe"
unmet=""
for version in 102 91; do
  folder="$firefoxes/firefox-$version"
  [ ! -x "$folder/bin/geckodriver" ] || continue
  if command -v micromamba >/dev/null; then
    echo "Installing Firefox $version in $folder"
    micromamba create -q -y -p "$folder" --override-channels -c conda-forge "firefox=$version" geckodriver=0.32 &&
      continue
  fi
  unmet="$unmet\n  Firefox $version (from conda-forge, with micromamba): the tests in old browsers"
done
want_library() { # library, Debian package
  ldconfig -p | grep -qF "$1" && return
  packages="$packages $2"
  report="$report\n  $1 (package $2): the old Firefoxes"
}
if [ -z "$unmet" ] && command -v ldconfig >/dev/null; then
  want_library libgtk-3.so.0 libgtk-3-0
  want_library libdbus-glib-1.so.2 libdbus-glib-1-2
  want_library libasound.so.2 libasound2
  want_library libX11-xcb.so.1 libx11-xcb1
  want_library libXt.so.6 libxt6
  want_library libXtst.so.6 libxtst6
fi

if [ -n "$packages" ] && [ "$(id -u)" = 0 ] && command -v apt-get >/dev/null; then
  echo "Installing$packages"
  apt-get update -qq
  # shellcheck disable=SC2086
  install $packages
  # The tests run without these, but slower and with plainer type.
  install chromium-headless-shell fonts-inter fonts-noto-core || true
  report=""
fi
[ -n "$report$unmet" ] || exit 0
printf "These programs are missing, so what needs them is skipped:$report$unmet\n"
[ "${CI:-}" != true ]
