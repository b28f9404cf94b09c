"""Tables as people save them, and results as they take them away."""

import csv
import io
import json
import pickle
import subprocess

import openpyxl
import pandas as pd
import pytest

import admg
from programs import need

GRAPH = admg.parse("dose -> cured")
CLEAN = "dose,cured,count\nNone,N,12\nNone,Y,3\nhigh,N,4\nhigh,Y,10\n"
ROWS = [line.split(",") for line in CLEAN.splitlines()]
CASES = "dose,cured\n" + "".join(f"{a},{b}\n" * int(n) for a, b, n in ROWS[1:])
LINES = CASES.splitlines(keepends=True)
QUESTIONS = "Which dose?,Were you cured?\n"
IMPORT_IDS = '"{""ImportId"":""QID1""}","{""ImportId"":""QID2""}"\n'
FTABLE = """\
          cured  N  Y
sex  dose
f    None        7  1
     high        2  6
m    None        5  2
     high        2  4
"""


def workbook(*sheets):
    book, out = openpyxl.Workbook(), io.BytesIO()
    for rows in sheets:
        sheet = book.create_sheet()
        for row in rows:
            sheet.append([int(cell) if cell.isdigit() else cell or None for cell in row])
    book.save(out)
    return out.getvalue()


def numbered(corner):
    return corner + "".join(f"{i}," * bool(i) + ",".join(row) + "\n" for i, row in enumerate(ROWS))


def counted(text, graph=GRAPH, **options):
    source = text.encode() if isinstance(text, str) else text
    return admg.tabulate(graph, admg.read_table(source), **options)


@pytest.mark.parametrize(
    "text",
    [
        CLEAN,
        CASES,
        *(CLEAN.replace(",", separator) for separator in (";", "\t", "|", " ", " , ")),
        *(CLEAN.replace("\n", end) for end in ("\r\n", "\r", "\n\n", ",\n", "\n,,\n")),
        "\ufeff" + CLEAN,
        "Trial of 2024\n\n" + CLEAN,
        "Trial of 2024,,\n" + CLEAN,
        "Trial, second arm\n\n" + CASES,
        "# saved, by hand, today\n" + CLEAN,
        CLEAN.replace("high,N", "dose,cured,count\nhigh,N"),
        "sep=;\n" + CLEAN.replace(",", ";"),
        CLEAN.replace("count", "Freq").replace("12", "12.0"),
        CLEAN.upper().replace("NONE", "None").replace("HIGH", "high"),
        CLEAN.replace(",", "\t").encode("utf-16"),
        CASES.replace(",", "\t").replace("\t", " ", 1),
        CLEAN.replace(",", "\t").replace("\t", "  ", 1),
        "Trial two\n" + CASES.replace(",", "\t"),
        "Trial, second arm\nid," + "".join(f"{i}," * bool(i) + row for i, row in enumerate(LINES)),
        *map(numbered, ('"",', "id,", "")),
        workbook([["About"]], [["Trial"], [], *(["", *row] for row in ROWS)]),
    ],
    ids=lambda text: ascii(text[:24]),
)
def test_every_way_to_save_a_table_reads_the_same(text):
    counts = counted(text)
    assert counts.levels == {"dose": ("high", "None"), "cured": ("N", "Y")}
    assert counts.margin(["dose", "cured"]).tolist() == [[4, 10], [12, 3]]
    assert counts.dropped == 0


def test_a_path_reads_as_its_bytes_do_and_a_table_can_go_to_a_worker(tmp_path):
    (tmp_path / "trial.csv").write_text(CLEAN)
    table = pickle.loads(pickle.dumps(admg.read_table(tmp_path / "trial.csv")))
    assert admg.tabulate(GRAPH, table).identity == counted(CASES).identity
    with pytest.raises(admg.AdmgError, match="Cannot read"):
        admg.read_table(tmp_path / "absent.csv")


def test_only_gaps_in_the_variables_used_drop_a_row():
    text = "a,b,c\n0,0,\n0,1,?\n1,0,x\n1,1,y\n2,NA,x\n"
    fit = admg.fit(admg.Graph(["a", "b"]), admg.read_table(text.encode()))
    assert (fit.n, fit.counts.dropped, fit.graph.levels["a"], fit.df) == (4, 1, 2, 1)
    assert "1 row was dropped, of 5, for missing values in {b}." in fit.notes


def test_levels_are_sorted_unless_an_order_is_declared():
    frame = pd.DataFrame({"a": [10.0, 9.0, -1.0, None], "b": ["low", "high", "low", "low"]})
    g = admg.Graph(["a", "b"])
    assert admg.tabulate(g, frame).levels == {"a": ("-1", "9", "10"), "b": ("high", "low")}
    named = admg.tabulate(g, frame, levels={"b": ["low", "mid", "high"]})
    assert named.margin(["b"]).tolist() == [2, 0, 1]
    frame["b"] = pd.Categorical(frame["b"], ["low", "high"])
    assert admg.tabulate(g, frame).levels["b"] == ("low", "high")
    assert counted("a\n0\n2\n", admg.Graph("a", levels={"a": 3})).levels == {"a": ("0", "1", "2")}
    assert counted("a\nEU\nNA\nAS\n", admg.Graph("a"), levels={"a": ["AS", "EU", "NA"]}).n == 3


def test_text_is_never_converted_on_its_way_in():
    table = admg.read_table(b"a,b,c\ntrue,inf,no\nFALSE,01,01\ntrue,01,no\n")
    assert [table[v].levels for v in "abc"] == [("FALSE", "true"), ("01", "inf"), ("01", "no")]


def test_levels_with_a_decimal_comma_are_in_the_order_of_their_values():
    text = "dose;cured\n" + "0,5;N\n0,25;Y\n-1,5;Y\n" * 3
    assert counted(text).levels["dose"] == ("-1,5", "0,25", "0,5")


def test_a_spreadsheet_error_is_missing_and_a_stray_value_is_pointed_out():
    counts = counted(CASES + "#DIV/0!,Y\nhihg,Y\n")
    assert (counts.dropped, counts.levels["dose"]) == (1, ("high", "hihg", "None"))
    assert 'Just one row has "hihg" in "dose"' in counts.notes[-1]
    assert counted(CASES).notes == ()


def test_the_usable_columns_leave_out_what_cannot_be_a_variable():
    rows = [f"{i + 1},{i % 2},{i / 7},x,{i % 3}" for i in range(30)]
    table = admg.read_table("\n".join(["id,a,height,site,b", *rows]).encode())
    assert table.columns == ("a", "b")
    assert list(table.unusable) == ["id", "height", "site"]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (CLEAN.replace("12", "0.8"), "ambiguous.*not all whole"),
        (CLEAN + "high,Y,2\n", "ambiguous.*repeat"),
        (numbered("id,") + "5,high,Y,2\n", "ambiguous.*repeat"),
        (CLEAN.replace("12", "-12"), "negative in row 1"),
        (CLEAN.replace("10", ""), "no value in row 4"),
        (CLEAN.replace("10", '"1,000"'), "not a plain number"),
        (CLEAN.replace("10", "1.000"), "thousands or decimals"),
        (CLEAN.replace("cured", "healed"), 'no column "cured"'),
        (CLEAN.replace("count", "dose"), '2 columns called "dose"'),
        (CASES.replace("Y", "N"), '"cured" is constant'),
        (CLEAN + "Total,Total,29\n", "counted twice"),
        ("dose,cured\n1,N\n2,Y\n01,Y\n", 'both "01" and "1"'),
        ("dose,cured\n0.5,N\n2,Y\n2,N\n0.50,Y\n0.5,Y\n2,Y\n", 'both "0.5" and "0.50"'),
        (CASES + "High,Y\n", "differ only in case"),
        ("dose,cured\n" + "".join(f"{i / 7},{i % 2}\n" for i in range(40)), "looks continuous"),
        (CASES + "high,Y,Y\n", "more fields than the header"),
        (CASES * 10 + "high,Y,Y\n", "Line 301 has more fields"),
        (CASES + '"high,Y\n', "quote"),
        ("dose,cured\n", "at least one row"),
        (CLEAN.encode("utf-32"), "UTF-8"),
        ("dose,N,Y\nNone,12,3\nhigh,4,10\n", 'no column "cured".*crosstab.*a column for each'),
        ('"","0","1"\n"0",12,3\n"1",4,10\n', "crosstab"),
        (FTABLE, "crosstab"),
        ('       "cured" "N" "Y"\n"dose"\n"None"   12   3\n"high"    4  10\n', "crosstab"),
        (",cured,N,Y\ndose,,,\nNone,,12,3\nhigh,,4,10\n", "crosstab"),
        (CASES.replace(",", "\t").replace("dose\t", "the dose "), "3 parted by spaces"),
        ("dose,cured,n\nNone,N,12\n,Y,3\nhigh,Y,10\n,N,4\n", '"dose" has each level once'),
        (workbook(ROWS)[:-40], "damaged"),
    ],
    ids=lambda text: ascii(text[-20:]),
)
def test_what_is_wrong_or_ambiguous_is_refused_by_name(text, message):
    with pytest.raises(admg.AdmgError, match=message):
        counted(text)


def test_data_that_contradicts_declared_levels_is_refused():
    with pytest.raises(admg.AdmgError, match='"cured" has "Y"'):
        counted(CLEAN, levels={"cured": ["N", "yes"]})
    with pytest.raises(admg.AdmgError, match='"dose" is declared with 3 levels'):
        counted(CLEAN, admg.Graph(["dose", "cured"], levels={"dose": 3}))


def test_a_named_column_of_counts_may_repeat_rows():
    assert counted(CLEAN + "high,Y,2\n", counts="count").n == 31


def test_a_misspelt_name_in_a_table_of_cases_is_not_blamed_on_a_crosstab():
    text = "id,sex,age,height\n" + "".join(f"{i},{i % 2},{20 + i},{150 + i}\n" for i in range(30))
    with pytest.raises(admg.AdmgError, match=r'"height"\.$'):
        counted(text)


@pytest.mark.parametrize("encoding", ["cp1252", "utf-16", "utf-8"])
def test_an_accent_far_down_a_file_is_read(encoding):
    text = CASES + CASES.partition("\n")[2] * 2000 + "très – fort,Y\n" * 3
    assert counted(text.encode(encoding)).levels["dose"] == ("high", "None", "très – fort")


@pytest.mark.parametrize(
    ("text", "names"),
    [('"a" "b"\n"1" 0 "x"\n"2" 0 "y"\n', ("a", "b")), ('"a"\n"1" 0\n"2" 1\n', ("a",))],
)
def test_write_table_keeps_its_header_however_few_the_columns(text, names):
    table = admg.read_table(text.encode())
    assert (table.names[1:], len(table), table.notes) == (names, 2, ())


@pytest.mark.parametrize("labels", [QUESTIONS, QUESTIONS + IMPORT_IDS, "Dose given,Was cured\n"])
def test_rows_of_labels_are_left_out_of_files_and_frames_and_a_note_says_so(labels):
    text = CASES.replace("\n", "\n" + labels, 1)
    frame = pd.read_csv(io.StringIO(text), keep_default_na=False)
    for fit in (admg.fit(GRAPH, admg.read_table(text.encode())), admg.fit(GRAPH, frame)):
        assert (fit.n, fit.parameter_count) == (29, 3)
        assert f'left out as labels, such as "{labels.split(",")[0]}"' in fit.notes[0]


def test_a_column_filled_down_through_the_questions_does_not_make_them_a_case():
    text = CASES.replace("\n", "\n" + QUESTIONS, 1).replace("\n", ",2024\n")
    assert counted(text).n == 29


@pytest.mark.parametrize(
    "text",
    [
        CLEAN.replace("\n", "\nuntreated,unknown,120\n", 1),
        CASES.replace("\n", "\nrare,Y\n", 1),
        CASES.replace("\n", "\nrare,odd\nrare,odd\n", 1),
        CASES.replace("\n", "\nrare,odd\n", 1) + "high,Y\n" * 300 + "rare,Y\n",
        "name,town\nAnn,Oslo\nBo,Rome\nCy,Rome\nDi,Bern\n",
        "name,town\nAnn,Oslo\n" + "".join(f"P{i},{'AB'[i % 2]}\n" for i in range(20)),
    ],
    ids=range(6),
)
def test_an_unusual_first_case_is_no_row_of_labels(text):
    assert len(admg.read_table(text.encode())) == text.count("\n") - 1


@pytest.fixture
def awkward():
    frame = pd.DataFrame({"=A1": ["@x", "@x", "50%"], "R&D": [0, 1, 1], "count": [1, -1, 1]})
    return admg.fit(admg.Graph(directed=[("=A1", "count"), ("R&D", "count")]), frame)


def test_csv_keeps_names_as_text_and_numbers_as_numbers(awkward):
    header, *rows = csv.reader(io.StringIO(awkward.to_csv("fitted")))
    assert header[:2] == ["'=A1", "count"]
    assert {(row[0], row[1]) for row in rows} == {
        (a, b) for a in ("'@x", "50%") for b in ("-1", "1")
    }
    assert sum(float(row[header.index("expected")]) for row in rows) == pytest.approx(3)
    assert "nan" not in awkward.to_csv()


def test_json_has_null_for_what_is_not_estimable(awkward):
    document = json.loads(awkward.to_json(), parse_constant=pytest.fail)
    assert (document["n"], document["parameter_count"]) == (3, 6)
    assert [row["estimate"] for row in document["estimates"]].count(None) == 1


def test_latex_compiles(awkward, tmp_path):
    text = rf"\documentclass{{article}}\begin{{document}}{awkward.to_latex()}\end{{document}}"
    (tmp_path / "fit.tex").write_text(text, encoding="utf-8")
    command = [need("pdflatex"), "-halt-on-error", "-interaction=batchmode", "fit.tex"]
    assert subprocess.run(command, cwd=tmp_path, capture_output=True).returncode == 0
