import numpy as np
import pytest
from hypothesis import given

import admg
from admg.formula.tree import Sum
from graphs import FIGURE_1A, graphs_with_sets


def joint_with_hidden_causes(g):
    """A binary distribution in the model: a DAG with a hidden parent for each bidirected edge."""
    random = np.random.default_rng(0)
    axis = {node: i for i, node in enumerate([*g.vertices, *g.bidirected])}
    operands = []
    for node in axis:
        causes = [a for a, b in g.directed if b == node] + [e for e in g.bidirected if node in e]
        table = random.dirichlet([1, 1], size=[2] * len(causes))
        operands += [table, [axis[n] for n in (*causes, node)]]
    return np.einsum(*operands, range(len(g.vertices)), optimize=True)


@given(graphs_with_sets(1, nonempty=1, most=5))
def test_printed_equations_are_true(case):
    g, w = case
    joint = joint_with_hidden_causes(g)

    def axes(variables):
        return {g.vertices.index(variable.vertex) for variable in variables}

    def p(variables):
        return joint.sum(tuple(set(range(joint.ndim)) - axes(variables)), keepdims=True)

    equation = admg.margin(g, w)
    summed = isinstance(equation.right, Sum)
    assert summed != admg.is_ancestral(g, w)
    value = 1
    for factor in (equation.right.body if summed else equation.right).factors:
        value = value * p(factor.of + factor.given) / p(factor.given)
    if summed:
        value = value.sum(tuple(axes(equation.right.over)), keepdims=True)
    assert value == pytest.approx(p(equation.left.of))


def test_latex():
    assert admg.factorization(FIGURE_1A).latex() == (
        r"p(x_{1}, x_{2}, x_{3}, x_{4}) = "
        r"p(x_{3}, x_{4} \mid x_{1}, x_{2})\, p(x_{2} \mid x_{1})\, p(x_{1})"
    )


@pytest.mark.parametrize(
    ("names", "expected"),
    [
        (["X_1", "x1", "β"], r"p(x_{1}, X_{1}, \beta)"),
        (["50%", "R&D", r"\input"], r"p(\text{50\%}, \text{\textbackslash{}input}, \text{R\&D})"),
        (["1", "x1", "x_1"], r"p(x_{1}, \text{x1}, \text{x\_1})"),
    ],
)
def test_names_stay_text_and_stay_distinct(names, expected):
    assert admg.factorization(admg.Graph(names)).left.latex() == expected
