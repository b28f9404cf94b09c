"""Reading the one graph that an R script makes. The script is not run."""

from __future__ import annotations

import re
from typing import NamedTuple

from admg.diagram import ROLE_SPELLINGS
from admg.formats.parsing.builder import BOTH, FORWARD, Builder
from admg.formats.parsing.lines import Line
from admg.formats.parsing.messages import SECOND_GRAPH, at_line, quote
from admg.formats.r import graphcr
from admg.formats.r.syntax import Term, Terms, arguments, calls_in, shown, split, statements_in
from admg.formats.r.values import Assignment, Values, assignments_in
from admg.formats.recognition import LAVAAN_CALLS, R_CALLS, format_of_string
from admg.formats.table import reader_of

_SETTERS = {
    "latents": "latent",
    "exposures": "exposure",
    "outcomes": "outcome",
    "adjustedNodes": "adjusted",
}
# The functions of dagitty, ggdag, bnlearn and MixedGraphs that give another graph.
_CHANGES = re.compile(
    r"setVariableStatus|(?:ancestor|backDoor)Graph|(?:measurement|structural)Part|canonicalize"
    r"|moral(?:ize)?|toMAG|orientPDAG|equivalenceClass|dag_(?:prune|saturate)|cpdag|skeleton"
    r"|(?:set|drop|reverse)\.(?:arc|edge)|(?:add|remove|rename)\.nodes?|mutilated?|sub[gG]raph"
    r"|(?:add|remove)(?:Edges|Nodes)|latentProject|\w+<-"
)
_ONLY_DRAWS = re.compile(
    r"coordinates|label|graphLayout|tidy_dagitty|dag_label|labs|(?:gg|geom_|theme|scale_|node_)\w*"
)
_NOT_RUN = "The rest of the script was not run"

_Marks = dict[str, tuple[int, Terms]]
"""The line and the value that each mark is last given."""


class _Source(NamedTuple):
    """A call that makes a graph or a string that holds one, and the statement that has it."""

    term: Term
    statement: int


def read(text: str, builder: Builder) -> None:
    statements = statements_in(text)
    values = Values(statements, builder)
    source = _source(statements, values)
    _read_source(source.term, values, builder)
    made = (a.variables for a in assignments_in(statements[source.statement]) if not a.is_nested)
    # What a lavaan call gives is a fit, which may be changed freely.
    variables = set() if source.term.text in LAVAAN_CALLS else set[str]().union(*made)
    marks: _Marks = {}
    rest = statements[: source.statement]
    _check_enclosing_calls(statements[source.statement], source.term, builder)
    for statement in statements[source.statement + 1 :]:
        builder.line = statement[0].line
        is_marking = [
            _follow_assignment(a, variables, marks, builder) for a in assignments_in(statement)
        ]
        if not any(is_marking):
            rest.append(statement)
    for mark, (builder.line, value) in marks.items():
        _mark(mark, values.names(value), builder)
    for statement in rest:
        _leave_out(statement, values.used, builder)


def _source(statements: list[Terms], values: Values) -> _Source:
    calls = [_Source(call, i) for i, terms in enumerate(statements) for call in calls_in(terms)]
    # Several fits of one model are one graph.
    fits = {
        id(values.term(_first_argument(call.term)) or call.term): call
        for call in calls
        if call.term.text in LAVAAN_CALLS
    }
    made = [call for call in calls if call.term.text in R_CALLS]
    # as.dagitty may only convert what another call has made.
    found = [call for call in made if call.term.text != "as.dagitty"] or made or [*fits.values()]
    found = found or [
        _Source(last, i)
        for i, (*before, last) in enumerate(statements)
        if last.kind == "string" and len(before) in (0, 2) and format_of_string(last.text)
    ]
    if not found:
        raise at_line(1, 'no graph is written out here, as in dagitty("dag { a -> b }").')
    if len(found) > 1:
        raise at_line(found[1].term.line, SECOND_GRAPH)
    return found[0]


def _first_argument(call: Term) -> Terms:
    plain, named = arguments(call)
    given = (named[key] for key in ("x", "string", "diagram", "model") if key in named)
    return next(given, plain[0] if plain else [call])


def _read_source(source: Term, values: Values, builder: Builder) -> None:
    builder.line = source.line
    if source.text == "dagify":
        return _dagify(source, values, builder)
    if source.text == "graphCr":
        plain, named = arguments(source)
        edges = [named["char"], *plain] if "char" in named else plain
        return graphcr.read_strings([values.text(value) for value in edges], builder)
    line, text = values.text(_first_argument(source) if source.kind == "call" else [source])
    builder.reading = R_CALLS.get(source.text) or format_of_string(text) or "lavaan"
    return reader_of(builder.reading)("\n" * (line - 1) + text, builder)


def _dagify(call: Term, values: Values, builder: Builder) -> None:
    formulas, named = arguments(call)
    for formula in formulas:
        builder.line = formula[0].line
        sides = [split(side, "+") for side in split(formula, ("~", "~~"))]
        if len(sides) != 2:
            raise builder.refusal(f'{shown(formula)} is not a formula: "y ~ x + z" or "y ~~ x".')
        heads = BOTH if any(term.is_sign("~~") for term in formula) else FORWARD
        children, parents = ([_variable(terms, builder) for terms in side] for side in sides)
        for child in children:
            for parent in parents:
                builder.edge(parent, heads, child)
    for key, value in named.items():
        builder.line = value[0].line if value else call.line
        if key in ("latent", "exposure", "outcome"):
            _mark(key, values.names(value), builder)
        elif key in ("labels", "coords"):
            builder.note("These arguments of dagify were left out", key)
        else:
            raise builder.refusal(f"dagify has no argument {quote(key)}.")


def _variable(terms: Terms, builder: Builder) -> str:
    match terms:
        case [Term("name", name)] | [Term("call", "curved", _, [Term("name", name), *_])]:
            if name.strip(".0123456789"):
                return builder.vertex(name)
    raise builder.refusal(f'{shown(terms)} is not a name. Join names with "+".')


def _mark(mark: str, names: list[str], builder: Builder) -> None:
    """As in R, these replace the vertices that had the mark."""
    vertices = set(map(builder.known_vertex, names))
    if mark == "latent":
        builder.hidden = vertices
        return
    for item, attributes in list(builder.attributes.items()):
        for spelling in ROLE_SPELLINGS[mark] if isinstance(item, str) else ():
            attributes.pop(spelling, None)
        if not attributes:
            del builder.attributes[item]
    for vertex in names:
        builder.attributes[vertex][mark] = None


def _follow_assignment(
    assignment: Assignment, variables: set[str], marks: _Marks, builder: Builder
) -> bool:
    """Follow an assignment that sets a mark. Refuse any other that may change the graph."""
    target, value, is_nested = assignment
    is_ours = bool(assignment.variables & variables)
    match target:
        case [Term("call", name, line, [_])] if name in _SETTERS and is_ours and not is_nested:
            marks[_SETTERS[name]] = line, value
            return True
    setters = [term.text for term in target if term.kind == "call"]
    functions = setters or [term.text for term in value if term.kind == "call"]
    only_draws = functions and all(map(_ONLY_DRAWS.fullmatch, functions))
    if (is_ours and not only_draws) or _SETTERS.keys() & setters:
        raise builder.refusal(_cannot_follow(f"the assignment to {shown(target)}"))
    return False


def _check_enclosing_calls(statement: Terms, source: Term, builder: Builder) -> None:
    """Note the calls that the graph is piped or passed into, and refuse any that changes it."""
    own = {id(call) for call in calls_in([source])}
    for call in calls_in(statement):
        if _CHANGES.fullmatch(call.text):
            raise at_line(call.line, _cannot_follow(shown([call])))
        if id(call) not in own:
            builder.note(_NOT_RUN, shown([call]))


def _leave_out(statement: Terms, used: set[str], builder: Builder) -> None:
    for call in calls_in(statement):
        if _CHANGES.fullmatch(call.text):
            builder.note("These calls make another graph, and were left out", shown([call]))
    match statement:
        case [Term("call", "library" | "require")]:
            return
        case [Term("name", variable), Term("sign", "<-" | "="), _] if variable in used:
            return
    if all(term.kind in ("name", "sign") for term in statement):  # a title, or a stray edge
        builder.skip([Line(statement[0].line, " ".join(term.text for term in statement))])
    else:
        builder.note(_NOT_RUN, shown(statement))


def _cannot_follow(what: str) -> str:
    return f"{what} may change the graph, and R is not run here. Remove it, or give its result."
