"""The table on a slow phone, beside an earlier release. docs/developers/performance.md has the method."""
