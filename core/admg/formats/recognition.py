"""Telling the format from the content. What nothing else claims is plain text."""

from __future__ import annotations

import re

from admg.formats.parsing.braced import ARROW, BLOCK_COMMENT, DOT_HEADERS, OPEN_STRING, find_header
from admg.formats.parsing.builder import Builder
from admg.formats.parsing.lines import COMMENT, filled_lines, first_lines, line_of
from admg.formats.parsing.messages import at_line
from admg.formats.r.syntax import STRING
from admg.formats.table import READINGS, unknown_format

MERMAID_HEADER = r"(?i:graph|flowchart(?:-elk)?)(?:[ \t]++(?i:T[BD]|BT|LR|RL)\b|(?=[ \t]*+[;\n]))"
R_CALLS = {
    **dict.fromkeys(("dagitty", "as.dagitty"), "dagitty"),
    "model2network": "bnlearn",
    "grViz": "dot",
    "mermaid": "mermaid",
    **dict.fromkeys(("dagify", "graphCr", "DiagrammeR")),
}
"""R's functions that make a graph, each with the format of its string if it has but one."""
LAVAAN_CALLS = ("sem", "cfa", "growth", "lavaan", "lavaanify")
_SETTERS = ("latents", "exposures", "outcomes")

_DECLARATION = re.compile(
    r"^[ \t]*+#[ \t]*+format:[ \t]*+([\w-]++)[ \t,;]*+$", re.MULTILINE | re.IGNORECASE
)
_FENCE = re.compile(r"^[ \t]*+`{3,}+[ \t]*+\{?([\w-]*+)[^`\n]*+$", re.MULTILINE)
# The first line that starts in one of these ways decides.
_SIGNATURE = re.compile(
    r"""^[^\S\n]*+(?:
        (?P<graphml><\?xml|<graphml|<!DOCTYPE[ ]graphml)
      | (?P<tetrad>(?i:graph[ ]nodes:))
      | (?P<fusion>(?i:<nodes>))
      | (?P<gml>graph\s*+\[\s*+(?:\#.*+\s*+)?\w++(?:\s*+\[|\s++["\d-]))
      | (?P<mermaid>(?i:graph|flowchart(?:-elk)?)[ \t]++(?i:T[BD]|BT|LR|RL)\b(?!\s*+\{))
      | (?P<table>"","|\A(?i:"?from"?,"?to|"?source"?,"?target)\b)
      | (?P<dagitty>dag[ ]*+\{)
    )""",
    re.MULTILINE | re.VERBOSE,
)
_BEFORE_A_CALL = r"""^(?:[^"'#/\n]|/(?!/))*?(?<![\w.])"""
_CALL = re.compile(
    rf"""{_BEFORE_A_CALL}(?:
        (?:{"|".join(map(re.escape, R_CALLS))})(?:\((?!\))|[ ]++\(\s*+(?:["']|[\w.]++\s*+~))
      | (?:{"|".join(_SETTERS)})\([ ]*+[\w.]++[ ]*+\)[ ]*+(?:<-|=)
      | (?P<fit>{"|".join(LAVAAN_CALLS)})\(
    )""",
    re.MULTILINE | re.VERBOSE,
)
_ASSIGNED = re.compile(
    rf"^[ \t]*+(?:[\w.]++[ \t]*+(?:<-|=)\s*+|(?='))(?P<string>{STRING})", re.MULTILINE
)
_IN_SCRIPTS = ("dagitty", "dot", "lavaan", "bnlearn", "mermaid")
_BARE_MERMAID = re.compile(rf"\s*+{MERMAID_HEADER}(?!\s*+[{{\[])")
_BNLEARN = re.compile(r'^[^\S\n]*+(?:(?:\[1\] )?")?\[[^]["=|\n]++(?:\||\] *+\[)', re.MULTILINE)
_MODEL_STRING = "In R, bnlearn::modelstring(bnlearn::read.{}(path)) gives a text that is read."
# What is not read is refused by name. Each pattern is tried at the start of the first line.
_UNREAD = {
    r'network\s++(?:"[^"]*+"|[\w.-]++)\s*+\{': f"a BIF file. {_MODEL_STRING.format('bif')}",
    r'belief network\s++"': f"a .dsc file. {_MODEL_STRING.format('dsc')}",
    r"net\s*+\{\s*+(?:\}|\w++\s*+=)": f"a Hugin .net file. {_MODEL_STRING.format('net')}",
    r'\{\s*+"\w++"\s*+:(?s:.*?)"edgesSet"': "Tetrad's JSON. In Tetrad, save the graph as text.",
    r'(?:\[\s*+)?\{\s*+"[^"]*+"\s*+:': "JSON. Give the graph as an edge list, DOT or GraphML.",
}
_UNREAD_START = re.compile(
    rf"(?:\s++|{COMMENT}|{BLOCK_COMMENT})*+(?:{'|'.join(f'({start})' for start in _UNREAD)})"
)
_INERT = re.compile(f"{OPEN_STRING}|{COMMENT}")
# An arrow that fills a cell of a table is the kind of an edge.
_KIND_CELL = re.compile(
    rf"(?<=[,;]) *+(?:{ARROW}|o-[>o]|<-o|---) *+(?=[,;]|$)|(?<=\t)(?:{ARROW}) *+$"
    rf"|^(?:(?!--)[^\t\n<>→←↔{{\[]++\t){{2,}}+(?:{ARROW})(?=\t)",
    re.MULTILINE,
)
_PLAIN_SIGN = re.compile(r"->|<-|--|[→←↔⟶⟵⟷{]|\[\w*+(?:[=,\]]|$)", re.MULTILINE)
_OLDER_VERTEX = re.compile(r"\s*+\S++[ \t]++[EOAU\d]++(?P<position>[ \t]++@\S++)?\s*+")
_SAMPLE = 50


def declared_format(text: str) -> tuple[str, str | None]:
    """Return the text without its line `# format: NAME`, and the name."""
    match = _DECLARATION.search(text)
    if match is None:
        return text, None
    if (name := match[1].lower()) not in READINGS:
        raise at_line(line_of(text, match.start()), unknown_format(name[:40], "read", READINGS))
    return text[: match.start()] + text[match.end() :], name


def fenced_code(text: str, builder: Builder) -> tuple[str, str | None]:
    """Return the code of Markdown, on the lines that it had, and its format if the fence tells.

    Where there are blocks of Mermaid or of R, no others are taken.
    """
    if "```" not in text:
        return text, None
    pieces = _FENCE.split(text)
    stretches, languages = pieces[::2], [language.lower() for language in pieces[1::2]]
    if not languages or len(languages) % 2:  # half of a fence was pasted
        return "".join(stretches), None
    wanted = next((name for name in ("mermaid", "r") if name in languages[::2]), None)
    code, prose = [], []
    for i, stretch in enumerate(stretches):
        is_code, blank = i % 2 and wanted in (None, languages[i - 1]), "\n" * stretch.count("\n")
        code.append(stretch if is_code else blank)
        prose.append(blank if is_code else stretch)
    # A document may well speak of an arrow, but beside a plain block it may be a part of the graph.
    builder.skip(filled_lines("".join(prose)), may_have_edges=wanted is not None)
    return "".join(code), "mermaid" if wanted == "mermaid" else None


def recognize(text: str, chosen: str | None = None) -> str:
    """Return the name of the format. One that was chosen may still stand inside an R script.

    >>> recognize("a,b\\na,c"), recognize("a -> b, c"), recognize("digraph { a }")
    ('edgelist', 'dagitty', 'dot')
    """
    if chosen and chosen not in _IN_SCRIPTS:
        return chosen
    match = _SIGNATURE.search(text)
    end = match.start() if match else len(text)
    # R's calls count even below "dag {", as they may change what is in it.
    if _has_call(text, len(text) if match and match["dagitty"] else end) or _has_string(text, end):
        return "r"
    if chosen:
        return chosen
    if match and match.lastgroup:
        return (_table_format(text) or "dagitty") if match["table"] else match.lastgroup
    if (unread := _UNREAD_START.match(text)) and unread.lastindex:
        line, what = line_of(text, unread.start(unread.lastindex)), [*_UNREAD.values()]
        raise at_line(line, f"this format is not read: it is {what[unread.lastindex - 1]}")
    return _by_wrapper(text) or _by_first_lines(text)


def format_of_string(text: str) -> str | None:
    """The format of a string in a script, if it has the look of a graph."""
    if (match := _SIGNATURE.match(text.lstrip())) and match["mermaid"]:
        return "mermaid"
    return _by_wrapper(text) or ("lavaan" if "~" in text else None)


def _has_call(text: str, end: int) -> bool:
    """Whether R makes or marks a graph before `end`."""
    if "(" not in text or not any(name in text for name in (*R_CALLS, *_SETTERS, *LAVAAN_CALLS)):
        return False
    has_formula = "~" in text
    return any(has_formula or not call["fit"] for call in _CALL.finditer(text, 0, end + 1))


def _has_string(text: str, end: int) -> bool:
    """Whether R puts a graph in a variable before `end`."""
    if end == 0 or not any(sign in text for sign in ("~", "][", "{")):
        return False
    for assigned in _ASSIGNED.finditer(text):
        if assigned.start() < end and format_of_string(assigned["string"][1:-1]):
            # Plain text has `b <- "a"` and `title="…"` too, but also other arrows or a wrapper.
            return not re.search(r"->|\{", _ASSIGNED.sub("", text))
    return False


def _by_wrapper(text: str) -> str | None:
    if "-->" in text and _BARE_MERMAID.match(text):
        return "mermaid"
    if header := find_header(text):
        return "dot" if header["type"].lower() in DOT_HEADERS else "dagitty"
    return "bnlearn" if "[" in text and "->" not in text and _BNLEARN.search(text) else None


def _by_first_lines(text: str) -> str:
    lines = first_lines(text, _SAMPLE)
    sample = _INERT.sub("x", "\n".join(line.text for line in lines))  # a string may span lines
    if "~" in sample:
        return "lavaan"
    has_cells = len(lines) > 1 and any(sign in sample for sign in ",;\t")
    if _PLAIN_SIGN.search(_KIND_CELL.sub("", sample) if has_cells else sample):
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
    from admg.formats.tabular import cells, edgelist, matrix

    table = cells.split(text)
    is_headed = table.delimiter != " " and edgelist.has_header(table.rows)
    if matrix.is_likely(table.rows, is_headed):
        return "matrix"
    return "edgelist" if is_headed or edgelist.is_likely(table) else None
