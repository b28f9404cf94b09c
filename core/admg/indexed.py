"""The inside of a graph: vertices numbered in a topological order, and sets of them as ints."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from copy import copy
from heapq import heappop, heappush

from admg.bitsets import components, image, members, only, picked, reach, transitive_image
from admg.edges import Edge, Kind
from admg.errors import AdmgError, CycleError
from admg.names import Vertices, braces, in_order


class Indexed:
    """The relations pa, ch, sib, ne, an and de as tables, and the set functions built on them.

    The undirected part, the vertices that have an undirected edge, comes first in the order.
    """

    def __init__(self, vertices: Iterable[str], edges: Sequence[Edge]) -> None:
        lined = {end for edge in edges if edge.kind is Kind.UNDIRECTED for end in edge.ends}
        self.undirected_part = only(len(lined)) - 1
        self.names = _topological_order(
            sorted(in_order(vertices), key=lambda name: name not in lined),
            [edge.ends for edge in edges if edge.kind is Kind.DIRECTED],
        )
        self.number = {name: v for v, name in enumerate(self.names)}
        self._single = {name: only(v) for name, v in self.number.items()}
        n = len(self.names)
        self.everything = only(n) - 1
        self.pa, self.ch, self.sib, self.ne = [0] * n, [0] * n, [0] * n, [0] * n
        tables = {
            Kind.DIRECTED: (self.ch, self.pa),
            Kind.BIDIRECTED: (self.sib, self.sib),
            Kind.UNDIRECTED: (self.ne, self.ne),
        }
        for source, kind, target in edges:
            a, b = self.number[source], self.number[target]
            forward, backward = tables[kind]
            forward[a] |= only(b)
            backward[b] |= only(a)
        self.an, self.de = [0] * n, [0] * n
        for v in range(n):
            self.an[v] = only(v) | transitive_image(self.an, self.pa[v])
        for v in reversed(range(n)):
            self.de[v] = only(v) | transitive_image(self.de, self.ch[v])

    def without(self, edges: Iterable[Edge]) -> Indexed:
        """The same numbering with some → and ↔ edges removed, far sooner than a new graph."""
        g, above, below = copy(self), 0, 0
        g.pa, g.ch, g.sib, g.an, g.de = map(list, (g.pa, g.ch, g.sib, g.an, g.de))
        for source, kind, target in edges:
            a, b = g.number[source], g.number[target]
            forward, backward = (g.ch, g.pa) if kind is Kind.DIRECTED else (g.sib, g.sib)
            forward[a] &= ~only(b)
            backward[b] &= ~only(a)
            if kind is Kind.DIRECTED:
                above, below = above | g.an[a], below | g.de[b]
        for v in members(below):
            g.an[v] = only(v) | g.ancestors(g.pa[v])
        for v in sorted(members(above), reverse=True):
            g.de[v] = only(v) | g.descendants(g.ch[v])
        return g

    def arrows(self, sources: int, targets: int) -> Iterator[Edge]:
        """The directed edges from one set into another."""
        for a in members(sources):
            for target in picked(self.names, self.ch[a] & targets):
                yield Edge(self.names[a], Kind.DIRECTED, target)

    def encode(self, vertices: Vertices) -> int:
        """Turn names into a set. This is where every function refuses an unknown name."""
        names = (vertices,) if isinstance(vertices, str) else vertices
        result, single, name = 0, self._single, vertices
        try:
            for name in names:
                result |= single[name]
        except (KeyError, TypeError):
            raise unknown_vertex(name) from None
        return result

    def encode_or_all(self, vertices: Vertices | None) -> int:
        return self.everything if vertices is None else self.encode(vertices)

    def encode_ancestral(self, vertices: Vertices | None) -> int:
        s = self.encode_or_all(vertices)
        if missing := self.anterior(s) & ~s:
            kind = "anterior" if self.undirected_part else "ancestral"
            raise AdmgError(
                f"{braces(self.decode(s))} is not {kind}: it lacks {braces(self.decode(missing))}."
            )
        return s

    def decode(self, s: int) -> frozenset[str]:
        return frozenset(picked(self.names, s))

    def parents(self, s: int) -> int:
        return image(self.pa, s)

    def children(self, s: int) -> int:
        return image(self.ch, s)

    def siblings(self, s: int) -> int:
        return image(self.sib, s)

    def ancestors(self, s: int) -> int:
        return transitive_image(self.an, s)

    def anterior(self, s: int) -> int:
        """The closure of s under parents and undirected neighbours. In an ADMG, it is an(s)."""
        above = self.ancestors(s)
        lined = above & self.undirected_part
        return above | reach(self.ne, lined, self.undirected_part) if lined else above

    def descendants(self, s: int) -> int:
        return transitive_image(self.de, s)

    def barren(self, s: int) -> int:
        return s & ~self.ancestors(self.parents(s))

    def sterile(self, s: int) -> int:
        """The members that have no child in s."""
        return s & ~self.parents(s)

    def district(self, s: int, within: int) -> int:
        return reach(self.sib, s, within)

    def districts(self, within: int) -> Iterator[int]:
        """The districts of a set, outside the undirected part."""
        return components(self.sib, within & ~self.undirected_part)

    def pieces(self, within: int) -> Iterator[int]:
        """The connected pieces of a set's undirected part."""
        return components(self.ne, within & self.undirected_part)

    def blanket(self, s: int, within: int) -> int:
        """The district of s in an ancestral set, its parents, and s's neighbours, less s."""
        district = self.district(s, within)
        return (district | self.parents(district) | image(self.ne, s & self.undirected_part)) & ~s


def unknown_vertex(name: object) -> AdmgError:
    if isinstance(name, str):
        return AdmgError(f'The graph has no vertex "{name}".')
    return AdmgError(f"The graph has no vertex {name!r}: vertices are strings.")


def _topological_order(names: list[str], arrows: list[tuple[str, str]]) -> tuple[str, ...]:
    """The topological order that is closest to the order of `names`."""
    # Every edit builds a graph, and importing NetworkX would take longer than most commands do.
    rank = {name: i for i, name in enumerate(names)}
    children: list[list[int]] = [[] for _ in names]
    waiting = [0] * len(names)
    for parent, child in arrows:
        children[rank[parent]].append(rank[child])
        waiting[rank[child]] += 1
    ready = [v for v, parents in enumerate(waiting) if not parents]
    order = []
    while ready:
        order.append(heappop(ready))
        for v in children[order[-1]]:
            waiting[v] -= 1
            if not waiting[v]:
                heappush(ready, v)
    if len(order) < len(names):
        raise _cycle_error(arrows, stuck={name for name in names if waiting[rank[name]]})
    return tuple(names[v] for v in order)


def _cycle_error(arrows: list[tuple[str, str]], stuck: set[str]) -> CycleError:
    import networkx as nx

    digraph = nx.DiGraph(arrow for arrow in arrows if stuck.issuperset(arrow))
    looped = set().union(*(c for c in nx.strongly_connected_components(digraph) if len(c) > 1))
    cycle = tuple(edge[0] for edge in nx.find_cycle(digraph, in_order(looped)[0]))
    route = " -> ".join((*cycle, cycle[0]))
    return CycleError(f"The directed edges form the cycle {route}.", cycle)
