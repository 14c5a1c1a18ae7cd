"""The table socket's messages, as docs/protocol.md describes them."""
