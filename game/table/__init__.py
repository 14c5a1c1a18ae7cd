"""Everything about a table beyond the cards' rules, as a pure function. Start at `machine`."""
