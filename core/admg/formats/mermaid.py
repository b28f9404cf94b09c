"""Reading Mermaid's flowcharts."""

from __future__ import annotations

import html
import re
from itertools import product

from admg.errors import AdmgError
from admg.formats.parsing.builder import Builder
from admg.formats.parsing.lines import LETTER, filled_lines, line_of
from admg.formats.parsing.messages import SECOND_GRAPH, at_line, quote
from admg.formats.recognition import MERMAID_HEADER
from admg.limits import MAX_EDGES, MAX_STATEMENTS, check_limit

_ID = rf"(?:[\w']++|{LETTER}|[-.](?=\w))++"
_STRING = r'"[^"]*+"'
_HEADER = re.compile(rf"^[^\S\n]*+{MERMAID_HEADER}", re.MULTILINE)
_COMMENT = re.compile(rf"({_STRING})|%%\{{(?:[^%]|%(?!%))*+%%|%%.*+")
_GAP = re.compile(r"[\s;]*+")
_END = re.compile(r"[^\S\n]*+(?:[;\n]|\Z)")
_REST = rf'(?:{_STRING}|[^"\n;])*+'
_KEYWORD = re.compile(
    rf"""(?P<header>{MERMAID_HEADER})
    | subgraph(?!{_ID})[ \t]*+(?P<subgraph>{_ID})?{_REST}
    | class[ \t]++(?P<members>{_ID}(?:[ ]*+,[ ]*+{_ID})*+)[ \t]++(?P<class>{_ID})
    | (?P<style>style|classDef|linkStyle|click)[ \t]++(?=\w){_REST}
    | end(?!{_ID}) | direction[ \t]++\w++ | acc(?:Title|Descr)[ ]*+(?::.*+|\{{[^}}]*+\}})""",
    re.VERBOSE,
)
_TEXT = rf'(?P<label>\s*+{_STRING}\s*+|[^][(){{}}"]*+)'
_NODE = re.compile(
    rf"""\s*+(?P<id>{_ID})
    (?: [ ]*+[\[({{>]{{1,3}}+{_TEXT}[\])}}]{{1,3}}+ )?
    (?: :::(?P<class>{_ID}) )?
    (?: @\{{(?P<data>(?:{_STRING}|[^"}}])*+)\}} )?""",
    re.VERBOSE,
)
_DATA_LABEL = re.compile(rf"""\blabel *+: *+({_STRING}|'[^']*+'|[^,\n]*+)""")
_AND = re.compile(r"[ \t]*+&")
_LINK = re.compile(
    rf"""\s*+(?:(?P<id>\w++)@)?(?:
        (?P<invisible>~{{3,}}+)
      | (?P<first>[<xo]?)(?:
            -{{2,}}+(?=[>xo])|-{{3,}}+|={{2,}}+(?=[>xo])|={{3,}}+|-?\.++-
          | (?P<text>--(?:{_STRING}|[^-"\n]|-(?!-))++-{{2,}}+
                    |==(?:{_STRING}|[^="\n]|=(?!=))++={{2,}}+
                    |-\.(?:{_STRING}|[^."\n]|\.(?!-))++\.-)
        )(?P<second>[>xo]?)
    )(?:\s*+\|(?P<label>(?:{_STRING}|[^|"])*+)\|)?""",
    re.VERBOSE,
)
_HIDDEN = ("latent", "unobserved")
_MENTIONS = "names and statements, counting repeats"


def read(text: str, builder: Builder) -> None:
    text = _COMMENT.sub(lambda match: match[1] or "\n" * match[0].count("\n"), text)
    if not (header := _HEADER.search(text)):
        raise at_line(1, 'of Mermaid\'s diagrams, only a flowchart is read: "flowchart LR".')
    builder.skip(filled_lines(text[: header.start()]))
    chart = _Chart(text, header.end(), builder)
    while chart.take(_GAP) and chart.position < len(text):
        chart.statement()
    chart.finish()


class _Chart:
    """Collects nodes and links by id, as a label may come after the node's first link."""

    def __init__(self, text: str, position: int, builder: Builder) -> None:
        self.text, self.position, self.builder = text, position, builder
        self.line = line_of(text, position)
        self.nodes: dict[str, int] = {}  # each with its line
        self.labels: dict[str, str] = {}
        self.links: list[tuple[int, str, re.Match[str], str]] = []
        self.not_nodes: set[str] = set()  # the ids of subgraphs and links
        self.hidden: set[str] = set()

    def take(self, pattern: re.Pattern[str]) -> re.Match[str] | None:
        if match := pattern.match(self.text, self.position):
            self.position = match.end()
            self.builder.line = self.line = self.line + match[0].count("\n")
        return match

    def statement(self) -> None:
        if keyword := self.take(_KEYWORD):
            return self._keyword(keyword)
        left = self._nodes()
        while link := self.take(_LINK):
            line, right = self.line, self._nodes()
            check_limit(len(self.links) + len(left) * len(right), MAX_EDGES, "edges")
            self.links += ((line, a, link, b) for a, b in product(left, right))
            self.not_nodes.add(link["id"])
            left = right
        if not self.take(_END):
            raise self._unexpected()
        return None

    def finish(self) -> None:
        builder, names = self.builder, {}
        for node, builder.line in self.nodes.items():
            if node not in self.not_nodes:
                names[node] = builder.new_vertex(self.labels.get(node) or node)
        builder.hidden.update(names[node] for node in self.hidden & names.keys())
        for builder.line, a, link, b in self.links:
            if link["invisible"]:
                builder.note("Invisible links only steer the layout, and were left out")
            elif groups := {a, b} - names.keys():
                message = f"{quote(min(groups))} is a subgraph. Link each of its nodes instead."
                raise builder.refusal(message)
            elif link["first"] + link["second"] not in ("", ">", "<>"):
                message = f'{quote(link[0].strip())} is no edge of an ADMG. Write "-->" or "<-->".'
                raise builder.refusal(message)
            else:
                builder.drawn_edge(names[a], (bool(link["first"]), bool(link["second"])), names[b])
            if link["text"] or link["label"]:
                builder.note("The labels of links were left out")

    def _keyword(self, keyword: re.Match[str]) -> None:
        self.builder.spend(1, MAX_STATEMENTS, _MENTIONS)
        if keyword["header"]:
            raise self.builder.refusal(SECOND_GRAPH)
        if keyword["subgraph"]:
            self.not_nodes.add(keyword["subgraph"])
            self.builder.note("Subgraphs were left out, and their nodes kept")
        elif keyword["members"]:
            self._style(keyword["class"], *map(str.strip, keyword["members"].split(",")))
        elif keyword["style"]:
            self._style("")

    def _nodes(self) -> list[str]:
        """One node, or several with `&` between them."""
        nodes: list[str] = []
        while not nodes or self.take(_AND):
            if not (match := self.take(_NODE)):
                raise self._unexpected()
            self.builder.spend(1, MAX_STATEMENTS, _MENTIONS)
            nodes.append(node := match["id"])
            self.nodes.setdefault(node, self.line)
            in_data = _DATA_LABEL.search(match["data"] or "")
            if label := in_data[1] if in_data else match["label"]:
                self.labels[node] = _plain(label)
            if match["class"]:
                self._style(match["class"], node)
        return nodes

    def _style(self, name: str, *nodes: str) -> None:
        if name.lower() in _HIDDEN:
            self.hidden.update(nodes)
        else:
            self.builder.note('Styles were left out. To hide a node, give it the class "latent"')

    def _unexpected(self) -> AdmgError:
        rest = self.text[self.position :].partition("\n")[0].strip()
        what = f"{quote(rest)} is not expected here" if rest else "a node is missing"
        return self.builder.refusal(f'{what}. Mermaid has "a --> b", "a <--> b" and "a[label]".')


def _plain(label: str) -> str:
    """The text that is shown, on one line."""
    text = label.strip()
    if len(text) > 1 and text[0] in "/\\" and text[-1] in "/\\":  # the sides of a trapezoid
        text = text[1:-1]
    if len(text) > 1 and text[0] == text[-1] and text[0] in "\"'":
        text = text[1:-1]
    if text.startswith("`"):  # Markdown
        text = text.strip("`").replace("*", "")
    text = re.sub(r"</?(?:b|i|em|strong|su[bp])>", "", re.sub(r"<br */?>|\\n", " ", text))
    text = re.sub(r"(?<!&)#(\d{1,7});", r"&#\1;", re.sub(r"#([a-z]++);", r"&\1;", text))
    return " ".join(re.sub(r"&#?\w{1,20};", lambda code: html.unescape(code[0]), text).split())
