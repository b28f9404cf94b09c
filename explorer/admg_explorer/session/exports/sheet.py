"""A sheet of exercises as a LaTeX document: a series, a teacher's folder, or the one on show."""

from __future__ import annotations

import re
from collections.abc import Iterator
from dataclasses import replace

from admg import AdmgError, Diagram
from admg.formula.tree import Formula
from admg.layout.placement import placed
from admg.text.tex import tex_text
from admg_explorer.lenses.exercises.answers import Attempt, written
from admg_explorer.lenses.exercises.options import ASK, NUMBER, SERIES, TOPIC
from admg_explorer.lenses.exercises.series import practice
from admg_explorer.report.blocks import Highlight, Report, Span, Tex, Text
from admg_explorer.report.notes import note_text
from admg_explorer.session.exports.figure import tikz
from admg_explorer.session.exports.view import View
from admg_explorer.session.gallery import OWN, examples
from admg_explorer.session.options import EXAMPLE
from admg_explorer.state.query import Query
from admg_explorer.state.roles import roles_in

_SHEET = 10  # exercises of a series
_WORDS = re.compile(r"\\text\{([^{}]+)\}|[^\0-\x7f]")  # what LaTeX must not read as mathematics
_PREAMBLE = r"""\documentclass[a4paper]{article}
\usepackage[margin=2cm]{geometry}
\usepackage{amsmath, amssymb, tikz}
\usetikzlibrary{shapes.misc}
\setlength{\parindent}{0pt}
\newsavebox{\figurebox}
% An exercise, with its figure on the right and at most 7.5 cm wide.
\newcommand{\exercise}[2]{%
  \sbox{\figurebox}{\scalebox{0.75}{#2}}%
  \begin{minipage}{0.53\linewidth}\raggedright #1\end{minipage}\hfill
  \begin{minipage}{7.5cm}\centering
    \ifdim\wd\figurebox>7.5cm \resizebox{7.5cm}{!}{\usebox{\figurebox}}\else\usebox{\figurebox}\fi
  \end{minipage}\par\vspace{1cm}}
\begin{document}
"""


def sheet(view: View, *, solutions: bool) -> str:
    found = list(_exercises(view))
    if not found:
        raise AdmgError("There is no exercise. Press Practise to start a series or to make one.")
    title = f"Series {tex_text(view.query[SERIES])}" if view.query[SERIES] else "Exercises"
    parts = [_PREAMBLE + rf"\section*{{{title}{', with solutions' if solutions else ''}}}"]
    for number, diagram, query in found:
        parts.append(_exercise(number, diagram, query, solutions))
    return "\n\n".join([*parts, "\\end{document}\n"])


def about(view: View) -> str:
    if view.query[SERIES]:
        first = _first(view.query)
        return f"Exercises {first} to {first + _SHEET - 1} of this series."
    return "The exercises of the class’s folder." if _wants_folder(view) else "This exercise."


def _first(query: Query) -> int:
    return max(0, query[NUMBER] - 1) // _SHEET * _SHEET + 1


def _wants_folder(view: View) -> bool:
    return not view.query[ASK] or view.query[EXAMPLE].startswith(OWN)


def _exercises(view: View) -> Iterator[tuple[int, Diagram, Query]]:
    query = view.query
    if query[SERIES]:
        for number in range(_first(query), _first(query) + _SHEET):
            graph, asked = practice(query[SERIES], query[TOPIC], number)
            yield number, placed(Diagram(graph)), asked
    elif _wants_folder(view):
        own = (e for key, e in examples().items() if key.startswith(OWN))
        for number, e in enumerate((e for e in own if e.saved.query and e.saved.query[ASK]), 1):
            settings = {"title": e.title, "note": e.note, "answer": e.answer}
            asked = (e.saved.query or Query()).changed(roles_in(e.saved.diagram))
            yield number, replace(e.saved.diagram, settings=settings), asked
    else:
        yield 1, view.diagram, query


def _exercise(number: int, diagram: Diagram, query: Query, solutions: bool) -> str:
    title, note, answer = (diagram.settings.get(key, "") for key in ("title", "note", "answer"))
    try:
        exercise = Attempt(diagram.observed, query).exercise
    except AdmgError as error:
        raise AdmgError(f"{title or 'The exercise'} cannot be asked. {error}") from None
    question = _latex([*note_text(note), " ", *exercise.question])
    if diagram.unobserved:
        question += " It is about the graph of the observed variables."
    words, picture = rf"\textbf{{{number}. {tex_text(title)}}} {question}", exercise.picture
    if solutions:
        why = exercise.explanation(exercise.solution)
        solution = tex_text(written(exercise, exercise.solution))
        reason = _latex([*why.text, " ", *note_text(answer)])
        words += rf"\par\medskip\textbf{{Answer: {solution}.}} {reason}"
        picture = replace(
            why.picture, marks=list(dict.fromkeys([*picture.marks, *why.picture.marks]))
        )
    figure = tikz(
        View(diagram, Query(), Report([], picture if solutions else Highlight(picture.marks)))
    )
    drawing = figure[figure.index("\\begin{tikzpicture}") :].rstrip()
    return f"\\exercise{{{words}}}{{%\n{drawing}}}"


def _latex(words: Text) -> str:
    return "".join(map(_piece, words))


def _piece(piece: Span | Tex | Formula | str) -> str:
    match piece:
        case Tex(source):
            return f"${_WORDS.sub(_as_text, source)}$"
        case Formula():
            return f"${piece.latex()}$"
        case Span(text, style):
            return f"${text}$" if style == "math" else tex_text(text)
    return tex_text(str(piece))


def _as_text(found: re.Match[str]) -> str:
    return rf"\text{{{tex_text(found[1] or found[0])}}}"
