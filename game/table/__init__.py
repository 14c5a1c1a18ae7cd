"""Everything about a table beyond the rules of the cards, as a pure function. Start at `machine.advance`."""
