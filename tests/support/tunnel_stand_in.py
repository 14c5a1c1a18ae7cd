"""Stands in for `tailscale` or `cloudflared`: prints what that program's source prints, and connects nothing.

Its first argument names the program. It notes each run in $TUNNEL_RUNS. Those in $TUNNEL_FAILS fail,
as all do beside a file called `offline`. With $TUNNEL_WAITS, Tailscale is never approved.
"""

import json
import os
import signal
import sys
from pathlib import Path

program, *arguments = sys.argv[1:]
runs = Path(os.environ["TUNNEL_RUNS"])
with runs.open("a") as file:
    print(json.dumps({"program": program, "arguments": arguments, "pid": os.getpid()}), file=file)
port, run = os.environ["TUNNEL_PORT"], runs.read_text().count(program + '"')

if program in os.environ.get("TUNNEL_FAILS", "") or runs.with_name("offline").exists():
    asked = 'failed to request quick Tunnel: Post "https://api.trycloudflare.com/tunnel": no such host'
    sys.exit("Tailscale is stopped." if program == "tailscale" else asked)
if program == "tailscale":
    print(
        "Funnel is not enabled on your tailnet.\nTo enable, visit:\n\n\thttps://login.tailscale.com/f/funnel?node=n1",
        flush=True,
    )
    if "TUNNEL_WAITS" in os.environ:
        signal.pause()
    print(f"Success.\nAvailable on the internet:\n\nhttps://den.tail1234.ts.net:{port}/")
    print(f"|-- proxy http://127.0.0.1:{arguments[-1]}\n\nPress Ctrl+C to exit.", flush=True)
else:
    for line in (
        "These tunnels are subject to the terms at https://www.cloudflare.com/website-terms/",
        "Requesting new quick Tunnel on trycloudflare.com...",
        f"|  https://odd-words-{run}.trycloudflare.com:{port}      |",
        "Registered tunnel connection connIndex=0 protocol=quic",
    ):
        print("2026-03-14T19:02:11Z INF", line, file=sys.stderr, flush=True)
signal.pause()
