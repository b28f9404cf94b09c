"""Reading the text of Causal Fusion, in which `--` is a bidirected edge."""

from __future__ import annotations

import re

from admg.formats.parsing.builder import ARROWS, BOTH, NEITHER, Builder
from admg.formats.parsing.lines import filled_lines
from admg.formats.parsing.messages import at_line, quote

_ARROWS = {**ARROWS, "--": BOTH, "-": NEITHER}
_NUMBER = r"[-+]?[\d.]++(?:e-?\d++)?"
_OPTIONS = r"\[.*\]"
_SECTION = re.compile(r"<([A-Za-z_ ]++)>")
_NODE = re.compile(
    r'(?P<name>[^\s"]++)(?:\s++"(?P<label>[^"]*+)")?(?:\s++(?P<type>[A-Za-z]++))?'
    rf"(?:\s++(?P<options>{_OPTIONS}))?(?:\s++(?P<point>{_NUMBER},\s*+{_NUMBER}))?"
)
_ROLES = {"treatment": "exposure", "outcome": "outcome", "adjusted": "adjusted"}
_ROLE = re.compile(f"({'|'.join(_ROLES)}):(.*)")
_EDGE = re.compile(rf'(\S++)\s++(\S++)\s++(\S++)((?:\s++(?:{_NUMBER}|"[^"]*+"|{_OPTIONS}))*+)')


def read(text: str, builder: Builder) -> None:
    section = None
    for line in filled_lines(text):
        builder.line, content = line.number, line.text.strip()
        if heading := _SECTION.fullmatch(content):
            section = heading[1].upper()
        elif section == "NODES":
            _node(content, builder)
        elif section == "EDGES":
            _edge(content, builder)
        elif section == "TASK" and (role := _ROLE.fullmatch(content)):
            for name in role[2].replace(",", " ").split():
                builder.attributes[builder.known_vertex(name)][_ROLES[role[1]]] = None
        else:
            builder.skip([line])
    if section is None:
        raise at_line(1, 'Causal Fusion text starts with a line "<NODES>".')


def _node(content: str, builder: Builder) -> None:
    match = _NODE.fullmatch(content)
    kind = (match and match["type"]) or "basic"
    if not match or kind.lower() not in ("basic", "latent"):
        raise builder.refusal(f'{quote(content)} is not a node, such as: X "label" 10,20')
    vertex = builder.new_vertex(match["name"])
    if kind.lower() == "latent":
        builder.hidden.add(vertex)
    if match["label"]:
        builder.attributes[vertex]["label"] = match["label"]
    if match["options"]:
        builder.note("The options of nodes were left out", quote(match["options"]))
    if match["point"]:
        builder.positions[vertex] = builder.point(match["point"])


def _edge(content: str, builder: Builder) -> None:
    if not (match := _EDGE.fullmatch(content)):
        raise builder.refusal(f'{quote(content)} is not an edge, such as "a -> b" or "a -- b".')
    a, arrow, b, extras = match.groups()
    builder.arrow(builder.known_vertex(a), arrow, builder.known_vertex(b), _ARROWS)
    if arrow == "--":
        builder.note('"--" was read as a bidirected edge, as Causal Fusion means it')
    if extras:
        builder.note("The curvatures, options and labels after edges were left out")
