"""What an export must refuse, and what it must say that it leaves out."""

from __future__ import annotations

from collections.abc import Callable, Container, Iterator

from admg.diagram import ROLE_SPELLINGS, Diagram
from admg.edges import Kind
from admg.errors import AdmgError
from admg.formats.parsing.messages import some
from admg.formats.table import Format, Holds
from admg.graph import BINARY, Graph
from admg.names import in_order


def as_diagram(graph: Graph | Diagram) -> Diagram:
    return Diagram(graph) if isinstance(graph, Graph) else graph


def arcs(graph: Graph) -> Iterator[tuple[str, str, str]]:
    """The ends and the kind of each edge. A symmetric one goes each way, as no arrow does."""
    for a, kind, b in graph.edges:
        yield a, b, kind.name.lower()
        if kind.symmetric:
            yield b, a, kind.name.lower()


def mark_of(diagram: Diagram, vertex: str) -> str | None:
    """The word by which files mark a vertex that is not observed."""
    if vertex in diagram.selected:
        return "selected"
    return "latent" if vertex in diagram.hidden else None


def check_kinds(graph: Graph, kinds: Container[Kind], title: str) -> None:
    for edge in graph.edges:
        if edge.kind not in kinds:
            raise AdmgError(f'{title} cannot hold the {edge.kind.name.lower()} edge "{edge}".')


def check_names(graph: Graph, unfit: Callable[[str], object], title: str, rule: str) -> None:
    if names := [f'"{name}"' for name in graph.vertices if unfit(name)]:
        raise AdmgError(
            f"{title} cannot hold {some(names)}: {rule}. Rename, or choose another format."
        )


def check_all_observed(diagram: Diagram, title: str) -> None:
    for state, vertices in (("hidden", diagram.hidden), ("selected", diagram.selected)):
        if vertices:
            raise AdmgError(
                f"{title} cannot mark {some(in_order(vertices))} as {state}. "
                "Export the graph on the observed vertices, or choose another format."
            )


def left_out(diagram: Diagram, format: Format) -> Iterator[str]:
    levels = [f"{v} has {k}" for v, k in diagram.graph.levels.items() if k != BINARY]
    roles = set().union(*ROLE_SPELLINGS.values()) if Holds.ROLES in format.holds else set()
    keys = set(diagram.settings).union(
        key
        for item, said in diagram.attributes.items()
        for key in said
        if not (isinstance(item, str) and key.lower() in roles)
    )
    for part, present, what in (
        (Holds.LEVELS, levels, f"numbers of levels: {some(levels)}"),
        (Holds.ATTRIBUTES, diagram.level_names, "the names of levels"),
        (Holds.POSITIONS, diagram.positions, "the positions of vertices"),
        (Holds.BENDS, diagram.controls, "the bends of edges"),
        (Holds.ATTRIBUTES, keys, f"flags and other attributes: {some(in_order(keys))}"),
    ):
        if present and part not in format.holds:
            yield f"{format.title} does not hold {what}."
    if not format.misreading:
        return
    if edges := [str(edge) for edge in diagram.graph.edges if edge.kind.symmetric]:
        yield f"{format.title} may mislead about {some(edges)}: {format.misreading}."
    if diagram.unobserved:
        yield (
            f"{format.title} has no standard mark for hidden or selected vertices: "
            f"another tool may take {some(in_order(diagram.unobserved))} for observed."
        )


def number(value: float) -> str:
    """A coordinate without an exponent, which neither dagitty nor DOT reads."""
    return f"{value + 0.0:.6f}".rstrip("0").rstrip(".")
