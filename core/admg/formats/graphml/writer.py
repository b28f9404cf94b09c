"""Writing GraphML."""

from __future__ import annotations

from xml.etree.ElementTree import Element, SubElement, indent, tostring

from admg.diagram import Diagram
from admg.formats.properties import vertex_properties
from admg.formats.writing import arcs

# GraphML has no edge with two arrowheads, and NetworkX refuses a mix of directed and undirected
# edges. So the kind is data on an arc.
_KEYS = {
    "node": {
        **dict.fromkeys(("latent", "selected"), "boolean"),
        **{"levels": "int", "x": "double", "y": "double"},
    },
    "edge": {"kind": "string"},
}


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
