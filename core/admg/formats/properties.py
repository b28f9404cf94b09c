"""The properties that DOT, GML, GraphML and NetworkX give to vertices and edges."""

from __future__ import annotations

from collections.abc import Mapping

from admg.diagram import ROLE_SPELLINGS, Diagram
from admg.edges import Kind
from admg.formats.parsing.builder import ARROWS, BACKWARD, BOTH, Builder, Heads
from admg.formats.parsing.messages import quote
from admg.formats.writing import mark_of
from admg.graph import BINARY

KIND_KEYS = ("kind", "type", "edge_type", "edgetype")
KIND_WORDS: Mapping[str, Heads] = {
    **ARROWS,
    **{kind.name.lower(): kind.arrowheads for kind in Kind},
    **{"bi-directed": BOTH, "bidirectional": BOTH, "back": BACKWARD},
}
_HIDDEN = ("latent", "unobserved", "hidden")
_TRUTH = {
    **dict.fromkeys(("true", "yes", "1", "1.0"), True),
    **dict.fromkeys(("false", "no", "0", "0.0"), False),
}
_LEFT_OUT = "These attributes were left out"


def vertex_properties(diagram: Diagram, vertex: str) -> dict[str, bool | int | float]:
    """What `describe_vertex` reads back."""
    found: dict[str, bool | int | float] = {}
    if mark := mark_of(diagram, vertex):
        found[mark] = True
    if (levels := diagram.graph.levels[vertex]) != BINARY:
        found["levels"] = levels
    if (point := diagram.positions.get(vertex)) is not None:
        found |= {"x": point.real, "y": point.imag}
    return found


def describe_vertex(builder: Builder, vertex: str, properties: Mapping[str, str]) -> None:
    """Unlike dagitty's flags, these have values, and `latent=false` means what it says."""
    rest = {key.lower(): value.strip() for key, value in properties.items() if value.strip()}
    if "x" in rest and "y" in rest:
        builder.positions[vertex] = builder.point(f"{rest.pop('x')},{rest.pop('y')}")
    for key, value in rest.items():
        if key == "levels":
            builder.set_levels(vertex, value.removesuffix(".0"))
        elif key in (*_HIDDEN, "observed"):
            if _truth(builder, key, value) == (key in _HIDDEN):
                builder.hidden.add(vertex)
        elif key == "selected" and "suid" not in rest:  # Cytoscape's is what was last clicked
            if _truth(builder, key, value):
                builder.selected.add(vertex)
        elif key in ROLE_SPELLINGS:
            if _truth(builder, key, value):
                builder.attributes[vertex][key] = None
        else:
            leave_out(builder, key)


def add_edge(builder: Builder, a: str, heads: Heads, b: str, properties: Mapping[str, str]) -> None:
    """Add an edge that has these arrowheads, unless a property names its kind."""
    for key, value in properties.items():
        word = value.strip().lower()
        if key.lower() in KIND_KEYS and word in KIND_WORDS:
            heads = KIND_WORDS[word]
        elif key.lower() in KIND_KEYS and word and (key == "kind" or set(word) <= set("o@<->")):
            builder.arrow(a, word, b)  # refuses, and says why
        elif (key, value) == ("description", "U"):  # the R package causaleffect's mark
            heads = BOTH
            builder.note('Edges with the description "U" were read as bidirected')
        elif word:
            leave_out(builder, key)
    if not builder.is_second_arc(a, heads, b):  # which must not count against the limit
        builder.drawn_edge(a, heads, b)


def drawn_heads(builder: Builder, first: str, second: str) -> Heads:
    """The arrowheads of an edge whose ends have these shapes, in Graphviz's or yEd's words."""
    for shape in (first, second):
        if "dot" in shape or "circle" in shape:
            raise builder.refusal(f"{quote(shape)} is a circle mark: this is a PAG, not an ADMG.")
    return first != "none", second != "none"


def leave_out(builder: Builder, *keys: str) -> None:
    for key in keys:
        builder.note(_LEFT_OUT, quote(key))


def _truth(builder: Builder, key: str, value: str) -> bool:
    if value.lower() not in _TRUTH:
        raise builder.refusal(f'"{key}" is "true" or "false", not {quote(value)}.')
    return _TRUTH[value.lower()]
