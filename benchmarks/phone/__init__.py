"""The table on a slow phone, beside the previous release. docs/developers/performance.md has the method."""
