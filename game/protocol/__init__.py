"""The table socket's messages, as docs/developers/protocol.md describes them."""
