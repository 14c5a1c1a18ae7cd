"""Asks for pages from a site that may be down."""

import time
from typing import Any

import requests

from .site import Site

RETRY_SECONDS = 0.3


class Pages:
    def __init__(self, site: Site) -> None:
        self.site, self.is_given_up = site, False

    def ask(self, visitor: Any, method: str, path: str, **options: Any) -> Any:
        """None if the site was down. A refusal is a fault, and raises."""
        if self.is_given_up:
            raise TimeoutError(path)
        headers = {"X-CSRFToken": visitor.cookies.get("csrftoken", "")}
        try:
            answer = visitor.request(
                method, path, headers=headers, timeout=60, allow_redirects=False, **options
            )
        except requests.RequestException:
            return None
        if answer.status_code >= 500:
            return None
        answer.raise_for_status()
        return answer

    def insist(self, visitor: Any, method: str, path: str, **options: Any) -> Any:
        while (answer := self.ask(visitor, method, path, **options)) is None:
            time.sleep(RETRY_SECONDS)
            visitor.server = self.site.any_server()
        return answer
