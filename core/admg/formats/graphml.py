"""GraphML, with yEd's labels and arrowheads, which NetworkX's reader would lose."""

from __future__ import annotations

import re
from xml.etree.ElementTree import Element, SubElement, TreeBuilder, indent, tostring
from xml.parsers import expat

from admg.diagram import Diagram
from admg.formats.parsing.builder import FORWARD, NEITHER, Builder
from admg.formats.parsing.lines import filled_lines
from admg.formats.parsing.messages import SECOND_GRAPH, at_line, quote
from admg.formats.properties import add_edge, describe_vertex, drawn_heads, vertex_properties
from admg.formats.writing import arcs
from admg.limits import MAX_EDGES, MAX_NESTING, MAX_STATEMENTS, check_limit

_START = re.compile(r"^[^\S\n]*+(?=<)", re.MULTILINE)
# GraphML has no edge with two arrowheads, and NetworkX refuses a mix of directed and undirected
# edges. So the kind is data on an arc.
_KEYS = {
    "node": {
        **dict.fromkeys(("latent", "selected"), "boolean"),
        **{"levels": "int", "x": "double", "y": "double"},
    },
    "edge": {"kind": "string"},
}


def read(text: str, builder: Builder) -> None:
    start = match.end() if (match := _START.search(text)) else 0
    builder.skip(filled_lines(text[:start]))
    document = _Document(text[start:], text.count("\n", 0, start))
    root, graphs = document.root, document.root.findall("graph")
    builder.line = document.lines[graphs[-1] if graphs else root]
    if root.tag != "graphml" or not graphs:
        raise builder.refusal("this is XML, but not a <graphml> document with a <graph>.")
    if len(graphs) > 1:
        raise builder.refusal(SECOND_GRAPH)
    if (hyperedge := root.find(".//hyperedge")) is not None:
        raise at_line(document.lines[hyperedge], "a hyperedge is not an edge of an ADMG.")
    names: dict[str, str] = {}
    for node in graphs[0].iter("node"):
        builder.line = document.lines[node]
        if node.find("graph") is not None:
            builder.note("Groups were left out, and their members kept")
        elif (identifier := node.get("id", "")) in names:
            raise builder.refusal(f"two nodes have the id {quote(identifier)}.")
        else:
            names[identifier] = _vertex(node, document.data(node, builder), builder)
    for graph in graphs[0].iter("graph"):
        for edge in graph.findall("edge"):
            builder.line = document.lines[edge]
            _edge(edge, graph, names, document.data(edge, builder), builder)


def write(diagram: Diagram) -> str:
    root = Element("graphml", xmlns="http://graphml.graphdrawing.org/xmlns")
    for tag, types in _KEYS.items():
        for key, kind in types.items():
            SubElement(root, "key", {"id": key, "for": tag, "attr.name": key, "attr.type": kind})
    graph = SubElement(root, "graph", edgedefault="directed")
    for vertex in diagram.graph.vertices:
        node = SubElement(graph, "node", id=vertex)
        for key, value in vertex_properties(diagram, vertex).items():
            SubElement(node, "data", key=key).text = str(value).lower()
    for a, b, kind in arcs(diagram.graph):
        element = SubElement(graph, "edge", source=a, target=b)
        SubElement(element, "data", key="kind").text = kind
    indent(root, " ")
    return f'<?xml version="1.0" encoding="UTF-8"?>\n{tostring(root, encoding="unicode")}\n'


def _vertex(node: Element, values: dict[str, str], builder: Builder) -> str:
    labels = (" ".join((label.text or "").split()) for label in node.iter("NodeLabel"))
    name = next(filter(None, labels), "") or values.pop("name", "") or values.pop("label", "")
    if name and name != node.get("id"):
        builder.note("The labels of nodes were taken as their names")
    vertex = builder.new_vertex(name.strip() or node.get("id", ""))
    if (box := node.find(".//Geometry")) is not None:
        corner = builder.point(f"{box.get('x', 0)},{box.get('y', 0)}")
        size = builder.point(f"{box.get('width', 0)},{box.get('height', 0)}")
        builder.positions[vertex] = corner + size / 2
        builder.note("yEd's shapes, colours and bends were left out")
    describe_vertex(builder, vertex, values)
    return vertex


def _edge(
    edge: Element, graph: Element, names: dict[str, str], values: dict[str, str], builder: Builder
) -> None:
    a, b = edge.get("source", ""), edge.get("target", "")
    for end in (a, b):
        if end not in names:
            raise builder.refusal(f"this edge ends at {quote(end)}, which is not a vertex's id.")
    by_default = "false" if graph.get("edgedefault") == "undirected" else "true"
    heads = NEITHER if edge.get("directed", by_default).lower() in ("false", "0") else FORWARD
    if (arrows := edge.find(".//Arrows")) is not None:
        heads = drawn_heads(builder, arrows.get("source", "none"), arrows.get("target", "none"))
    add_edge(builder, names[a], heads, names[b], values)


class _Document:
    """An element tree without namespaces. It comes from expat itself, which knows the lines."""

    def __init__(self, text: str, lines_above: int) -> None:
        self.lines: dict[Element, int] = {}
        self._above, self._depth, self._edges = lines_above, 0, 0
        self._tree = TreeBuilder()
        self._parser = parser = expat.ParserCreate()
        parser.buffer_text = True
        parser.StartElementHandler, parser.EndElementHandler = self._start, self._end
        parser.CharacterDataHandler = self._tree.data
        parser.StartDoctypeDeclHandler = self._doctype
        try:
            parser.Parse(text, True)
        except expat.ExpatError as error:
            reason = expat.ErrorString(error.code)
            raise at_line(error.lineno + lines_above, f"this is not valid XML: {reason}.") from None
        self.root = self._tree.close()
        keys = self.root.findall("key")
        self._names = {key.get("id"): key.get("attr.name", key.get("id", "")) for key in keys}
        self._defaults = {
            tag: {
                self._names[key.get("id")]: default
                for key in keys
                if key.get("for", "all") in (tag, "all") and (default := key.findtext("default"))
            }
            for tag in ("node", "edge")
        }

    def data(self, element: Element, builder: Builder) -> dict[str, str]:
        defaults = self._defaults[element.tag]
        builder.spend(len(defaults), MAX_STATEMENTS, "default values, once they are applied")
        return defaults | {
            self._names.get(item.get("key"), item.get("key", "")): item.text or ""
            for item in element.findall("data")
            if len(item) == 0
        }

    def _start(self, tag: str, attributes: dict[str, str]) -> None:
        self._depth += 1
        self._edges += tag == "edge"
        check_limit(self._depth, MAX_NESTING, "elements inside each other")
        check_limit(self._edges // 2, MAX_EDGES, "edges")  # each may be an arc both ways
        check_limit(len(self.lines), MAX_STATEMENTS, "elements")
        element = self._tree.start(tag.rpartition(":")[2], attributes)
        self.lines[element] = self._parser.CurrentLineNumber + self._above

    def _end(self, tag: str) -> None:
        self._depth -= 1
        self._tree.end(tag.rpartition(":")[2])

    def _doctype(self, *_: object) -> None:
        # Entities can expand without bound, and those of an outside file would be skipped unseen.
        line = self._parser.CurrentLineNumber + self._above
        raise at_line(line, "GraphML needs no <!DOCTYPE>, and we do not read one. Remove it.")
