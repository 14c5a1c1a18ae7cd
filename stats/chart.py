"""Lays out the chart of points per round. Positions across are percentages, so that it fills any
width while its text keeps its size."""

from typing import NamedTuple

TOP, BASE = 12, 142
GRID_STEPS = (10, 25, 50, 100, 250, 500)
MOST_GRID_STEPS = 4
FEWEST_COLUMNS = 10
BAR_SHARE = 0.68


class Bar(NamedTuple):
    points: int
    left: str
    middle: str
    top: int
    height: int


class Chart(NamedTuple):
    bars: list[Bar]
    bar_width: str
    grid: list[tuple[int, int]]
    """Each line's points and its y."""
    mean: float
    mean_y: int
    base: int = BASE

    @property
    def points(self) -> list[int]:
        return [bar.points for bar in self.bars]


def chart(points: list[int]) -> Chart | None:
    if not points:
        return None
    step = next((step for step in GRID_STEPS if step * MOST_GRID_STEPS >= max(points)), GRID_STEPS[-1])
    ceiling = max(1, -(-max(points) // step)) * step
    column = 100 / max(len(points), FEWEST_COLUMNS)

    def y(value: float) -> int:
        return round(BASE - (BASE - TOP) * value / ceiling)

    def bar(index: int, value: int) -> Bar:
        middle = (index + 0.5) * column
        height = max(2, BASE - y(value))
        return Bar(value, f"{middle - column * BAR_SHARE / 2:.2f}%", f"{middle:.2f}%", BASE - height, height)

    mean = sum(points) / len(points)
    return Chart(
        bars=[bar(index, value) for index, value in enumerate(points)],
        bar_width=f"{column * BAR_SHARE:.2f}%",
        grid=[(value, y(value)) for value in range(0, ceiling + 1, step)],
        mean=mean,
        mean_y=y(mean),
    )
