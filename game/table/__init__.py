"""Seats, host, phases and deadlines: (table, command, now) -> table, events. Start at `machine`."""
