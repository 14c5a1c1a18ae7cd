"""Logs and metrics. docs/monitoring.md describes both."""
