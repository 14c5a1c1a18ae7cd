"""Lists a script's imports in the page, so that the browser fetches them all at once."""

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


@cache
def with_imports(name: str) -> tuple[str, ...]:
    """The module and all that it imports, each after its own imports."""
    source = (Path(settings.STATICFILES_DIRS[0]) / name).read_text(encoding="utf-8")
    imports = (posixpath.normpath(f"{posixpath.dirname(name)}/{path}") for path in _IMPORT.findall(source))
    return tuple(dict.fromkeys([*(each for path in imports for each in with_imports(path)), name]))


@register.simple_tag(takes_context=True)
def module(context: template.Context, name: str) -> SafeString:
    """Writes a script tag for each module, since the oldest supported browsers ignore `modulepreload`."""
    named = vars(context).setdefault("named_modules", set())
    needed = [(static(each),) for each in with_imports(name) if each not in named]
    named.update(with_imports(name))
    return format_html_join("", '<script type="module" src="{}"></script>', needed)
