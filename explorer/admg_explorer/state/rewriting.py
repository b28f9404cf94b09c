"""Bringing typed text up to date after an edit on the canvas, changing only the lines that it must.

Comments, blank lines and lines with a mistake stay as they are.
"""

from __future__ import annotations

import re
from collections.abc import Iterable

import admg
from admg import AdmgError, Diagram, Edge
from admg.diagram import Attributes
from admg.formats.dagitty.reader import NAME, unquoted
from admg.formats.dagitty.writer import attributes_of, statement
from admg.formats.parsing.lines import COMMENT

Item = str | Edge
_TOKEN = re.compile(
    rf"(?P<comment>{COMMENT})|\[(?:{NAME}|[^]\n])*+\]?|(?:{NAME})\s*=\s*(?:{NAME})|(?P<name>{NAME})"
)


def with_name_changed(text: str, old: str, new: str) -> str:
    def changed(token: re.Match[str]) -> str:
        return statement(new, {}) if token["name"] and unquoted(token["name"]) == old else token[0]

    return _TOKEN.sub(changed, text)


def rewritten(text: str, old: Diagram, new: Diagram) -> str:
    """The text of `old`, changed to say `new`. Any positions in it go."""
    was, now = _described(old), _described(new)
    outdated = {item for item in was if was[item] != now.get(item)}
    unsaid = {item: marks for item, marks in now.items() if marks != was.get(item)}
    names = {name for item in outdated for name in _ends(item)}
    lines: list[str] = []
    for line in text.split("\n") if text else ():
        said = _read(line) if "pos" in line or not names.isdisjoint(_names_in(line)) else Diagram()
        own = _described(said)
        # A line that just mentions a vertex has no part in a change of its attributes.
        stale = {
            i for i in outdated.intersection(own) if isinstance(i, Edge) or own[i] or i not in now
        }
        if not (stale or said.positions or said.controls):
            lines.append(line)
            continue
        # What takes a statement's place, such as the reversed edge, takes its line too.
        places = {frozenset(_ends(item)) for item in stale}
        kept = {item: marks for item, marks in own.items() if item not in stale}
        kept |= {
            item: unsaid.pop(item) for item in list(unsaid) if frozenset(_ends(item)) in places
        }
        comment = "".join(token["comment"] or "" for token in _TOKEN.finditer(line))
        if left := " ".join(filter(None, ["; ".join(_statements(kept, new)), comment])):
            lines.append(left)
    end = [lines.pop()] if lines and not lines[-1].strip() else []
    mentioned = {name for line in lines for name in _names_in(line)}
    unsaid |= {v: {} for v in new.graph.lone_vertices if v not in mentioned and v not in unsaid}
    return "\n".join([*lines, *_statements(unsaid, new), *end])


def _described(diagram: Diagram) -> dict[Item, Attributes]:
    items: list[Item] = [*diagram.graph.edges, *diagram.graph.vertices]
    return {item: attributes_of(diagram, item) for item in items}


def _statements(items: dict[Item, Attributes], diagram: Diagram) -> list[str]:
    """A vertex needs a statement only for its attributes, or if it is on no edge."""
    lone = set(diagram.graph.lone_vertices)
    return [
        statement(i, marks)
        for i, marks in items.items()
        if marks or isinstance(i, Edge) or i in lone
    ]


def _ends(item: Item) -> Iterable[str]:
    return item.ends if isinstance(item, Edge) else (item,)


def _names_in(line: str) -> set[str]:
    return {unquoted(token["name"]) for token in _TOKEN.finditer(line) if token["name"]}


def _read(line: str) -> Diagram:
    try:
        return admg.parse_diagram(line, format="dagitty")
    except AdmgError:
        return Diagram()
