import pytest

import admg
from admg_explorer.lenses.parameters.options import FIRST, SECOND, SEED, VALUES, chosen_cell
from admg_explorer.session.options import CAUSES
from admg_explorer.state.query import TOUR_STEP, A, C, W


def test_link_and_file_hold_everything(session):
    me = session('"R&D, 5+1%" [levels=3, exposure] "R&D, 5+1%" -> "#b" <-> 年齢')
    me.send("bend", edge=("#b", "<->", "年齢"), control=(5, 7))
    me.send(
        "ask",
        changes={"lens": "separation", "a": ["R&D, 5+1%", "#b"], "w": ["年齢"], "causes": True},
    )
    by_link, by_file = session(), session(me.scene["file"])
    by_link.send("visit", address=me.scene["link"])
    for other in (by_link, by_file):
        assert (other.store.diagram, other.store.query) == (me.store.diagram, me.store.query)


def test_first_format_still_opens(session):
    """Links that are out in the world. Add to these, and never change them."""
    me = session()
    me.send(
        "visit",
        address="#g=dag%20%7B%0Aa%20%5Blevels=%223%22,pos=%220,0%22%5D%0Ab%20%5Bpos=%22200,0%22%5D"
        "%0Aa%20%3C-%3E%20b%20%5Bpos=%22100,80%22%5D%0A%7D&lens=separation&w=a,b&h=a&a=a&b=b"
        "&slot=b&step=1&page=1&listing=pairs&causes=1&augmented=1&example=bow&tour=2",
    )
    assert not me.store.refusal
    assert me.graph == admg.Graph(bidirected=[("a", "b")], levels={"a": 3})
    assert me.store.diagram.positions == {"a": 0, "b": 200}
    assert list(me.store.diagram.controls.values()) == [100 + 80j]
    assert (me.store.query[W], me.store.query[TOUR_STEP], me.store.query[CAUSES]) == (
        {"a", "b"},
        2,
        True,
    )


def test_first_format_of_files_still_opens(session):
    """Files that are out in the world. Add to these, and never change them."""
    me = session(
        'dag {\nview="lens=parameters&pinned=dag%20%7B%0Aa%20-%3E%20b%0A%7D%0A&cell=2%2C0'
        '&first=1&second=2&values=random&seed=7&resume=x%20-%3E%20y"\n'
        'a [levels="lo|mid|hi",pos="0,0"]\nb [pos="200,0"]\na -- b\n}\n'
    )
    query = me.store.query
    assert me.graph == admg.Graph(undirected=[("a", "b")], levels={"a": 3})
    assert me.store.diagram.level_names == {"a": ("lo", "mid", "hi")}
    assert me.store.document.pinned.graph == admg.parse("a -> b")
    assert chosen_cell(me.graph, query) == {"a": 2, "b": 0}
    assert [query[option] for option in (FIRST, SECOND, VALUES, SEED)] == [1, 2, "random", 7]
    me.send("tour", step=0)
    assert me.graph == admg.parse("x -> y")


@pytest.mark.parametrize(
    ("address", "cause"),
    [
        ("#g=a->b->a", "cycle"),
        ("#g=a->%FF", "percent-encoding"),
        ("#g=a->b&lens=x", 'no lens "x"'),
        ("#g=a->b&model=x", 'no model "x"'),
        ("#g=a->b&w=z", 'no vertex "z"'),
        ("#g=a->b&a=a&c=a", "{a} is in both A and C"),
        ("#g=a->b&step=-1", '"step" needs'),
        ("#g=a->b&page=9999", '"page" goes from 0 to 200'),
        ("#g=a->b&zoom=2", '"zoom" is not one of its keys'),
    ],
)
def test_damaged_link_names_the_cause_and_is_not_replaced(session, address, cause):
    me = session()
    me.send("visit", address=address)
    assert cause in me.scene["refusal"] and me.scene["link"] is None


def test_link_that_was_cut_short_is_never_taken_for_a_smaller_graph(session):
    me = session("a -> b -> c <-> d")
    whole = me.scene["link"]
    for end in range(whole.index("%7B") + 3, len(whole)):
        other = session()
        other.send("visit", address=whole[:end])
        assert "damaged" in other.store.refusal


def test_link_that_chose_a_selected_vertex_still_opens(session):
    me = session()
    me.send("visit", address="#g=S[selected]X->S<-Y&lens=separation&a=X&b=Y&c=S")
    assert not me.store.refusal and (me.store.query[A], me.store.query[C]) == ({"X"}, set())
