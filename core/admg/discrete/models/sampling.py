"""Margins over ancestral sets, and the simulation that they allow one vertex at a time.

The margin of an ancestral set A factorizes as the whole does (Evans and Richardson 2014, Theorem
4.12), and its factor for a district is p_D summed over D ∖ A.
"""

from __future__ import annotations

from collections.abc import Container, Sequence

import numpy as np
from numpy.typing import NDArray

from admg.bitsets import members
from admg.discrete.models.blocks import Block
from admg.discrete.numerics.factors import Factor


def ancestral_factors(
    blocks: Sequence[Block], factors: Sequence[Factor], vertices: Sequence[str]
) -> list[Factor]:
    """Factors whose product is the distribution of the ancestors of some vertices."""
    if not blocks:
        return []
    g = blocks[0].graph.indexed
    kept = g.decode(g.anterior(g.encode(vertices)))
    pairs = zip(blocks, factors, strict=True)
    return [_within(block, factor, kept) for block, factor in pairs if block.vertices & kept]


def draw(
    blocks: Sequence[Block], factors: Sequence[Factor], n: int, generator: np.random.Generator
) -> dict[str, NDArray[np.int16]]:
    """Draw each vertex given those before it, which only its own block's factor involves."""
    owner = {v: (b, f) for b, f in zip(blocks, factors, strict=True) for v in members(b.inside)}
    cases: dict[str, NDArray[np.int16]] = {}
    for number, (block, factor) in sorted(owner.items(), key=lambda item: item[0]):
        v = block.graph.indexed.names[number]
        margin = _within(block, factor, {*cases, v})
        given = [u for u in margin.scope if u != v]
        running = np.maximum(margin.margin([v, *given]), 0).cumsum(axis=0)
        state = tuple(cases[u] for u in given)
        point = generator.random(n) * running[-1][state]
        cases[v] = np.zeros(n, np.int16)
        for threshold in running[:-1]:
            cases[v] += point >= threshold[state]
    return cases


def _within(block: Block, factor: Factor, ancestral: Container[str]) -> Factor:
    # After the sum, the parents outside the set make no difference, so any level of them will do.
    scope = tuple(v for v in factor.scope if v in ancestral or v in block.vertices)
    values = factor.values[tuple(slice(None) if v in scope else 0 for v in factor.scope)]
    kept = tuple(v for v in scope if v in ancestral)
    return Factor(kept, Factor(scope, values).margin(kept))
