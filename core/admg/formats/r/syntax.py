"""R's syntax, as far as scripts and lavaan's models need it: statements, calls and strings."""

from __future__ import annotations

import re
from collections.abc import Container, Iterable, Iterator, Sequence
from typing import NamedTuple

from admg.formats.parsing.lines import LETTER, numbered
from admg.formats.parsing.messages import at_line, quote
from admg.limits import MAX_NESTING, MAX_STATEMENTS, MAX_TOKENS, check_limit

STRING = r""""(?:[^"\\]++|\\[\s\S])*+"|(?<!\w)'(?:[^'\\]++|\\[\s\S])*+'"""
_TOKEN = re.compile(
    rf"""(?P<comment>\#.*+) | (?P<end>[\n;]) | (?P<string>{STRING}|“[^”]*+”)
    | [rR]"[(](?P<raw>(?:[^)]|[)](?!"))*+)(?:[)]"|\Z)
    | (?P<quoted_name>`[^`\n]++`) | (?P<unclosed>["“]|(?<!\w)')
    | (?:[\w.]++:::?)?(?P<name>[\d.]++[eE][-+]\d++|(?:[\w.]++|{LETTER})++)
    | (?P<sign>[=~][ ]*+~|~\*~|<~|<<?-|->>?|[:=<>!]=|\|>|%[^%\n]*+%|\S)""",
    re.VERBOSE,
)
_CLOSING = {"(": ")", "[": "]", "{": "}"}
_ENDS_A_SENTENCE = {":", "!", "?", "%", "'", *_CLOSING.values()}
_ESCAPE = re.compile(r"\\(u[0-9a-fA-F]{4}|[\s\S])")
_ESCAPED = {"n": "\n", "t": "\t", "r": "", **{sign: sign for sign in "\\\"'` \n"}}


class Term(NamedTuple):
    """A "name", "string", "sign", "call" or "bracket", or the "end" of a statement.

    A call or a bracket has what stands inside it in `inner`.
    """

    kind: str
    text: str
    line: int
    inner: Sequence[Term] = ()

    def is_sign(self, *signs: str) -> bool:
        return self.kind == "sign" and self.text in signs


Terms = Sequence[Term]


def statements_in(text: str) -> list[Terms]:
    """A line goes on while a bracket is open, or if it ends with an operator."""
    top = Term("bracket", "{", 1, terms := list[Term]())
    opened = [(top, terms)]
    names = 0
    for count, (line, match) in enumerate(numbered(_TOKEN, text), 1):
        check_limit(count, MAX_TOKENS, "words and signs")
        kind = match.lastgroup or ""
        typed, (around, terms) = match[kind], opened[-1]
        bracket = "(" if around.kind == "call" else around.text
        if kind == "unclosed":
            raise at_line(line, "a string is never closed.")
        if kind == "end":
            if terms and bracket == "{" and not _goes_on(terms[-1]):
                terms.append(Term(kind, typed, line))
        elif kind == "raw":
            terms.append(Term("string", typed.replace("\\", "\\\\"), line))
        elif kind in ("string", "quoted_name", "name"):
            check_limit(names := names + 1, MAX_STATEMENTS, "names and strings, counting repeats")
            content = typed if kind == "name" else typed[1:-1]
            terms.append(Term(kind.removeprefix("quoted_"), content, line))
        elif typed in _CLOSING:
            is_call = typed == "(" and terms and terms[-1].kind == "name"
            head = terms.pop()._replace(kind="call") if is_call else Term("bracket", typed, line)
            inner = _piped_string(terms) if is_call else []
            terms.append(head._replace(inner=inner))
            opened.append((head, inner))
            check_limit(len(opened) - 1, MAX_NESTING, "brackets inside each other")
        elif typed == _CLOSING[bracket] and around is not top:
            opened.pop()
        elif kind == "sign":
            terms.append(Term(kind, typed.replace(" ", ""), line))
    if (around := opened[-1][0]) is not top:
        typed = f"{around.text}(" if around.kind == "call" else around.text
        raise at_line(around.line, f"{quote(typed)} is never closed.")
    return parts_of(top)


def parts_of(term: Term) -> list[Terms]:
    """The arguments of a call, or the statements between braces."""
    return [part for part in split(term.inner, (",", "\n", ";")) if part]


def split(terms: Terms, signs: Container[str]) -> list[Terms]:
    parts: list[list[Term]] = [[]]
    for term in terms:
        if term.kind in ("sign", "end") and term.text in signs:
            parts.append([])
        else:
            parts[-1].append(term)
    return [*parts]


def arguments(call: Term) -> tuple[list[Terms], dict[str, Terms]]:
    """Those without a name, and those with one."""
    plain, named = [], {}
    for part in parts_of(call):
        if len(part) > 1 and part[1].is_sign("="):
            named[part[0].text] = part[2:]
        else:
            plain.append(part)
    return plain, named


def calls_in(terms: Iterable[Term]) -> Iterator[Term]:
    """At any depth, in the order of the text."""
    waiting = [*terms][::-1]
    while waiting:
        if (term := waiting.pop()).kind == "call":
            yield term
        waiting += term.inner[::-1]


def content_of(string: Term) -> str:
    def meaning(escape: re.Match[str]) -> str:
        if len(escape[1]) > 1 and not 0xD800 <= (code := int(escape[1][1:], 16)) < 0xE000:
            return chr(code)
        if escape[1] not in _ESCAPED:
            message = f"{quote(escape[0])} is an escape of R. Type the character itself."
            raise at_line(string.line, message)
        return _ESCAPED[escape[1]]

    return _ESCAPE.sub(meaning, string.text)


def shown(terms: Terms) -> str:
    """The start of a statement, to quote in a message."""
    forms = {"call": "{}(…)", "string": "'{}'"}
    return quote(" ".join(forms.get(t.kind, "{}").format(t.text) for t in terms[:30]))


def _piped_string(terms: list[Term]) -> list[Term]:
    """Take off a string that is piped into a call, and return it as the first argument."""
    match terms:
        case [*_, Term("string") as string, Term("sign", "|>" | "%>%", line)]:
            del terms[-2:]
            return [string, Term("sign", ",", line)]
    return []


def _goes_on(last: Term) -> bool:
    return last.kind == "sign" and last.text not in _ENDS_A_SENTENCE
