"""Workbooks, and the files of Stata, SPSS and Parquet."""

import io
import subprocess
import sys
import zipfile

import numpy as np
import openpyxl
import pandas as pd
import pyarrow as pa
import pyarrow.parquet as pq
import pyreadstat
import pytest
import xlwt

import admg
from admg.discrete.data import typed_files
from admg.discrete.data.reading import is_table_file

GRAPH = admg.parse("dose <-> cured")
DOSES = {1: "low", 2: "medium", 3: "high"}
COUNTS = [[9, 2], [5, 5], [1, 7]]
CODES = pd.DataFrame(
    [(i + 1, j) for (i, j), n in np.ndenumerate(COUNTS) for _ in range(n)][::-1],
    columns=["dose", "cured"],
)
WORDS = CODES.assign(dose=CODES["dose"].map(DOSES))


def saved(write, **options):
    out = io.BytesIO()
    write(out, **options)
    return out.getvalue()


def xlsx(sheets, hidden=(), merged=()):
    book = openpyxl.Workbook()
    for name, rows in sheets.items():
        sheet = book.create_sheet(name)
        sheet.sheet_state = "hidden" if name in hidden else "visible"
        for row in rows:
            sheet.append(row)
        for top, bottom, left, right in merged:
            sheet.merge_cells(None, top + 1, left + 1, bottom + 1, right + 1)
    return saved(book.save)


def xls(sheets, hidden=(), merged=()):
    book = xlwt.Workbook()
    for name, rows in sheets.items():
        sheet = book.add_sheet(name)
        sheet.visibility = int(name in hidden)
        for i, row in enumerate(rows):
            for j, value in enumerate(row):
                if value is not None:
                    sheet.write(i, j, value)
        for area in merged:
            sheet.merge(*area)
    return saved(book.save)


def rows(frame):
    return [list(frame.columns), *frame.to_numpy(object).tolist()]


@pytest.fixture
def sav(tmp_path):
    def write(frame, **options):
        pyreadstat.write_sav(frame, tmp_path / "t.sav", **options)
        return (tmp_path / "t.sav").read_bytes()

    return write


def check_labelled(content, dropped=0):
    assert is_table_file(content)
    table = admg.read_table(content)
    counts = admg.fit(GRAPH, table, model="mcdn").counts
    assert counts.levels == {"dose": ("low", "medium", "high"), "cured": ("0", "1")}
    assert (counts.margin(["dose", "cured"]).tolist(), counts.dropped) == (COUNTS, dropped)
    assert (table.sheets, table.sheet) == ((), None)


def test_the_merged_cells_that_pandas_writes_lose_no_case():
    table = admg.read_table(saved(CODES.value_counts().sort_index().to_excel))
    assert admg.tabulate(GRAPH, table).margin(["dose", "cured"]).tolist() == COUNTS


@pytest.mark.parametrize("write", [xlsx, xls])
def test_a_merged_cell_fills_its_rows_and_a_merged_title_stays_a_title(write):
    cells = [
        ["Trial"],
        [],
        ["dose", "cured"],
        [1, True],
        [],
        [None, False],
        [2, True],
        [None, False],
    ]
    content = write({"a": cells}, merged=[(0, 0, 0, 1), (3, 5, 0, 0), (3, 4, 1, 1)])
    counts = admg.tabulate(GRAPH, admg.read_table(content))
    assert counts.levels == {"dose": ("1", "2"), "cured": ("False", "True")}
    assert (counts.margin(["dose", "cured"]).tolist(), counts.dropped) == ([[1, 2], [0, 1]], 1)


@pytest.mark.parametrize("write", [xlsx, xls])
def test_a_visible_sheet_is_read_unless_another_is_chosen(write):
    sheets = {
        "old": rows(pd.concat([WORDS] * 2)),
        "blank": [],
        "about": [["x"]],
        "new": rows(WORDS),
    }
    content = write(sheets, hidden=["old"])
    table = admg.read_table(content)
    assert is_table_file(content)
    assert (table.sheet, table.sheets, len(table)) == ("new", ("old", "about", "new"), 29)
    assert table.notes[0].startswith('The sheet "new" was read.')
    assert len(admg.read_table(content, sheet="old")) == 58
    for name in ("blank", "about", "absent"):
        with pytest.raises(admg.AdmgError, match='sheets with data are "old", "about", "new"'):
            admg.read_table(content, sheet=name)


def test_only_a_workbook_has_sheets():
    with pytest.raises(admg.AdmgError, match="not a workbook"):
        admg.read_table(b"a,b\n1,2\n", sheet="a")


@pytest.mark.parametrize("version", [114, 117, 118])
def test_stata_keeps_labels_in_order_and_a_labelled_missing_value_is_missing(version):
    frame = pd.concat([CODES, pd.DataFrame({"dose": [77], "cured": [1]})]).astype("int32")
    labels = {"dose": DOSES | {77: "refused"}}
    content = saved(frame.to_stata, write_index=False, value_labels=labels, version=version)
    dot_a = (2_147_483_622).to_bytes(4, "little")
    check_labelled(content.replace((77).to_bytes(4, "little"), dot_a), dropped=1)


def test_stata_codes_that_share_a_label_stay_apart():
    labels = {"dose": {1: "some", 2: "some", 3: "high"}}
    counts = admg.tabulate(GRAPH, admg.read_table(saved(CODES.to_stata, value_labels=labels)))
    assert counts.levels["dose"] == ("1", "2", "3")
    assert "share a label" in counts.notes[0]


@pytest.mark.parametrize("options", [{}, {"compress": True}, {"row_compress": True}])
def test_spss_keeps_labels_in_order_and_its_missing_values_are_missing(sav, options):
    frame = pd.concat([CODES, pd.DataFrame({"dose": [9, np.nan], "cured": [1, 1]})])
    labels = {"dose": DOSES | {9: "refused"}}
    content = sav(frame, variable_value_labels=labels, missing_ranges={"dose": [9]}, **options)
    check_labelled(content, dropped=2)


def test_spss_codes_stay_apart_with_one_label_or_none(sav):
    content = sav(CODES, variable_value_labels={"dose": {1: "some", 2: "some"}})
    levels = admg.tabulate(GRAPH, admg.read_table(content)).levels
    assert levels["dose"] == ("some (1)", "some (2)", "3")


@pytest.mark.parametrize("ordered", [True, False])
def test_parquet_keeps_the_order_of_categories(ordered):
    dtype = pd.CategoricalDtype(list(DOSES.values()), ordered)
    check_labelled(saved(WORDS.astype({"dose": dtype}).to_parquet))


def test_an_order_that_a_file_has_by_chance_is_not_taken_as_given(sav):
    encoded = pa.table(
        {"dose": pa.array(WORDS["dose"]).dictionary_encode(), "cured": CODES["cured"]}
    )
    letters = WORDS.assign(dose=WORDS["dose"].str[0])
    for content in (
        saved(WORDS.to_parquet),
        saved(WORDS.value_counts().to_frame().to_parquet),
        saved(lambda out: pq.write_table(encoded, out)),
        saved(WORDS.to_stata),
        sav(letters, variable_value_labels={"dose": {w[0]: w for w in DOSES.values()}}),
    ):
        counts = admg.tabulate(GRAPH, admg.read_table(content))
        assert (counts.n, counts.levels["dose"]) == (29, ("high", "low", "medium"))
        with pytest.raises(admg.OrderNeeded):
            admg.fit(GRAPH, counts, model="mcdn")


@pytest.fixture
def files(sav):
    return {
        "xlrd": xls({"a": rows(CODES)}),
        "pyreadstat": sav(CODES),
        "pyarrow": saved(CODES.to_parquet),
        "pandas": saved(CODES.to_stata),
    }


@pytest.mark.parametrize("package", ["xlrd", "pyreadstat", "pyarrow"])
def test_a_package_that_is_lacking_is_named(files, monkeypatch, package):
    monkeypatch.setitem(sys.modules, package, None)
    with pytest.raises(admg.AdmgError, match=f"needs the package {package}"):
        admg.read_table(files[package])


def test_a_file_that_is_cut_short_is_refused(files):
    for content in files.values():
        with pytest.raises(admg.AdmgError, match="damaged"):
            admg.read_table(content[: len(content) // 4])


def test_too_many_cells_are_refused(files, monkeypatch):
    monkeypatch.setattr(typed_files, "MAX_SHEET_CELLS", 57)
    for package in ("pyreadstat", "pyarrow", "pandas"):
        with pytest.raises(admg.AdmgError, match="too large"):
            admg.read_table(files[package])


def test_a_small_workbook_cannot_merge_its_way_past_the_limit():
    source, out = (
        zipfile.ZipFile(io.BytesIO(xlsx({"a": [["x"] * 60] * 3}, merged=[(1, 2, 0, 0)]))),
        io.BytesIO(),
    )
    with zipfile.ZipFile(out, "w") as target:
        for name in source.namelist():
            target.writestr(name, source.read(name).replace(b"A2:A3", b"A2:A1048576"))
    with pytest.raises(admg.AdmgError, match="too large"):
        admg.read_table(out.getvalue())


def test_text_is_no_table_file_and_asking_loads_no_pandas():
    for text in (b"", b"PAR1,PAR2\n0,1\n", b"PK -> x", b"graph {}", "smokes".encode("utf-16-le")):
        assert not is_table_file(text)
    code = "import sys, admg.discrete.data.reading; sys.exit('pandas' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", code]).returncode == 0
