"""A browser that darkens every page must leave cards and QR codes as they are."""

import base64

import pytest
from playwright.sync_api import expect

from tests.support.rigging import holding
from tests.support.table_page import open_table

SHARES = """async (png) => {
  const picture = await createImageBitmap(new Blob([Uint8Array.from(atob(png), (c) => c.charCodeAt(0))]));
  const canvas = new OffscreenCanvas(picture.width, picture.height).getContext("2d");
  canvas.drawImage(picture, 0, 0);
  const [left, top] = [picture.width * 0.1, picture.height * 0.1];
  const { data } = canvas.getImageData(left, top, left * 8, top * 8);
  const greens = data.filter((_, index) => index % 4 === 1);
  const share = (is) => greens.filter(is).length / greens.length;
  return [share((green) => green > 200), share((green) => green < 80)];
}"""


def light_and_dark(part):
    """The shares of its pixels, away from the edges, that are light and that are dark."""
    return part.page.evaluate(SHARES, base64.b64encode(part.screenshot()).decode())


@pytest.mark.pixels
def test_cards_and_qr_codes_keep_their_colours(visitors, server, code):
    table = open_table(visitors, server, code, color_scheme="light").join("Ann")
    page = table.page
    devtools = page.context.new_cdp_session(page)

    def assert_unchanged(*parts):
        shares = []
        for enabled in (False, True):
            devtools.send("Emulation.setAutoDarkModeOverride", {"enabled": enabled})
            page.evaluate("document.dispatchEvent(new Event('visibilitychange'))")
            shares.append([light_and_dark(part) for part in parts])
        for (light, dark), forced in zip(*shares, strict=True):
            assert light > 0.3
            assert dark > 0.03
            assert abs(forced[0] - light) < 0.02, shares
            assert abs(forced[1] - dark) < 0.02, shares

    qr_code = page.locator(".invite img:visible")
    expect(qr_code).not_to_have_js_property("naturalWidth", 0)
    assert_unchanged(qr_code)
    table.start().plant(holding("4S 9C KH", up="QS - - -"))
    assert_unchanged(table.held("4"), table.held("9"), table.held("K"), table.slot(0))
