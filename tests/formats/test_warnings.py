import inspect
import warnings

import networkx as nx
import pandas as pd
import pytest

import admg

MATRIX = "a,b\n0,1\n0,0"


def test_each_note_is_a_warning_at_the_line_of_the_call(tmp_path):
    (path := tmp_path / "graph.csv").write_text(MATRIX)
    frame, network = pd.read_csv(path), nx.DiGraph([("a", "b", {"lag": 1})])
    with pytest.warns(admg.ReadingWarning) as caught:
        line = inspect.currentframe().f_lineno + 1
        admg.parse(MATRIX), admg.read(path), admg.from_frame(frame), admg.from_networkx(network)
    notes = admg.parse_diagram(MATRIX).notes
    assert "pcalg" in notes[1]
    assert [str(w.message) for w in caught[:-1]] == [*notes, *notes, *notes]
    assert '"lag"' in str(caught[-1].message)
    assert {(w.filename, w.lineno) for w in caught} == {(__file__, line)}
    assert issubclass(admg.ReadingWarning, UserWarning)


def test_a_diagram_has_its_notes_and_gives_no_warning(tmp_path):
    (path := tmp_path / "graph.csv").write_text(MATRIX)
    with warnings.catch_warnings(action="error"):
        assert admg.read_diagram(path).notes == admg.parse_diagram(MATRIX).notes != ()


@pytest.mark.parametrize(
    "text",
    [
        "a -> b; c",
        "a->d; b; c",
        "a<->b c",
        "dag { a b }",
        "age\nsex -> pay",
        "from,to\na,b",
        "digraph { a -> b }",
        "graph LR;\nrain --> mud;",
        "c~b\nb~a",
        "[A][B|A]",
        "library(ggdag)\ng <- dagify(y ~ x + z, latent = 'z')",
        "g <- dagitty('u -> a')\nlatents(g) <- 'u'",
    ],
)
def test_clean_text_has_no_note(text):
    assert admg.parse_diagram(text).notes == ()
