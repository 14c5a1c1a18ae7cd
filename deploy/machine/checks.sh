# shellcheck shell=sh
# What install.sh finds out about the machine, its name and its ports. Each failure names the next step.

check_system() {
  needs="It needs Debian 12 or later, or Ubuntu 24.04 or later. Debian 13 is best."
  # shellcheck disable=SC1091
  system=$(. /etc/os-release && echo "$ID ${VERSION_ID:-}")
  case $system in
    "debian "[0-9] | "debian 1"[01] | "ubuntu 1"* | "ubuntu 2"[0-3]*) fail "This machine has $system. $needs" ;;
    debian* | ubuntu*) ;;
    *) fail "This machine has $system. $needs" ;;
  esac
  [ -d /run/systemd/system ] || fail "This machine was not started by systemd, which keeps the site running."
  case $(dpkg --print-architecture) in
    amd64 | arm64) ;;
    *) fail "This machine's system is not 64-bit Intel, AMD or Arm, which Swipe's libraries need." ;;
  esac
  command -v ip >/dev/null || fail "The program ip is missing. First run: sudo apt-get install iproute2"
}

OWN_NAME="All of sslip.io shares one quota of certificates, which often runs out. A free name of your own, from
duckdns.org for one, does not: sudo sh $0 yours.duckdns.org"

is_private() {
  case $1 in
    10.* | 127.* | 169.254.* | 192.168.* | 172.1[6-9].* | 172.2[0-9].* | 172.3[01].*) ;;
    100.6[4-9].* | 100.[7-9][0-9].* | 100.1[01][0-9].* | 100.12[0-7].*) ;;
    *) return 1 ;;
  esac
}

is_own() { ip -o address | grep -qF " $1/"; }

# Sets $domain, $public_ip (what the domain names) and $local_ip (what this machine itself holds).
choose_addresses() {
  # This only asks the routing table which address the machine would send from.
  local_ip=${LOCAL_IP:-$(ip -4 route get 192.0.2.1 2>/dev/null | sed -n 's/.* src \([0-9.]*\).*/\1/p')}
  [ -n "$local_ip" ] || fail "This machine has no IPv4 address, which the video relay and many homes need."
  public_ip=${PUBLIC_IP:-}
  case $public_ip$local_ip in *[!0-9.]*) fail "PUBLIC_IP and LOCAL_IP must look like 203.0.113.5." ;; esac
  [ -n "$public_ip" ] || is_private "$local_ip" || public_ip=$local_ip

  domain=$(printf %s "${1:-$(installed DOMAIN)}" | tr '[:upper:]' '[:lower:]' | sed 's|^https\?://||; s|[/.]*$||')
  if [ -z "$domain" ]; then
    [ -n "$public_ip" ] || fail "This machine does not know its public address, which your provider's page shows.
Give it: sudo PUBLIC_IP=203.0.113.5 sh $0"
    domain=$(echo "$public_ip" | tr . -).sslip.io
    say "No name was given, so the site will be $domain, a free name that sslip.io points at this machine.
$OWN_NAME"
  fi
  printf %s "$domain" | grep -Eqx '([a-z0-9]([a-z0-9-]*[a-z0-9])?\.)+[a-z][a-z0-9-]+' ||
    fail "Give the site's name alone, such as cards.example.org, or a free one from duckdns.org."
  check_dns
}

check_dns() {
  record="Where you got the name, give it one A record for ${public_ip:-the public address of this machine}, wait a few minutes, and run this again."
  named=$(getent ahostsv4 "$domain" | awk '{ print $1 }' | sort -u)
  [ -n "$named" ] || fail "$domain has no address yet. $record"
  case $named in
    127.*)
      # The machine goes by that name itself, so /etc/hosts hides what DNS says.
      [ -n "$public_ip" ] || [ "$domain" != "$(installed DOMAIN)" ] || public_ip=$(installed PUBLIC_IP)
      [ -n "$public_ip" ] || fail "This machine calls itself $domain. Run: sudo PUBLIC_IP=... sh $0 $domain"
      return
      ;;
    *[!0-9.]*) fail "$domain has several addresses: $(echo "$named" | xargs). $record" ;;
  esac
  ! is_private "$named" || fail "$domain points at $named, which only its own network can reach. $record"
  if is_own "$named"; then
    local_ip=$named
  elif [ -n "$public_ip" ] && [ "$named" != "$public_ip" ] && [ "$named" != "$(installed PUBLIC_IP)" ]; then
    fail "$domain points at $named, and this machine is $public_ip. $record
If $named does lead here, run: sudo PUBLIC_IP=$named sh $0 $domain"
  fi
  public_ip=$named
  for address in $(getent ahostsv6 "$domain" | awk '$1 !~ /^::ffff:/ { print $1 }' | sort -u); do
    is_own "$address" || fail "$domain also points at $address, which is not this machine. Delete that AAAA record."
  done
}

check_ports() {
  for port in tcp:80 tcp:443 "tcp:$APP_PORT" tcp:3478 udp:3478 udp:443; do
    for pid in $(ss -Hlnp "--${port%:*}" "sport = :${port#*:}" | grep -o 'pid=[0-9]*' | cut -c 5- | sort -u); do
      unit=$(sed -n 's|.*/\([^/]*\)\.service$|\1|p' "/proc/$pid/cgroup" | head -n 1)
      case " $SERVICES " in *" ${unit:-?} "*) [ ! -e "$UNITS/swipe.service" ] || continue ;; esac
      fail "Port ${port#*:} (${port%:*}) is in use by $(cat "/proc/$pid/comm"), and Swipe needs it. Stop that${unit:+ (sudo systemctl disable --now $unit)}, or use a fresh machine."
    done
  done
}

# A certificate is issued only after the authority has reached this machine by its name.
check_https() {
  say "Waiting for the HTTPS certificate..."
  give_up_at=$(($(date +%s) + ${CERTIFICATE_SECONDS:-120}))
  until curl -fs --noproxy '*' -m 5 -o /dev/null --resolve "$domain:443:127.0.0.1" "https://$domain/healthz"; do
    if [ "$(date +%s)" -ge "$give_up_at" ]; then
      journalctl -u caddy -o cat --no-pager | grep -i error | tail -n 2 >&2
      case $domain in *.sslip.io) say "$OWN_NAME" >&2 ;; esac
      fail "Swipe is installed, but $domain has no certificate. Caddy's last errors, if any, are above.
Most often the provider's firewall is closed: let in TCP 80 and 443. Check too that $public_ip is this machine.
Then run: sudo systemctl restart caddy && sudo sh $0"
    fi
    sleep 2
  done
}
