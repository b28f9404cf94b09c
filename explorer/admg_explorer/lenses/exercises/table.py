"""The kinds of exercise, from easy to hard. The keys are the values of `ask` in a link."""

from admg_explorer.lenses.exercises import districts, effects, fixing, heads, separation
from admg_explorer.lenses.exercises.exercise import Topic
from admg_explorer.lenses.fixed import S
from admg_explorer.state.query import A, B, C, H, W, X, Y

_ENDS = {A: (1, 1), B: (1, 1)}
_EFFECT = {X: (1, 1), Y: (1, 1)}

TOPICS = {
    "district": Topic("District", "districts", districts.district, {W: (1, 1)}),
    "separation": Topic(
        "Separated or not", "separation", separation.separation, {**_ENDS, C: (0, 2)}
    ),
    "head": Topic("Head or not", "heads", heads.head, {H: (2, 3)}),
    "blanket": Topic("Markov blanket", "districts", districts.blanket, {W: (1, 2)}),
    "tail": Topic("Tail", "heads", districts.tail, {H: (1, 3)}),
    "separator": Topic("Minimal separator", "separation", separation.separator, _ENDS),
    "partition": Topic("Partition", "partition", heads.partition, {W: (3, 5)}),
    "count": Topic("Parameter count", "heads", heads.count, most_vertices=5),
    "fixable": Topic("Fixable or not", "fixing", fixing.fixable, {S: (1, 1)}, is_mixed_in=False),
    "intrinsic": Topic(
        "Intrinsic or not", "fixing", fixing.intrinsic, {S: (1, 3)}, is_mixed_in=False
    ),
    "adjustment": Topic(
        "Adjustment set", "effect", effects.adjustment_set, _EFFECT, is_mixed_in=False
    ),
    "identified": Topic(
        "Identified or not", "effect", effects.identified, _EFFECT, is_mixed_in=False
    ),
}
