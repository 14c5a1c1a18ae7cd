"""The certificate authorities that Swipe trusts when it calls another server."""

import ssl

import certifi


def client_context() -> ssl.SSLContext:
    """The system's authorities and certifi's, since Python from python.org on a Mac comes with none."""
    context = ssl.create_default_context()
    context.load_verify_locations(certifi.where())
    return context
