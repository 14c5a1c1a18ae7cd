"""The score keeper, for evenings with real cards."""
