"""Telling the format from the content. What nothing else claims is plain text."""

from __future__ import annotations

import re

from admg.formats.braced import ARROW, DOT_HEADERS, OPEN_STRING, find_header
from admg.formats.lines import COMMENT, first_lines, line_of
from admg.formats.messages import at_line
from admg.formats.table import READINGS, unknown_format

_DECLARATION = re.compile(
    r"^[ \t]*+#[ \t]*+format:[ \t]*+([\w-]++)[ \t,;]*+$", re.MULTILINE | re.IGNORECASE
)
# The first line that starts in one of these ways decides.
_SIGNATURE = re.compile(
    r"""^[^\S\n]*+(?:
        (?P<graphml><\?xml|<graphml|<!DOCTYPE[ ]graphml)
      | (?P<tetrad>(?i:graph[ ]nodes:))
      | (?P<fusion>(?i:<nodes>))
      | (?P<gml>graph\s*+\[\s*+(?:\#.*+\s*+)?\w++(?:\s*+\[|\s++["\d-]))
      | (?P<graphcr>(?:[\w.]++[ ]*+(?:<-|=)[ ]*+)?(?:MixedGraphs::)?graphCr[ ]*+\()
      | (?P<table>"","|\A(?i:"?from"?,"?to|"?source"?,"?target)\b)
      | (?P<dagitty>dag[ ]*+\{)
    )""",
    re.MULTILINE | re.VERBOSE,
)
_INERT = re.compile(f"{OPEN_STRING}|{COMMENT}")
# An arrow that fills a cell of a table is the kind of an edge.
_KIND_CELL = re.compile(
    rf"(?<=[,;]) *+(?:{ARROW}|o-[>o]|<-o|---) *+(?=[,;]|$)|(?<=\t)(?:{ARROW}) *+$", re.MULTILINE
)
_PLAIN_SIGN = re.compile(r"->|<-|--|[→←↔⟶⟵⟷{~]|\[\w*+(?:[=,\]]|$)", re.MULTILINE)
_OLDER_VERTEX = re.compile(r"\s*+\S++[ \t]++[EOAU\d]++(?P<position>[ \t]++@\S++)?\s*+")
_SAMPLE = 50


def without_fences(text: str) -> str:
    """Blank the lines that Markdown puts around pasted code."""
    return re.sub(r"(?m)^```\w*+[ \t]*+$", "", text)


def declared_format(text: str) -> tuple[str, str | None]:
    """Return the text without its line `# format: NAME`, and the name."""
    match = _DECLARATION.search(text)
    if match is None:
        return text, None
    if (name := match[1].lower()) not in READINGS:
        raise at_line(line_of(text, match.start()), unknown_format(name[:40], "read", READINGS))
    return text[: match.start()] + text[match.end() :], name


def recognize(text: str) -> str:
    """Return the name of the format.

    >>> recognize("a,b\\na,c"), recognize("a -> b, c"), recognize("digraph { a }")
    ('edgelist', 'dagitty', 'dot')
    """
    if (match := _SIGNATURE.search(text)) and match.lastgroup:
        return (_table_format(text) or "dagitty") if match["table"] else match.lastgroup
    if header := find_header(text):
        return "dot" if header["type"].lower() in DOT_HEADERS else "dagitty"
    lines = first_lines(text, _SAMPLE)
    sample = "\n".join(_INERT.sub("x", line.text) for line in lines)
    if _PLAIN_SIGN.search(_KIND_CELL.sub("", sample) if len(lines) > 1 else sample):
        return "dagitty"
    if _is_older_dagitty(text):
        return "older-dagitty"
    if re.search(r"[,;\t]|\d +-?\d", sample) and (name := _table_format(text)):
        return name
    return "dagitty"


def _is_older_dagitty(text: str) -> bool:
    found = [_OLDER_VERTEX.fullmatch(line.text) for line in first_lines(text, 5)]
    if any(match and match["position"] for match in found):
        return True
    has_gap = re.search(r"\S[^\S\n]*+\n[^\S\n]*+\n\s*+\S", text)
    named = [match for match in found if match and not match[0].split()[0].isdecimal()]
    return bool(has_gap) and len(named) > 1 and "\t" not in text


def _table_format(text: str) -> str | None:
    from admg.formats import cells, edgelist, matrix

    table = cells.split(text)
    if matrix.is_labelled(table.rows):
        return "matrix"
    if table.delimiter != " " and edgelist.has_header(table.rows):
        return "edgelist"
    if matrix.is_square(table.rows):
        return "matrix"
    return "edgelist" if edgelist.is_likely(table) else None
