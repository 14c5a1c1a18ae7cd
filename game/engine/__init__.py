"""The rules of one round. Pure: no clock, no Django, and the shuffle is an argument."""
