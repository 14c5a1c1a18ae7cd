"""What is counted for any socket. No label ever holds a code, a name or an address."""

from prometheus_client import Counter

SECONDS = (0.001, 0.0025, 0.005, 0.01, 0.025, 0.05, 0.1, 0.25, 0.5, 1, 2.5, 10)

REFUSALS = Counter("swipe_refusals", "Messages answered with an error.", ["code"])
CLOSES = Counter("swipe_socket_closes", "Sockets that the server closed or turned away.", ["code"])
FAILED_PUBLISHES = Counter("swipe_failed_publishes", "Notices to other processes that Redis did not take.")
LOG_RECORDS = Counter("swipe_log_records", "Warnings and errors, with those left out as repeats.", ["level"])
