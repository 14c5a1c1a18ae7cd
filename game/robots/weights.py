"""Expert's weights for the features of features.py. `python -m benchmarks.robots.tune` writes the tables.

A feature's weight is its first number, plus the second times `Count.danger`, plus the third times
`Count.closing`.
"""

from operator import mul

from game.engine.options import Options

Weights = dict[str, tuple[float, ...]]


def weights_for(options: Options) -> Weights:
    return TAKE_BY_PLAYING if options.too_high == "starts_pile" else TAKE_BY_PICKING_UP


def weights_now(weights: Weights, moods: tuple[float, ...]) -> dict[str, float]:
    return {name: sum(map(mul, row, moods)) for name, row in weights.items()}


TAKE_BY_PLAYING: Weights = {
    "groups": (-8.58, 2.97, -3.56),
    "high_groups": (-27.4, -2.02, -9.96),
    "lowest_group": (-8.64, -2.84, -6.0),
    "singles": (-4.58, 10.39, -6.81),
    "triples": (10.03, -8.72, -4.3),
    "fours": (19.2, -13.59, -0.49),
    "partners": (37.08, 3.84, 4.17),
    "points": (-3.54, -11.71, -6.91),
    "swipe_points": (11.14, -24.65, 1.52),
    "has_swipe": (11.84, -13.08, 1.81),
    "safe_flips": (4.35, -5.41, 12.95),
    "face_up": (-9.96, 7.67, 1.29),
    "face_down": (-31.12, 5.34, -13.85),
    "sure_out": (19.37, 1.71, 13.54),
    "goes_again": (29.28, 20.7, 2.93),
    "free_flip": (4.14, -1.07, 2.83),
    "top": (-7.98, -5.91, 6.72),
    "pile": (-3.27, 2.5, 9.82),
    "follow_ups": (-1.71, 2.5, 7.93),
    "exposed_pile": (-13.9, 13.65, 0.08),
    "squeeze": (2.87, -1.38, -0.43),
    "squeeze_pile": (2.86, 0.58, -0.31),
    "gives_four": (4.26, -5.87, 2.1),
    "swipe_risk": (-0.17, -12.11, 0.51),
}

TAKE_BY_PICKING_UP: Weights = {
    "groups": (-9.98, 5.76, -4.02),
    "high_groups": (-21.0, 9.26, -4.42),
    "lowest_group": (-7.18, 1.29, -0.75),
    "singles": (-5.75, 12.29, -8.55),
    "triples": (13.92, -11.38, -4.48),
    "fours": (26.28, 2.02, 2.1),
    "partners": (26.62, 7.52, 3.97),
    "points": (-8.82, -22.54, 2.66),
    "swipe_points": (16.71, -21.13, -4.19),
    "has_swipe": (14.88, -16.25, 0.93),
    "safe_flips": (-0.86, -0.39, 12.07),
    "face_up": (-9.67, -7.54, -11.91),
    "face_down": (-30.35, -0.85, -9.07),
    "sure_out": (22.9, 4.52, 17.18),
    "goes_again": (25.85, 20.37, 3.02),
    "free_flip": (1.55, 0.98, 10.09),
    "top": (2.81, -1.38, 6.43),
    "pile": (-5.63, -4.75, 10.35),
    "follow_ups": (-2.04, -1.19, 9.75),
    "exposed_pile": (-10.84, 9.51, 0.85),
    "squeeze": (1.66, -1.17, -0.2),
    "squeeze_pile": (4.43, -0.31, -2.55),
    "gives_four": (0.99, -3.61, -0.17),
    "swipe_risk": (-13.48, -10.98, 1.3),
}
