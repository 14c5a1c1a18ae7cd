"""Names a script's imports in the page, so that they come at once and not in a wave for each level."""

import posixpath
import re
from functools import cache
from pathlib import Path

from django import template
from django.conf import settings
from django.templatetags.static import static
from django.utils.html import format_html_join
from django.utils.safestring import SafeString

register = template.Library()
_IMPORT = re.compile(r'^import [^;]*?"(\.[^"]+)";', re.MULTILINE)
ON_EVERY_PAGE = "js/common/site.js"


@cache
def with_imports(name: str) -> tuple[str, ...]:
    """The module and all that it imports, each after its own imports."""
    source = (Path(settings.STATICFILES_DIRS[0]) / name).read_text(encoding="utf-8")
    imports = (posixpath.normpath(f"{posixpath.dirname(name)}/{path}") for path in _IMPORT.findall(source))
    return tuple(dict.fromkeys([*(each for path in imports for each in with_imports(path)), name]))


def _needed(name: str) -> list[tuple[str]]:
    loaded = () if name == ON_EVERY_PAGE else with_imports(ON_EVERY_PAGE)
    return [(static(each),) for each in with_imports(name) if each not in loaded]


@register.simple_tag
def module(name: str) -> SafeString:
    """As scripts of their own, since the oldest supported browsers ignore `modulepreload`."""
    return format_html_join("", '<script type="module" src="{}"></script>', _needed(name))
