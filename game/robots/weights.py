"""Expert's weights for the features of features.py. `python -m benchmarks.robots.tune` writes the tables.

A feature's weight is its first number, plus the second times `Count.danger`, plus the third times
`Count.closing`, plus the fourth times the cube of `Count.danger`.
"""

from operator import mul

from game.engine.options import Options

Weights = dict[str, tuple[float, ...]]


def weights_for(options: Options) -> Weights:
    return TAKE_BY_PLAYING if options.too_high == "starts_pile" else TAKE_BY_PICKING_UP


def weights_now(weights: Weights, moods: tuple[float, ...]) -> dict[str, float]:
    return {name: sum(map(mul, row, moods)) for name, row in weights.items()}


TAKE_BY_PLAYING: Weights = {
    "groups": (-5.03, -5.01, -1.1, 8.36),
    "high_groups": (-55.21, -14.84, -18.65, 36.31),
    "lowest_group": (-28.28, -3.55, 13.36, -2.72),
    "singles": (-4.81, 16.69, -19.28, -4.58),
    "triples": (10.41, -4.97, 1.93, -3.17),
    "fours": (25.27, 15.66, -12.75, -17.33),
    "partners": (116.39, -25.41, -13.58, -24.33),
    "points": (-5.23, -13.37, -8.62, -3.36),
    "swipe_points": (17.64, -34.57, -1.44, -21.92),
    "has_swipe": (15.23, -9.57, 8.65, -25.24),
    "safe_flips": (3.18, 9.12, 12.46, -6.69),
    "face_up": (-10.63, -4.04, -7.0, 10.0),
    "face_down": (-37.29, -7.74, -33.78, 18.67),
    "sure_out": (0.36, -0.53, 1.57, 0.57),
    "goes_again": (26.0, 24.46, 20.02, 28.02),
    "free_flip": (3.37, 7.41, 7.43, -9.26),
    "top": (-43.89, 27.48, 48.16, -7.21),
    "pile": (-5.18, 8.41, 12.67, 4.6),
    "follow_ups": (-0.36, -0.12, 2.55, -1.21),
    "exposed_pile": (-1.88, -7.03, -10.46, 10.07),
    "squeeze": (8.07, -5.87, 2.5, -12.25),
    "squeeze_pile": (-0.94, 6.93, -1.91, -7.86),
    "gives_four": (-2.0, -8.55, 10.2, -10.78),
    "swipe_risk": (12.31, -8.62, -4.14, -29.82),
    "last_turn": (15.54, -5.99, 8.41, 11.26),
    "last_turn_height": (-28.97, -10.09, -24.99, 9.12),
    "out_next_turn": (10.09, -8.61, 1.53, -10.65),
    "points_at_risk": (3.63, -14.16, -13.46, -6.01),
    "swipes_at_risk": (-2.48, -1.15, -33.13, -23.42),
    "second_swipe": (10.59, -25.75, -12.1, -4.86),
    "lets_out_points": (-9.89, -9.89, -5.53, -9.89),
    "squeeze_leader": (8.73, 1.21, 3.85, -5.3),
    "free_lead_height": (-3.88, 35.85, 5.85, 26.21),
}

TAKE_BY_PICKING_UP: Weights = {
    "groups": (-14.35, 17.55, -9.97, -7.6),
    "high_groups": (-32.75, -20.23, -20.61, 18.5),
    "lowest_group": (-9.84, -3.93, 6.59, 5.39),
    "singles": (-6.73, 15.99, -10.62, -2.74),
    "triples": (13.94, 3.12, -8.84, -13.87),
    "fours": (28.68, 6.85, -7.35, -2.88),
    "partners": (92.38, -1.38, 7.44, -15.35),
    "points": (-8.95, -42.66, 7.21, 3.69),
    "swipe_points": (17.98, -38.25, -9.47, -15.43),
    "has_swipe": (19.48, -7.7, 3.47, -14.94),
    "safe_flips": (-0.3, 16.44, 6.63, -6.37),
    "face_up": (-10.78, -44.03, 6.92, 31.1),
    "face_down": (-36.27, -7.37, -31.26, -11.85),
    "sure_out": (8.17, 2.98, 6.16, 1.87),
    "goes_again": (26.89, 17.88, 8.14, 33.22),
    "free_flip": (3.33, 0.31, 13.73, 5.6),
    "top": (-19.78, 17.57, 48.52, -23.13),
    "pile": (-7.39, -2.48, 9.7, 1.06),
    "follow_ups": (1.02, 6.02, -7.03, -5.09),
    "exposed_pile": (-13.62, 14.58, 2.69, -5.81),
    "squeeze": (0.88, 3.98, 1.67, -13.05),
    "squeeze_pile": (-5.46, 12.18, 5.06, -9.29),
    "gives_four": (-1.88, -8.9, 13.26, -1.06),
    "swipe_risk": (-2.76, -10.7, 12.85, -21.95),
    "last_turn": (12.61, -1.69, 5.44, 2.9),
    "last_turn_height": (-37.12, -4.65, -26.14, 10.73),
    "out_next_turn": (2.92, -0.56, -3.35, -1.03),
    "points_at_risk": (-0.86, 3.86, -3.07, -21.99),
    "swipes_at_risk": (-9.35, -20.73, -11.52, -19.83),
    "second_swipe": (13.7, -34.27, -3.24, -4.95),
    "lets_out_points": (-3.38, -3.38, -1.98, -3.38),
    "squeeze_leader": (20.28, 9.79, 0.19, 1.75),
    "free_lead_height": (0.46, 10.96, -3.19, 25.42),
}
