"""What an R script assigns, and the values that can be told without running it."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterable, Iterator
from itertools import pairwise
from typing import NamedTuple

from admg.errors import AdmgError
from admg.formats.parsing.builder import Builder
from admg.formats.r.syntax import Term, Terms, arguments, content_of, parts_of, shown, split
from admg.limits import MAX_BYTES

_FILLED_IN = "characters, once variables are filled in"


class Assignment(NamedTuple):
    target: Terms
    value: Terms
    is_nested: bool  # so that it may run never, or often

    @property
    def variables(self) -> set[str]:
        """What it changes: `g` in `g <- …`, `g[1] <- …` and `latents(g) <- …`, but not `d$g`."""
        fields = {id(b) for a, b in pairwise(self.target) if a.is_sign("$", "@")}
        heads = (t.inner[0] if t.kind == "call" and t.inner else t for t in self.target)
        return {term.text for term in heads if term.kind == "name" and id(term) not in fields}


def assignments_in(terms: Terms, nested: bool = False, equals: bool = True) -> Iterator[Assignment]:
    """Those of one statement. Within parentheses, `=` only names an argument."""
    signs = ("<-", "<<-", "%<>%", "->", "->>", *(["="] if equals else []))
    operators = [term for term in terms if term.is_sign(*signs)]
    sides = split(terms, signs)
    for operator, (left, right) in zip(operators, pairwise(sides), strict=True):
        if operator.is_sign("->", "->>"):
            yield Assignment(right, left, nested)
        else:
            yield Assignment(left, right, nested)
    for term in terms:
        for part in parts_of(term) if term.inner else ():
            yield from assignments_in(part, True, term.text == "{")


class Values:
    """A value is known if it is written out, or is in a variable that is assigned once."""

    def __init__(self, statements: Iterable[Terms], builder: Builder) -> None:
        self._assigned: defaultdict[str, list[Assignment]] = defaultdict(list)
        self._builder = builder
        self.used: set[str] = set()  # the variables whose values were taken
        for statement in statements:
            for assignment in assignments_in(statement):
                for variable in assignment.variables:
                    self._assigned[variable].append(assignment)

    def term(self, value: Terms) -> Term | None:
        if len(value) == 1 and value[0].kind == "name":
            match self._assigned.get(value[0].text):
                case [Assignment([Term("name")], assigned, False)]:
                    self.used.add(value[0].text)
                    value = assigned
        return value[0] if len(value) == 1 else None

    def text(self, value: Terms) -> tuple[int, str]:
        """A string, or strings that `paste` joins, with the line on which it starts."""
        match self.term(value):
            case Term("string") as string:
                return string.line, self._content(string)
            case Term("call", "paste" | "paste0" as name, first) as call:
                plain, named = arguments(call)
                between = self._strings([named.pop("sep")]) if "sep" in named else []
                if not named:
                    pieces = self._strings(plain)
                    separator = "".join(between or ([" "] if name == "paste" else []))
                    self._builder.spend(len(separator) * len(pieces), 2 * MAX_BYTES, _FILLED_IN)
                    return first, separator.join(pieces)
        raise self._unknown(value)

    def names(self, value: Terms) -> list[str]:
        """One string, `c(…)` of strings, or NULL."""
        match self.term(value):
            case Term("name", "NULL"):
                return []
            case Term("call", "c" | "list") as call:
                return self._strings(parts_of(call))
        return self._strings([value])

    def _strings(self, values: Iterable[Terms]) -> list[str]:
        strings = []
        for value in values:
            if not (term := self.term(value)) or term.kind != "string":
                raise self._unknown(value)
            strings.append(self._content(term))
        return strings

    def _content(self, string: Term) -> str:
        # An empty string takes time too.
        self._builder.spend(len(string.text) + 10, 2 * MAX_BYTES, _FILLED_IN)
        return content_of(string)

    def _unknown(self, value: Terms) -> AdmgError:
        advice = "Write its value here, in quotes."
        return self._builder.refusal(f"{shown(value)} cannot be known without running R. {advice}")
