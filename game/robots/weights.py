"""Expert's weights for the features of features.py. `python -m benchmarks.robots.tune` writes the tables.

Each feature has five numbers. Its weight is their sum, after each is multiplied by one of
`Count.weight_factors`. The first number always applies. The others apply more as a rival nears going out, as
this seat does, in a rival's very last turns, and when both are close.
"""

from operator import mul

from game.engine.options import Options

Weights = dict[str, tuple[float, ...]]


def weights_for(options: Options) -> Weights:
    return TAKE_BY_PLAYING if options.too_high == "starts_pile" else TAKE_BY_PICKING_UP


def weights_now(weights: Weights, weight_factors: tuple[float, ...]) -> dict[str, float]:
    return {name: sum(map(mul, row, weight_factors)) for name, row in weights.items()}


TAKE_BY_PLAYING: Weights = {
    "groups": (-1.71, -12.91, -2.51, 5.91, 16.01),
    "high_groups": (-46.29, -22.11, -11.24, 17.51, 2.79),
    "lowest_group": (-29.1, 0.8, 16.81, 1.2, 5.51),
    "singles": (-5.93, 15.76, -16.97, -2.26, 3.41),
    "triples": (2.58, -7.26, 7.35, 0.01, 5.66),
    "fours": (22.03, 6.73, 1.59, -14.44, 8.51),
    "partners": (79.21, -13.99, -8.57, -18.84, -9.57),
    "points": (-3.68, -4.59, -20.15, -10.55, 15.43),
    "swipe_points": (12.52, -23.94, 1.15, -11.44, -8.37),
    "has_swipe": (13.83, -7.09, 12.55, -14.01, -3.86),
    "safe_flips": (4.34, -1.43, -3.96, -1.81, 18.72),
    "face_up": (-7.81, 5.02, 7.08, 16.1, -28.26),
    "face_down": (-30.71, -11.3, -30.98, 12.5, -1.1),
    "sure_out": (10.01, 0.32, 6.29, -2.16, 0.13),
    "goes_again": (22.29, 25.53, 11.59, 30.91, -2.7),
    "free_flip": (4.28, -1.68, -1.58, 1.58, -4.17),
    "top": (-33.41, 12.96, 34.26, -2.67, 14.26),
    "pile": (-1.46, 6.23, 1.31, -2.78, 9.08),
    "follow_ups": (-0.14, 0.09, -3.82, -3.38, 10.36),
    "exposed_pile": (-7.5, 5.24, -10.35, 0.69, 11.44),
    "squeeze": (6.71, -2.91, -4.58, -14.96, -0.98),
    "squeeze_pile": (-1.0, 11.02, -3.9, -10.49, 2.7),
    "gives_four": (1.09, -5.2, 2.92, -6.05, -9.32),
    "swipe_risk": (11.01, -2.09, -3.68, -21.97, -6.46),
    "last_turn": (7.79, -5.97, 5.32, 0.51, -3.88),
    "last_turn_height": (-18.14, 1.73, -16.25, 17.05, -0.64),
    "out_next_turn": (9.71, -7.87, 6.63, -8.76, -5.01),
    "two_turns": (8.64, -11.61, -7.73, 8.68, -4.95),
    "behind": (21.62, 9.19, 6.47, 5.78, 7.02),
    "points_at_risk": (1.15, -20.78, -7.26, -2.1, 1.84),
    "swipes_at_risk": (-5.2, -6.39, -22.17, -13.01, -5.23),
    "highest_group": (5.8, 14.66, 12.12, 2.79, 3.41),
    "stranded": (0.64, -5.76, -19.76, 12.74, 7.76),
    "second_swipe": (10.43, -17.95, -7.31, -1.1, -7.23),
    "lets_out_points": (-8.8, -8.8, 0.36, -8.8, 0.36),
    "low_cards": (-4.07, 10.6, -1.85, -1.68, -10.67),
    "fours_in_reach": (15.66, -0.84, -16.95, -2.18, -5.65),
    "squeeze_leader": (14.45, 6.85, 0.89, -2.94, -1.15),
    "free_lead_height": (1.39, 31.43, -1.36, 19.48, -2.41),
    "can_flip": (3.59, 5.29, 2.58, -10.02, 29.5),
    "nearness": (17.53, -4.26, 2.54, -0.53, -4.19),
    "low_groups": (5.68, -0.8, 0.36, -7.3, 6.01),
}

TAKE_BY_PICKING_UP: Weights = {
    "groups": (-6.55, -6.26, -13.95, -3.83, 5.29),
    "high_groups": (-42.9, -13.28, -15.04, 8.1, 6.79),
    "lowest_group": (-11.1, -7.37, 3.36, -0.45, 2.17),
    "singles": (-5.79, 18.7, -20.81, 1.23, 8.45),
    "triples": (2.65, -0.23, 3.47, -7.1, 4.37),
    "fours": (22.04, 10.09, -12.95, -4.12, 4.22),
    "partners": (65.18, -3.02, 0.54, -9.19, -4.13),
    "points": (-6.42, -19.77, -13.18, 0.34, 22.93),
    "swipe_points": (10.69, -24.92, -2.64, -15.21, -5.49),
    "has_swipe": (20.03, -4.88, 5.64, -15.68, 0.9),
    "safe_flips": (0.43, 3.27, -4.82, -7.34, 9.68),
    "face_up": (-7.3, -24.43, 14.59, 25.95, -34.64),
    "face_down": (-35.09, -17.01, -34.44, 3.47, -2.64),
    "sure_out": (9.83, 3.65, 5.94, 1.43, 2.2),
    "goes_again": (26.25, 21.5, 9.08, 35.2, 1.16),
    "free_flip": (-2.24, -3.85, 16.14, 2.58, 5.86),
    "top": (-17.51, 19.6, 33.04, -8.7, 4.53),
    "pile": (-5.05, 1.61, 3.38, -4.36, 6.44),
    "follow_ups": (-0.5, -0.38, 3.98, 2.03, -6.57),
    "exposed_pile": (-11.22, 6.93, 0.32, 0.67, -0.27),
    "squeeze": (8.1, -4.78, -3.61, -9.7, -3.88),
    "squeeze_pile": (0.05, 5.26, -2.12, -0.89, -0.89),
    "gives_four": (-2.47, -9.67, 18.59, 1.29, -5.21),
    "swipe_risk": (-3.06, -8.78, 5.57, -20.53, -2.06),
    "last_turn": (13.56, -9.04, 6.89, -0.16, -6.38),
    "last_turn_height": (-21.52, 2.18, -16.25, 19.61, 1.42),
    "out_next_turn": (0.94, 0.61, -3.19, -4.02, 0.1),
    "two_turns": (5.0, 0.41, -6.07, -0.95, -0.69),
    "behind": (49.05, 5.42, 2.75, -0.05, 3.42),
    "points_at_risk": (-1.32, -8.35, -9.79, -9.21, 6.56),
    "swipes_at_risk": (-5.63, -16.03, -18.59, -15.24, -6.42),
    "highest_group": (17.86, -0.49, 7.32, -9.83, -5.67),
    "stranded": (0.64, -2.94, -23.57, 11.8, 12.18),
    "second_swipe": (13.96, -27.2, -3.71, -4.43, -8.5),
    "lets_out_points": (-2.61, -2.61, 5.06, -2.61, 5.06),
    "low_cards": (-3.91, 12.37, -7.01, -3.82, 0.48),
    "fours_in_reach": (14.99, -5.14, -7.68, -11.57, -5.73),
    "squeeze_leader": (9.65, 11.13, 1.42, 10.55, -0.3),
    "free_lead_height": (1.99, 23.69, -8.78, 27.0, 3.78),
    "can_flip": (7.45, 22.63, -12.73, -31.33, 24.73),
    "nearness": (16.83, -3.36, 1.32, -0.55, -4.91),
    "low_groups": (3.53, -5.85, 7.19, -5.02, 3.31),
}
