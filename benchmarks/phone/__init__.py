"""The table on a slow phone, beside the previous release. docs/browser.md has the method."""
