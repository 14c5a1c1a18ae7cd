"""Where avatars are served."""

from urllib.parse import urlencode

from .design import clean_design

TV_AVATAR_URL = "/avatars/tv.svg"


def avatar_url(name: str, design: str = "") -> str:
    """A person's picture: their design, or else one drawn from their name."""
    design = clean_design(design)
    return "/avatars/person.svg?" + urlencode({"design": design} if design else {"name": name})


def robot_avatar_url(name: str) -> str:
    return "/avatars/robot.svg?" + urlencode({"name": name})
