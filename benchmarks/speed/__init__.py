"""Swipe beside boardgame.io, under the same load. docs/developers/performance.md has the method."""
