"""Telling a table of counts from a table of cases."""

import io
import pickle
from itertools import product

import numpy as np
import pandas as pd
import pytest

import admg

APART = admg.Graph(["a", "b"])
CELLS = pd.DataFrame(product(["no", "yes"], repeat=2), columns=["a", "b"])
COUNTS = [400, 100, 90, 410]


@pytest.fixture(params=["frame", "file", "file with row numbers"])
def table(request):
    def make(frame):
        if request.param == "frame":
            return admg.Table(frame)
        return admg.read_table(frame.to_csv(index=request.param != "file").encode())

    return make


def cases(n, levels=2, variables="ab"):
    codes = np.random.default_rng(0).integers(levels, size=(n, len(variables)))
    return pd.DataFrame(codes, columns=list(variables))


def people(n, variables="ab"):
    random = np.random.default_rng(1)
    return cases(n, 2, variables).assign(
        person=range(101, 101 + n),
        years=random.integers(18, 80, n),
        pay=random.integers(10**4, 10**5, n),
    )


@pytest.mark.parametrize("name", ["n", "size", "_freq", "0", "patients", "Anzahl"])
@pytest.mark.parametrize("counts", [COUNTS, [30, 10, 10, 30], [7, 0, 1, 12]])
def test_counts_are_found_under_any_name(table, name, counts):
    data = table(CELLS.assign(**{name: counts}))
    found = admg.tabulate(APART, data)
    assert (found.column, found.margin(["a", "b"]).ravel().tolist()) == (name, counts)
    assert f'The column "{name}" holds the counts.' in found.notes
    assert (data.columns, data.count_candidates[0]) == (("a", "b"), name)


def test_what_pandas_makes_of_cases_counts_as_they_do():
    frame = cases(500, 3, "abc")
    sizes = frame.groupby(["a", "b", "c"]).size()
    texts = [sizes.to_csv(), sizes.to_csv(header=[""]), frame.value_counts().to_csv()]
    for data in (
        sizes,
        sizes.reset_index(),
        frame.groupby(["a", "b", "c"], as_index=False).size(),
        *(admg.read_table(text.encode()) for text in texts),
        *(pd.read_csv(io.StringIO(text)) for text in texts),
    ):
        assert admg.tabulate(APART, data).identity == admg.tabulate(APART, frame).identity


@pytest.mark.parametrize("text", ["a; b; c", "a -> b -> c; a -> c"])
def test_the_fitted_table_reads_back_as_the_data(text):
    frame = cases(400, 2, "abc").replace({"a": {0: "-", 1: "+"}})
    fit = admg.fit(admg.parse(text), frame)
    exported = pd.read_csv(io.StringIO(fit.to_csv("fitted"))).assign(model="ordinary", graph=text)
    table = admg.read_table(exported.to_csv(index=False).encode())
    assert admg.tabulate(fit.graph, table).identity == fit.counts.identity
    assert admg.tabulate(APART, table).identity == admg.tabulate(APART, frame).identity
    assert table.columns == ("a", "b", "c")


@pytest.mark.parametrize(("n", "levels", "variables"), [(2000, 3, "abcd"), (300, 4, "abcde")])
def test_coded_variables_outside_the_graph_are_not_the_counts(table, n, levels, variables):
    frame = cases(n, levels, variables)
    data = table(frame.value_counts(sort=False).rename("patients").reset_index())
    assert data.columns == tuple(variables)
    try:
        assert admg.tabulate(APART, data).identity == admg.tabulate(APART, frame).identity
    except admg.CountsUnclear as refusal:  # counts of 1, 2 and 3 look like one more variable
        assert (n, refusal.columns) == (300, ("patients",))


@pytest.mark.parametrize(
    "columns",
    [
        {"n": COUNTS, "percent": [40, 10, 9, 41]},
        {"patients": COUNTS, "percent": [40, 10, 9, 41]},
        {"patients": [30, 10, 10, 30], "part": [0.375, 0.125, 0.125, 0.375]},
        {"n": [1, 2, 3, 4]},
        {"n": COUNTS, "deaths": [12, 3, 5, 8]},
        {"patients": COUNTS, "id": [1, 2, 3, 4], "label": ["p", "p", "q", "q"]},
    ],
)
def test_counts_are_told_from_the_columns_beside_them(table, columns):
    counts = next(iter(columns.values()))
    data = table(CELLS.assign(**columns))
    assert admg.tabulate(APART, data).margin(["a", "b"]).ravel().tolist() == counts
    assert set(data.columns) - {"label"} == {"a", "b"}


def test_counts_need_no_rows_of_zeros_and_no_second_variable(table):
    assert admg.tabulate(APART, table(CELLS.assign(patients=COUNTS)[:3])).n == 590
    data = table(pd.DataFrame({"a": ["x", "y", "z"], "patients": [12, 7, 30]}))
    assert (admg.tabulate(admg.Graph("a"), data).n, data.columns) == (49, ("a",))


@pytest.mark.parametrize(
    ("frame", "columns"),
    [
        (CELLS.assign(patients=[1, 2, 3, 4]), ("patients",)),
        (CELLS.assign(men=COUNTS, women=[5, 9, 20, 4]), ("men", "women")),
        (CELLS.assign(p=[0.4, 0.1, 0.09, 0.41]), ("p",)),
        (CELLS.assign(percent=[40, 10, 9, 41]), ("percent",)),
        (CELLS.assign(patients=["400", "<5", "90", "1,410"]), ("patients",)),
        (CELLS.assign(patients=["400", None, "90", "410"]), ("patients",)),
        (CELLS.assign(count=COUNTS, Freq=COUNTS), ("count", "Freq")),
        (CELLS.assign(patients=COUNTS).iloc[[0, 3]], ("patients",)),
        (pd.concat([CELLS.assign(n=COUNTS)] * 2, ignore_index=True), ("n",)),
        (
            pd.concat([CELLS] * 2, ignore_index=True).assign(ill=[*COUNTS, 5, 9, 20, 4], p=0.5),
            ("ill",),
        ),
        (CELLS.assign(**{"0": COUNTS, "1": [5, 9, 20, 4]}), ("0", "1")),
    ],
)
def test_doubt_is_refused_and_either_answer_settles_it(table, frame, columns):
    data = table(frame)
    with pytest.raises(admg.CountsUnclear, match="each row is one case") as refusal:
        admg.fit(APART, data)
    copy = pickle.loads(pickle.dumps(refusal.value))
    assert (copy.columns, str(copy)) == (columns, str(refusal.value))
    assert "--" not in str(copy)
    fit = admg.fit(APART, data, counts=False)
    assert (fit.n, fit.counts.column) == (len(frame), None)
    assert admg.tabulate(APART, fit.counts, counts=False) is fit.counts
    if frame[columns[0]].dtype.kind in "if":
        assert admg.tabulate(APART, data, columns[0]).n == pytest.approx(frame[columns[0]].sum())


def test_counts_too_sparse_to_be_told_from_cases_are_pointed_out_or_known_by_name(table):
    frame = cases(60, 2, "abcdefghijklmopqrst")
    counts = [1] * 55 + [2, 3, 2, 9, 2]
    notes = admg.tabulate(APART, table(frame.assign(patients=counts))).notes
    assert 'If "patients" holds counts' in notes[0]
    with pytest.raises(admg.CountsUnclear):
        admg.tabulate(APART, table(frame.assign(n=counts)))
    fitted = frame.assign(observed=counts, expected=0.25, residual=1.5)
    assert admg.tabulate(APART, table(fitted)).n == 73


def visits():
    grid = pd.DataFrame(product(range(101, 161), range(3)), columns=["subject", "visit"])
    return grid.join(people(180)[["a", "b", "years"]])


@pytest.mark.parametrize(
    "frame",
    [
        CELLS,
        CELLS.assign(id=[1, 2, 3, 4], age=[34, 51, 29, 62], income=[310, 520, 180, 440]),
        CELLS.assign(c=[0, 1, 1, 0]),
        *(people(n) for n in (8, 30, 100, 7000)),
        people(40, "abcdefghijklm"),
        cases(300, 5, "abcdefghijkl").rename(columns={"c": "size", "d": "0"}),
        visits(),
    ],
    ids=lambda frame: str(frame.shape),
)
def test_cases_are_counted_without_a_question(table, frame):
    data = table(frame)
    counts = admg.tabulate(APART, data)
    assert (counts.n, counts.column) == (len(frame), None)
    assert {"a", "b"} <= set(data.columns)


@pytest.mark.parametrize("name", ["_weight", "WTSSALL", "fnlwgt", "pweight"])
def test_weights_are_said_to_be_unused(table, name):
    data = table(cases(50).assign(**{name: np.linspace(0.5, 2, 50)}))
    counts = admg.tabulate(APART, data)
    assert counts.n == 50
    assert counts.notes == (f'The column "{name}" is not used: the cases are not weighted by it.',)
    assert not any("not used" in note for note in admg.tabulate(APART, data, name).notes)


def test_the_candidates_are_the_columns_of_numbers_from_0_up():
    frame = CELLS.assign(patients=COUNTS, change=[-1, 2, 5, 3], part=[0.4, 0.1, 0.09, 0.41])
    assert admg.Table(frame).count_candidates == ("patients", "part")
