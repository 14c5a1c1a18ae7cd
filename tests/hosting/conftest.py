import importlib
import ssl
import sys

import pytest
import trustme
from aiosmtpd.smtp import AuthResult

from accounts.models import User
from tests.support.mailbox import SECRET, Mailbox


@pytest.fixture
def admin(client):
    client.force_login(User.objects.create_superuser("Ann", "ann@example.org"))
    return client


@pytest.fixture
def mailbox(tmp_path, monkeypatch):
    authority, context = trustme.CA(), ssl.create_default_context(ssl.Purpose.CLIENT_AUTH)
    authority.issue_cert("127.0.0.1").configure_cert(context)
    authority.cert_pem.write_to_path(tmp_path / "trusted.pem")
    monkeypatch.setenv("SSL_CERT_FILE", str(tmp_path / "trusted.pem"))

    def authenticator(server, session, envelope, mechanism, given):
        return AuthResult(success=given.password.decode() == mailbox.password, handled=False)

    with Mailbox(authenticator=authenticator, auth_required=True, tls_context=context) as mailbox:
        mailbox.password = SECRET
        yield mailbox


@pytest.fixture
def read(monkeypatch):
    """Gives the settings that these variables make, and leaves the running ones alone."""

    def read(**variables):
        with monkeypatch.context() as patch:
            for name, value in variables.items():
                patch.setenv(name, value)
            patch.delattr("swipe_site.settings")
            ours = [name for name in sys.modules if name.startswith("swipe_site.settings")]
            for name in ours:
                patch.delitem(sys.modules, name)
            return importlib.import_module("swipe_site.settings")

    return read
