"""What a call costs a phone, beside an earlier release. docs/developers/performance.md has the method."""
