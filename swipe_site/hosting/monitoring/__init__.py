"""Logs and metrics. docs/hosts/monitoring.md describes both."""
