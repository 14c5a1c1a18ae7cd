from hypothesis import strategies as st

from game.engine.cards import DECK, WILD
from game.engine.errors import BadOptions
from game.engine.moves import Flip, PickUp, Play
from game.engine.options import CHOICES, PRESETS, Options, configure

seeds = st.integers(0, 2**32)
presets = st.sampled_from(list(PRESETS))
changes = st.fixed_dictionaries(
    {}, optional={name: st.sampled_from(values) for name, values in CHOICES.items()}
)


@st.composite
def options(draw):
    preset, chosen = draw(presets), draw(changes)
    try:
        return configure(Options(), preset, chosen)
    except BadOptions:
        return configure(Options(), preset, chosen | {"decks": 4})


slots = st.integers(-2, 5)
any_moves = st.one_of(
    st.builds(Play, st.lists(st.sampled_from([*DECK, WILD, "", "ZZ"]), max_size=2).map(tuple)),
    st.builds(Play, st.just(()), st.lists(slots, max_size=3).map(tuple)),
    st.builds(Flip, slots),
    st.just(PickUp()),
)
