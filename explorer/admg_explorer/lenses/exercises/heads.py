"""Exercises on heads: whether a set is one, the partition into them, and their parameters."""

from __future__ import annotations

from itertools import islice
from math import prod

import admg
from admg import AdmgError, Graph
from admg_explorer.lenses.exercises.districts import check_no_undirected
from admg_explorer.lenses.exercises.exercise import Exercise, Form, Reason, yes_or_no
from admg_explorer.lenses.heads import verdict
from admg_explorer.report.blocks import Highlight, Mark
from admg_explorer.report.highlights import chosen, coloured, fade_all_but, head_and_tail
from admg_explorer.report.phrases import brief, counted, number, shortened, text
from admg_explorer.state.query import H, Query, W

_MOST_HEADS = 200


def head(graph: Graph, query: Query) -> Exercise:
    if not (h := query[H]):
        raise AdmgError("Choose a set, in the Heads lens.")
    truth = admg.is_head(graph, h)
    said, picture = verdict(graph, h)
    why = Reason(said.detail, picture)
    if truth:
        ancestors = admg.ancestors(graph, h)
        inner = admg.district(graph, h, ancestors)
        words = "It is [barren|], and it lies in one [district|] of its ancestors, {}."
        marks = [Mark("district", inner, 0, outlined=True), fade_all_but(graph, ancestors)]
        why = Reason(text(words, brief(inner)), Highlight([*marks, Mark("chosen", h)]))
    return yes_or_no(
        text("Is *H* = {} a [head|]?", brief(h)),
        chosen(h),
        truth,
        why,
        guess=len(admg.districts(graph, h)) == 1,
        is_dull=not h <= admg.district(graph, min(h)),
    )


def partition(graph: Graph, query: Query) -> Exercise:
    check_no_undirected(graph)
    w = query[W] or frozenset(graph.vertices)
    steps = list(admg.partition_steps(graph, w))
    heads = [h for step in steps for h in step.phi]

    def objection(answer: frozenset[frozenset[str]]) -> Reason | None:
        for part in sorted(answer, key=admg.in_order):
            if not admg.is_head(graph, part):
                said, picture = verdict(graph, part)
                return Reason([f"{brief(part)} is not a head. ", *said.detail], picture)
        if left := admg.in_order(w.difference(*answer)):
            words = text("Every vertex of *W* is in one head, and you left out {}.", left[0])
            return Reason(words, Highlight(notes={left[0]: "missed"}))
        for greater in (h for h in heads if h not in answer):
            lesser = min((part for part in answer if part & greater), key=admg.in_order)
            why = "{} is a head, but it [precedes|] the head {}, which [Φ|phi] takes first."
            marks = [Mark("head", greater, 1, outlined=True), Mark("tail", lesser - greater, 1)]
            picture = Highlight(marks, notes={admg.in_order(greater)[-1]: "a greater head"})
            return Reason(text(why, brief(lesser), brief(greater)), picture)
        return None

    taken = ", then ".join(" and ".join(map(brief, step.phi)) for step in steps)
    return Exercise(
        question=text("Split *W* = {} into the heads of its [partition|].", brief(w)),
        picture=Highlight([Mark("remaining", w)]),
        form=Form.SETS,
        solution=frozenset(heads),
        explanation=lambda _: Reason(
            text("[Φ|phi] takes the greatest heads of what remains: {}.", taken),
            Highlight(coloured("head", heads)),
        ),
        objection=objection,
        guess=frozenset(admg.districts(graph, w)),
        is_dull=len(heads) in (1, len(w)),
        label="Head",
        barred=frozenset(graph.vertices) - w,
    )


def count(graph: Graph, query: Query) -> Exercise:
    check_no_undirected(graph)
    heads = list(islice(admg.heads(graph), _MOST_HEADS + 1))
    if len(heads) > _MOST_HEADS:
        raise AdmgError(f"This graph has over {_MOST_HEADS} heads, too many to count by hand.")
    shares = {h: admg.head_parameter_count(graph, h) for h in heads}
    total, levels = sum(shares.values()), graph.levels

    def by_parents(h: frozenset[str]) -> int:
        return prod(levels[v] - 1 for v in h) * prod(levels[v] for v in admg.parents(graph, h) - h)

    def objection(answer: int) -> Reason | None:
        if answer == total:
            return None
        # The head whose share is most easily missed or misjudged.
        h = max(heads, key=lambda h: (shares[h] - by_parents(h), len(h), shares[h]))
        tail = admg.tail(graph, h)
        words = text(
            "That is too {}. Add up the {}. One of them is {}, with the [tail|] {} and so {}.",
            "few" if answer < total else "many",
            counted(len(heads), "head"),
            brief(h),
            brief(tail),
            counted(shares[h], "parameter"),
        )
        return Reason(words, head_and_tail(h, tail))

    stated = "Every variable is binary."
    if other := [f"{v} has {k} levels" for v in admg.in_order(levels) if (k := levels[v]) != 2]:
        stated = ", ".join(other) + ("." if len(other) == len(levels) else ", and the rest two.")
    listed = shortened([f"{brief(h)} has {number(n)}" for h, n in shares.items()], 16)
    return Exercise(
        question=text("{} How many [parameters|] has the graph’s ordinary Markov model?", stated),
        picture=Highlight(),
        form=Form.NUMBER,
        solution=total,
        explanation=lambda _: Reason(text("Of the [heads|head], {}.", listed), Highlight()),
        objection=objection,
        guess=sum(by_parents(frozenset(s)) for s in (*zip(levels), *graph.bidirected)),
        is_dull=not graph.bidirected or total == admg.saturated_count(graph),
    )
