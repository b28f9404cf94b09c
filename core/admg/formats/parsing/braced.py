"""Finding `dag { }` or `digraph { }` in a text, and leaving out what stands around it."""

from __future__ import annotations

import re

from admg.formats.parsing.builder import Builder
from admg.formats.parsing.lines import COMMENT, Line, filled_lines, line_of
from admg.formats.parsing.messages import SECOND_GRAPH, at_line

# When searching, a string or a comment need not be closed: to look for its end again from each
# later quote would take quadratic time.
OPEN_STRING = r'"(?:[\\]["\n]|[^"\n])*+"?|“[^”\n]*+”?'
BLOCK_COMMENT = r"\/\*(?:[^*]|\*(?!\/))*+(?:\*\/)?"
ARROW = r"<?-{1,3}>|<-{1,2}|--|[→←↔⟶⟵⟷]"
DOT_HEADERS = ("digraph", "graph")

_HEADER = re.compile(
    # A string is skipped, unless it holds the graph, as in dagitty("dag { … }") or Python's """.
    rf'(?<!\()(?<!"")(?:{OPEN_STRING})|{COMMENT}|{BLOCK_COMMENT}|(?<![\w.])(?P<strict>strict\s++)?'
    r"(?P<type>dag|mag|pdag|pag|digraph|graph)\b"
    rf"(?:[ \t]*+(?:[\w.]++|(?>{OPEN_STRING})))?\s*+\{{",
    re.IGNORECASE,
)
_COMMENTS = re.compile(rf"(?<!:)(?:{COMMENT})|{BLOCK_COMMENT}")
_BACKWARD_EDGE = re.compile(r"<-(?!\s*+(?:[\w.:]++\(|['\"]))")  # not R's assignment


def find_header(text: str, start: int = 0) -> re.Match[str] | None:
    if "{" not in text:
        return None
    return next((match for match in _HEADER.finditer(text, start) if match["type"]), None)


def skip_around(text: str, header: re.Match[str], end: int, builder: Builder) -> None:
    """Leave out the prose before the header, and after the closing brace at `end`."""
    if second := find_header(text, end):
        raise at_line(line_of(text, second.start()), SECOND_GRAPH)
    before, after = (
        _COMMENTS.sub(lambda match: _blank(match[0]), part)
        for part in (text[: header.start()], text[end + 1 :])
    )
    around = filled_lines(before + _blank(text[header.start() : end]) + after)
    for number, prose in around:
        if _BACKWARD_EDGE.search(prose):
            raise at_line(number, f'this edge is outside "{header["type"].lower()} {{ }}".')
    builder.skip(Line(number, prose) for number, prose in around if re.search(r"\w", prose))


def _blank(text: str) -> str:
    return "\n" * text.count("\n")
