"""Renders the icons and the link preview in static/img/: `python -m scripts.render_images`."""

import struct
import tempfile
from pathlib import Path

from playwright.sync_api import Browser, sync_playwright

from tests.support.browser import launch
from tests.support.server import Server

IMAGES = Path(__file__).parent.parent / "static" / "img"
# The join screen's hero, alone.
PREVIEW_STYLE = """
  .home { display: block; padding: 0 }
  .home > :not(.hero) { display: none }
  .hero { height: 100vh }
  .hero-fan { --card-width: 195px }
  .hero-fan > * { rotate: calc(var(--place) * 15deg) }
  .hero h1 { font-size: 150px }
  .hero > p { font-size: 32px }
"""


def icon(browser: Browser, size: int, *, inset: float | None = None) -> bytes:
    """With `inset`, the felt fills the square for the system to crop, and the cards shrink to that scale."""
    page = browser.new_page(viewport={"width": size, "height": size})
    page.goto((IMAGES / "icon.svg").as_uri())
    if inset:
        page.locator("#cloth").evaluate("cloth => cloth.removeAttribute('rx')")
        shrink = f"translate(32 32) scale({inset}) translate(-32 -32)"
        page.locator("#cards").evaluate("(cards, shrink) => cards.setAttribute('transform', shrink)", shrink)
    return page.screenshot(omit_background=True)


def as_ico(png: bytes, size: int) -> bytes:
    """An ICO file is a 22-byte header in front of a PNG."""
    return struct.pack("<3H4B2H2I", 0, 1, 1, size, size, 0, 0, 1, 32, len(png), 22) + png


def preview(browser: Browser, url: str) -> bytes:
    page = browser.new_page(viewport={"width": 1200, "height": 630}, bypass_csp=True, reduced_motion="reduce")
    page.goto(url)
    page.add_style_tag(content=PREVIEW_STYLE)
    return page.screenshot(type="jpeg", quality=85)


def main() -> None:
    with tempfile.TemporaryDirectory() as data_dir, sync_playwright() as playwright:
        browser = launch(playwright)
        server = Server(Path(data_dir))
        try:
            images = {
                "favicon.ico": as_ico(icon(browser, 48), 48),
                "icon-180.png": icon(browser, 180, inset=0.95),
                "icon-192.png": icon(browser, 192),
                "icon-512.png": icon(browser, 512),
                "icon-maskable.png": icon(browser, 512, inset=0.78),
                "preview.jpg": preview(browser, server.start().url),
            }
        finally:
            server.kill()
    for name, image in images.items():
        (IMAGES / name).write_bytes(image)


if __name__ == "__main__":
    main()
