"""QR codes of links."""

from io import BytesIO
from typing import Any

import segno

_LOOK: dict[str, Any] = {"border": 2, "light": "#fff", "omitsize": True}


def svg(link: str) -> bytes:
    image = BytesIO()
    segno.make_qr(link).save(image, kind="svg", **_LOOK)
    return image.getvalue()


def data_url(link: str) -> str:
    return segno.make_qr(link).svg_data_uri(**_LOOK)
