"""The robots' tournament, and the tuner of Expert's weights."""
