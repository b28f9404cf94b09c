"""The diagram that a reader fills in. Limits, loops and cycles are checked here for all formats."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterable, Mapping
from itertools import pairwise
from unicodedata import normalize

from admg.diagram import Diagram
from admg.edges import Edge, Kind
from admg.errors import AdmgError, CycleError
from admg.formats.parsing.levels import read_levels
from admg.formats.parsing.lines import Line
from admg.formats.parsing.messages import at_line, quote, some
from admg.graph import Graph
from admg.limits import MAX_COORDINATE, MAX_EDGES, MAX_VERTICES, check_limit
from admg.names import check_name

Heads = tuple[bool, bool]
"""Whether an edge has an arrowhead at the end that is written first, and at the other."""

FORWARD, BACKWARD, BOTH, NEITHER = (False, True), (True, False), (True, True), (False, False)
ARROWS: Mapping[str, Heads] = {
    **dict.fromkeys(("->", "-->", "→", "⟶"), FORWARD),
    **dict.fromkeys(("<-", "<--", "←", "⟵"), BACKWARD),
    **dict.fromkeys(("<->", "<-->", "↔", "⟷"), BOTH),
    "--": NEITHER,
}
_KINDS = {kind.arrowheads: kind for kind in Kind}


class Builder:
    """A reader keeps `line` up to date, and refusals name it."""

    def __init__(self, reading: str = "") -> None:
        self.reading = reading
        self.line: int | None = None
        self.vertices: dict[str, None] = {}
        self.edges: dict[Edge, int | None] = {}  # each with the line that first has it
        self.positions: dict[str, complex] = {}
        self.controls: dict[Edge, complex] = {}
        self.attributes: defaultdict[str | Edge, dict[str, str | None]] = defaultdict(dict)
        self.settings: dict[str, str] = {}
        self.hidden: set[str] = set()
        self.selected: set[str] = set()
        self._levels: dict[str, int] = {}
        self._level_names: dict[str, tuple[str, ...]] = {}
        self._notes: defaultdict[str, dict[str, None]] = defaultdict(dict)
        self._arcs: set[tuple[str, Heads, str]] = set()
        self._spent: defaultdict[str, int] = defaultdict(int)

    def refusal(self, message: object) -> AdmgError:
        return at_line(self.line, message)

    def spend(self, amount: int, limit: int, what: str) -> None:
        """Add to the running total of `what`. Repeats count, as they too take time to read."""
        total = self._spent[what] = self._spent[what] + amount
        check_limit(total, limit, what)

    def note(self, sentence: str, *items: str) -> None:
        """Tell the user, once. The items of all notes with one sentence are listed after it."""
        self._notes[sentence].update(dict.fromkeys(items))

    def skip(self, lines: Iterable[Line], may_have_edges: bool = False) -> None:
        """Leave out a title or other text around the graph, unless it looks like an edge."""
        for number, text in lines:
            if not may_have_edges and any(arrow in text for arrow in ("->", "→", "←", "↔")):
                raise at_line(number, f"this edge is outside the graph: {quote(text.strip())}.")
            self.note("Text around the graph was left out", quote(text.strip()))

    def vertex(self, name: str) -> str:
        if name not in self.vertices:
            try:
                check_name(name)
            except AdmgError as error:
                raise self.refusal(error) from None
            self.vertices[name] = None
            check_limit(len(self.vertices), MAX_VERTICES, "vertices")
        return name

    def new_vertex(self, name: str) -> str:
        if name in self.vertices:
            raise self.refusal(f"two vertices are called {quote(name)}. Rename one.")
        return self.vertex(name)

    def known_vertex(self, name: str) -> str:
        if name not in self.vertices:
            raise self.refusal(f"{quote(name)} is not among the graph's vertices.")
        return name

    def arrow(self, a: str, arrow: str, b: str, arrows: Mapping[str, Heads] = ARROWS) -> Edge:
        """Add an edge as it is typed."""
        if arrow in arrows:
            return self.edge(a, arrows[arrow], b)
        if {"@", "o"} & set(arrow) and set(arrow) <= set("@o<->"):
            what = "has a circle mark: this is a PAG, not an ADMG"
        elif arrow in ("--", "---"):
            what = "has no direction: this is a CPDAG, not an ADMG"
        else:
            what = "is not an edge of an ADMG"
        raise self.refusal(f'{quote(f"{a} {arrow} {b}")} {what}. Write "->", "<-" or "<->".')

    def edge(self, a: str, heads: Heads, b: str) -> Edge:
        self.spend(1, MAX_EDGES, "edges")
        self.vertex(a)
        self.vertex(b)
        if heads == BACKWARD:
            a, heads, b = b, FORWARD, a
        if heads == NEITHER and self.reading != "dagitty":
            self.note("Edges without arrowheads were read as a summary graph's, not as a CPDAG's")
        edge = Edge.of(a, _KINDS[heads], b)
        if a == b:
            raise self.refusal(f'"{edge}" is a loop: an edge joins two vertices.')
        self.edges.setdefault(edge, self.line)
        return edge

    def drawn_edge(self, a: str, heads: Heads, b: str) -> Edge | None:
        """Add an edge of a path diagram, in which a loop with two arrowheads is a variance."""
        if a != b or heads != BOTH:
            return self.edge(a, heads, b)
        self.spend(1, MAX_EDGES, "edges")
        self.note("Loops with two arrowheads are variances, and were left out", self.vertex(a))
        return None

    def is_second_arc(self, a: str, heads: Heads, b: str) -> bool:
        """Whether this only repeats a symmetric edge the other way, as graphs of arcs must."""
        is_second = heads[0] == heads[1] and (b, heads, a) in self._arcs and a != b
        is_new = (a, heads, b) not in self._arcs
        self._arcs.add((a, heads, b))
        return is_second and is_new

    def point(self, value: str | None) -> complex:
        try:
            x, y = map(float, (value or "").split(","))
        except ValueError:
            x = y = float("nan")
        if not (abs(x) <= MAX_COORDINATE and abs(y) <= MAX_COORDINATE):
            raise self.refusal(f'{quote(value or "")} is not a position, such as "1.5,-2".')
        return complex(x, y)

    def set_levels(self, vertex: str, value: str) -> None:
        try:
            self._levels[vertex], self._level_names[vertex] = read_levels(vertex, value)
        except AdmgError as error:
            raise self.refusal(str(error)) from None

    def diagram(self) -> Diagram:
        try:
            graph = Graph(self.vertices, edges=self.edges, levels=self._levels)
        except CycleError as error:
            raise self._locate(error.cycle) from None
        except AdmgError as error:  # such as two edges that cannot both be there
            quoted = (
                line for edge, line in reversed(self.edges.items()) if f'"{edge}"' in str(error)
            )
            raise at_line(next(quoted, None), error) from None
        self._note_lookalikes()
        notes = (f"{s}: {some(items)}." if items else f"{s}." for s, items in self._notes.items())
        return Diagram(
            graph,
            self.positions,
            self.controls,
            dict(self.attributes),
            self.settings,
            frozenset(self.hidden - self.selected),
            {vertex: names for vertex, names in self._level_names.items() if names},
            tuple(notes),
            frozenset(self.selected),
        )

    def _note_lookalikes(self) -> None:
        first: dict[str, str] = {}
        for name in self.vertices:
            look = normalize("NFKC", name)
            # X and x, or X1 and x1, are often meant to differ.
            other = first.setdefault(look.casefold() if len(look) > 2 else look, name)
            if other != name:
                sentence = "These names look alike, but were read as different vertices"
                self.note(sentence, quote(other), quote(name))

    def _locate(self, cycle: tuple[str, ...]) -> CycleError:
        """Blame the edge of the cycle that the text has last."""
        order = {edge: i for i, edge in enumerate(self.edges)}
        closing = max(
            (Edge(a, Kind.DIRECTED, b) for a, b in pairwise(cycle + cycle[:1])),
            key=order.__getitem__,
        )
        start = cycle.index(closing.target)
        cycle = cycle[start:] + cycle[:start]
        message = (
            f'"{closing}" closes the cycle {" -> ".join(cycle + cycle[:1])}. '
            f'For a hidden common cause, write "{closing.source} <-> {closing.target}".'
        )
        return CycleError(str(at_line(self.edges[closing], message)), cycle)
