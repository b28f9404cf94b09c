"""Bringing typed text up to date after an edit on the canvas, changing only the lines that it must.

Comments, blank lines and lines with a mistake stay as they are.
"""

from __future__ import annotations

import re

import admg
from admg import AdmgError, Diagram, Edge
from admg.diagram import Attributes
from admg.formats.dagitty.reader import NAME, unquoted
from admg.formats.dagitty.writer import attributes_of, statement
from admg.formats.parsing.braced import find_header
from admg.formats.parsing.lines import COMMENT
from admg_explorer.state.text import POSITION

Item = str | Edge
Described = dict[Item, Attributes]
_TOKEN = re.compile(
    rf"(?P<comment>{COMMENT})|\[(?:{NAME}|[^]\n])*+\]?|(?:{NAME})\s*=\s*(?:{NAME})|(?P<name>{NAME})"
)


def with_name_changed(text: str, old: str, new: str) -> str:
    def changed(token: re.Match[str]) -> str:
        return statement(new, {}) if token["name"] and unquoted(token["name"]) == old else token[0]

    return _TOKEN.sub(changed, text)


def rewritten(text: str, old: Diagram, new: Diagram, *, has_mistake: bool) -> str:
    """The text of `old`, changed to say `new`. Any positions in it go."""
    was, now, lone = _described(old), _described(new), set(new.graph.lone_vertices)
    outdated = {item for item in was if was[item] != now.get(item)}
    names = {name for item in outdated for name in _ends(item)}
    unsaid: dict[frozenset[str], Described] = {}  # by the vertices that they are about
    for item, marks in now.items():
        if marks != was.get(item):
            unsaid.setdefault(_ends(item), {})[item] = marks
    lines: list[str] = []
    for line in text.split("\n") if text else ():
        is_concerned = POSITION.search(line) or (names and not names.isdisjoint(_names_in(line)))
        said = _read(line) if is_concerned else None
        own = _described(said) if said else {}
        # A line that just mentions a vertex has no part in a change of its attributes.
        stale = [
            i for i in own if i in outdated and (isinstance(i, Edge) or own[i] or i not in now)
        ]
        if not (said and (stale or said.positions or said.controls)):
            lines.append(line)
            continue
        # What takes a statement's place, such as the reversed edge, takes its line too.
        for item in stale:
            del own[item]
        for item in stale:
            own |= unsaid.pop(_ends(item), {})
        if left := " ".join(filter(None, ["; ".join(_statements(own, lone)), *comments_in(line)])):
            lines.append(left)
    added = {item: marks for described in unsaid.values() for item, marks in described.items()}
    if newly_lone := lone.difference(old.graph.lone_vertices, added):
        added |= {v: {} for v in admg.in_order(newly_lone - _names_in("\n".join(lines)))}
    return _with_lines(lines, _statements(added, lone), has_mistake)


def comments_in(text: str) -> list[str]:
    return [token["comment"] for token in _TOKEN.finditer(text) if token["comment"]]


def _with_lines(lines: list[str], added: list[str], has_mistake: bool) -> str:
    """New lines go last, within any wrapper. Before a mistake, they cannot run on from it."""
    if has_mistake:
        text, added = "\n".join(lines), [f"{line};" for line in added]
        if header := find_header(text):
            return "\n".join([text[: header.end()], *added]) + text[header.end() :]
        return "\n".join([*added, *lines])
    filled = [i for i, line in enumerate(lines) if line.strip()]
    is_wrapped = filled[1:] and lines[filled[-1]].strip() == "}" and lines[filled[0]].endswith("{")
    at = filled[-1] + (not is_wrapped) if filled else 0
    return "\n".join([*lines[:at], *added, *lines[at:]])


def _described(diagram: Diagram) -> Described:
    items: list[Item] = [*diagram.graph.edges, *diagram.graph.vertices]
    return {item: attributes_of(diagram, item) for item in items}


def _statements(items: Described, lone: set[str]) -> list[str]:
    """A vertex needs a statement only for its attributes, or if it is on no edge."""
    return [
        statement(i, marks)
        for i, marks in items.items()
        if marks or isinstance(i, Edge) or i in lone
    ]


def _ends(item: Item) -> frozenset[str]:
    return frozenset(item.ends if isinstance(item, Edge) else [item])


def _names_in(line: str) -> set[str]:
    return {unquoted(token["name"]) for token in _TOKEN.finditer(line) if token["name"]}


def _read(line: str) -> Diagram | None:
    try:
        return admg.parse_diagram(line, format="dagitty")
    except AdmgError:
        return None
