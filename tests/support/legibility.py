"""How large a page's text is, and its contrast, from pictures of it with and without its letters."""

import json

from .programs import ROOT

METER = f"() => {{ {(ROOT / 'tests/support/legibility.js').read_text()}; return legibility(); }}"
LEAST_SIZE = 12
LEAST_CONTRAST = 7


def large_and_clear(server):
    """The options for a browser that has it on."""
    return {"storage_state": {"cookies": [{"name": "swipe_large", "value": "yes", "url": server.url}]}}


def small_text(page, least=LEAST_SIZE):
    return page.evaluate(f"({METER})().smallerThan({least})")


class LargeAndClear:
    """Finds what falls short of Large and clear. `contrasts` has every one that it has measured."""

    def __init__(self):
        self.kinds, self.contrasts = [], []

    def faults(self, page):
        width, height = page.viewport_size.values()
        is_phone = width < 600 or height <= 520
        meter = page.evaluate_handle(METER)
        small = meter.evaluate("(meter, least) => meter.smallerThan(least)", 18 if is_phone else 22)
        return small + self._faint_text(page, meter)

    def _faint_text(self, page, meter):
        found = []
        # As one string, since Playwright is slow to pass a long list.
        new_kinds = meter.evaluate("(meter, known) => meter.begin(known)", json.dumps(self.kinds))
        if not new_kinds:
            return []
        self.kinds += new_kinds
        camera = page.context.new_cdp_session(page)
        while meter.evaluate("meter => meter.next()"):
            pictures = []
            for is_inked in (False, True):
                meter.evaluate("(meter, isOn) => meter.ink(isOn)", is_inked)
                pictures.insert(0, camera.send("Page.captureScreenshot", {"optimizeForSpeed": True})["data"])
            found += meter.evaluate("(meter, pictures) => meter.contrasts(pictures)", pictures)
        camera.detach()
        found = [(text, ratio) for text, ratio in found if ratio]
        self.contrasts += [ratio for _, ratio in found]
        assert self.contrasts, "no text showed in the pictures, so this test may need the `pixels` mark"
        return [f"{text} has a contrast of {ratio:.1f}" for text, ratio in found if ratio < LEAST_CONTRAST]
