"""Writing TikZ."""

from __future__ import annotations

from admg.diagram import Diagram
from admg.edges import Kind
from admg.formats.writing import check_kinds, mark_of
from admg.formula.symbols import Symbols
from admg.layout.placement import in_pixels, placed
from admg.layout.routing import Route, routes
from admg.layout.shapes import RADIUS, stretch
from admg.text.tex import engine_note, tex_text

_CM_PER_PIXEL = 0.016
_WIDEST_CM = 12.0  # fits the text block of LaTeX's article class
_STYLES = {
    "vertex": "draw, fill=white, circle, minimum size=9mm, inner sep=0pt",
    "long": "rounded rectangle, inner xsep=2mm",
}
_MARK_STYLES = {
    "latent": ("dashed",),
    "selected": ("rectangle", "rounded corners=2pt", "double"),
    None: (),
}
_EDGE_STYLES = {Kind.DIRECTED: "->", Kind.BIDIRECTED: "<->, red!70!black", Kind.UNDIRECTED: "-"}


def write(diagram: Diagram) -> str:
    """Return a `tikzpicture`. A hidden vertex is dashed, and a selected one a double box."""
    check_kinds(diagram.graph, _EDGE_STYLES, "TikZ")
    picture = Picture(placed(in_pixels(diagram)))
    for vertex in diagram.graph.vertices:
        picture.vertex(vertex)
    for edge, route in routes(picture.diagram).items():
        picture.line(edge.ends, route, style_of(edge.kind))
    return picture.text()


def style_of(kind: Kind) -> str:
    return kind.name.lower()


class Picture:
    """A `tikzpicture` of a diagram that has positions, built up command by command."""

    def __init__(self, diagram: Diagram) -> None:
        self.diagram = diagram
        self.styles = _STYLES | {style_of(kind): style for kind, style in _EDGE_STYLES.items()}
        self.commands: list[str] = []
        at = diagram.positions
        self._nodes = {vertex: f"v{i}" for i, vertex in enumerate(diagram.graph.vertices, 1)}
        self._symbols = Symbols(at)
        left = min((p.real - stretch(v) for v, p in at.items()), default=0)
        right = max((p.real + stretch(v) for v, p in at.items()), default=0)
        top, bottom = (f((p.imag for p in at.values()), default=0) for f in (min, max))
        self._origin = complex(left, top)
        extent = max(right - left, (bottom - top) / 1.5) + 2 * RADIUS
        self.scale = min(1.0, _WIDEST_CM / (extent * _CM_PER_PIXEL))

    def vertex(self, name: str, *options: str) -> None:
        symbol = self._symbols[name]
        subscripted = symbol.letter and not name.isdecimal()
        label = f"${symbol.latex()}$" if subscripted else tex_text(name)
        shape = "vertex, long" if stretch(name) else "vertex"
        style = ", ".join([shape, *_MARK_STYLES[mark_of(self.diagram, name)], *options])
        point = self.point(self.diagram.positions[name])
        self.commands.append(rf"\node[{style}] {self.node(name)} at {point} {{{label}}};")

    def line(self, ends: tuple[str, str], route: Route, *options: str) -> None:
        a, c, b = self.curve(ends, route)
        joint = "--" if route == (0, 0, 0.5) else self.controls(a, c, b)
        self.draw(f"{self.node(ends[0])} {joint} {self.node(ends[1])}", *options)

    def draw(self, path: str, *options: str) -> None:
        self.commands.append(rf"\draw[{', '.join(options)}] {path};")

    def curve(self, ends: tuple[str, str], route: Route) -> tuple[complex, complex, complex]:
        """The start, control point and end of a route."""
        at = self.diagram.positions
        a, b = at[ends[0]] + route.start, at[ends[1]] + route.end
        return a, a + route.bend * (b - a), b

    def controls(self, a: complex, c: complex, b: complex) -> str:
        """TikZ has only cubic curves. These are the controls of a quadratic one."""
        return f".. controls {self.point((a + 2 * c) / 3)} and {self.point((b + 2 * c) / 3)} .."

    def node(self, name: str) -> str:
        return f"({self._nodes[name]})"

    def point(self, pixels: complex) -> str:
        cm = (pixels - self._origin) * _CM_PER_PIXEL * self.scale
        return f"({cm.real:.2f}, {0 - cm.imag:.2f})"

    def text(self) -> str:
        options = [
            "thick" if self.scale > 0.7 else "thin",
            ">=stealth",
            *([f"nodes={{scale={self.scale:.3f}}}"] if self.scale < 1 else []),
            *(f"{name}/.style={{{style}}}" for name, style in self.styles.items()),
        ]
        lines = [
            r"% Needs \usepackage{tikz}." + engine_note(self._nodes),
            r"\usetikzlibrary{shapes.misc}",
            r"\begin{tikzpicture}[",
            *(f"  {option}," for option in options),
            "]",
            *(f"  {command}" for command in self.commands),
            r"\end{tikzpicture}",
        ]
        return "\n".join(lines) + "\n"
