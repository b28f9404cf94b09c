import pytest

from admg_explorer.lenses import table
from admg_explorer.page.workbench.parameters import bar_label
from admg_explorer.session.actions import ACTIONS


def test_each_lens_is_in_one_group_and_has_a_key_of_its_own():
    groups = table.grouped()
    assert all(groups.values())
    assert sorted(e.name for group in groups.values() for e in group) == sorted(
        e.name for e in table.ENTRIES
    )
    keys = [key for action in ACTIONS.values() for key in action.keys]
    assert all(keys.count(entry.key) == 1 for entry in table.ENTRIES)


@pytest.mark.parametrize(
    ("levels", "label"),
    [
        (["0", "1", "1"], "0 1 1"),
        (["no", "narrow", "basic"], "no, narrow, basic"),
        (["no", "strongly disagree with it"], "no, strongly disagree w…"),
    ],
)
def test_bars_carry_the_names_of_levels(levels, label):
    assert bar_label(levels) == label


def test_count_too_long_for_its_line_is_rounded_and_kept_exactly(session):
    counts = session(";".join(f"v{i} -> z" for i in range(100))).scene["counts"]
    assert (counts["shown"], counts["value"]) == ("≈1.27×10³⁰", str(2**100 + 100))
