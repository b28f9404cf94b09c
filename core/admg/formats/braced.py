"""Finding `dag { }` or `digraph { }` in a text, and measuring it before a parser spends time."""

from __future__ import annotations

import re

from admg.formats.builder import Builder
from admg.formats.lines import Line, filled_lines, line_of
from admg.formats.messages import at_line
from admg.limits import MAX_EDGES, MAX_NESTING, MAX_STATEMENTS, MAX_TOKENS, check_limit

# When scanning, a string or a comment need not be closed: to look for its end again from each
# later quote would take quadratic time.
OPEN_STRING = r'"(?:[\\]["\n]|[^"\n])*+"?|“[^”\n]*+”?'
# "#" starts a comment only before a space, so that a name such as #rooms is never skipped.
COMMENT = r"(?:(?<!#)#++(?=\s|$)|\/\/)[^\n]*"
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


def unwrap(text: str, header: re.Match[str], tokens: re.Pattern[str], builder: Builder) -> str:
    """Take off the wrapper and the prose around it, keeping the line numbers."""
    kind, end = header["type"].lower(), measure(text, header.end(), tokens)
    if end is None:
        message = f'"{kind} {{" is never closed. End the graph with "}}".'
        raise at_line(line_of(text, header.start()), message)
    if second := find_header(text, end):
        raise at_line(line_of(text, second.start()), "a second graph begins. Give one at a time.")
    before, after = (
        _COMMENTS.sub(lambda match: _blank(match[0]), part)
        for part in (text[: header.start()], text[end + 1 :])
    )
    around = filled_lines(before + _blank(text[header.start() : end]) + after)
    for number, prose in around:
        if _BACKWARD_EDGE.search(prose):
            raise at_line(number, f'this edge is outside "{kind} {{ }}".')
    builder.skip(Line(number, prose) for number, prose in around if re.search(r"\w", prose))
    return _blank(text[: header.end()]) + text[header.end() : end]


def token_pattern(string: str, comment: str) -> re.Pattern[str]:
    """What `measure` needs to know of a syntax."""
    return re.compile(rf"{comment}|(?P<arrow>{ARROW})|(?P<name>{string}|[\w.]++)|(?P<sign>\S)")


def measure(text: str, start: int, tokens: re.Pattern[str]) -> int | None:
    """Check the limits up to the first "}" that closes nothing, and return where that is."""
    depth = arrows = names = 0
    in_attributes = False
    for count, match in enumerate(tokens.finditer(text, start), 1):
        check_limit(count, MAX_TOKENS, "words and signs")
        if match.lastgroup == "arrow":
            arrows += 1
            check_limit(arrows, MAX_EDGES, "edges")
        elif match[0] in "[]":
            in_attributes = match[0] == "["
        elif not in_attributes:
            names += match[0] != ";"
            check_limit(names, MAX_STATEMENTS, "names and groups, counting repeats")
            depth += (match[0] == "{") - (match[0] == "}")
            check_limit(depth, MAX_NESTING, "groups inside each other")
        if depth < 0 or (in_attributes and match[0] == "}" and depth == 0):
            return match.start()
    return None


def _blank(text: str) -> str:
    return "\n" * text.count("\n")
