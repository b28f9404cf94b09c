import contextlib
from itertools import pairwise

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import admg
from admg.formats import FORMATS, READINGS
from formats.test_reading import TEXTS

PIECES = [*"\"'\\{}[]()<>,;=#@%\n\t 01a-\0", "->", "<->", "--", "node", "id", "1e999", "/*"]


@st.composite
def damaged(draw):
    random = draw(st.randoms(use_true_random=True))
    text = random.choice(list(TEXTS.values()))
    for _ in range(random.randint(1, 3)):
        at, source = random.randint(0, len(text)), random.randint(0, len(text))
        new = random.choice(["", random.choice(PIECES), text[source : source + 12]])
        text = text[:at] + new + text[at + random.choice([0, 1, 1, 4, 20]) :]
    return text


@settings(max_examples=1000)
@given(damaged() | st.text() | st.binary(), st.none() | st.sampled_from(list(READINGS)))
def test_any_text_gives_a_graph_that_can_be_saved_or_a_refusal(text, format):
    diagram = None
    with contextlib.suppress(admg.AdmgError):
        diagram = admg.parse_diagram(text, format=format)
    if diagram:
        assert admg.parse_diagram(admg.dumps(diagram)).graph == diagram.graph


@pytest.mark.parametrize("format", sorted(FORMATS.keys() - {"tikz", "matrix"}))
def test_a_chain_of_2000_is_read_and_one_of_2001_is_not(format):
    names = [f"v{i}" for i in range(2001)]
    chain = admg.Graph(directed=pairwise(names[:-1]))
    assert admg.parse(admg.dumps(chain, format)) == chain
    with pytest.raises(admg.AdmgError, match="2,000 vertices"):
        admg.parse(admg.dumps(admg.Graph(directed=pairwise(names)), format))


GROUP = "{" + " ".join(f"v{i}" for i in range(150)) + "}"
FLAGS = "[" + ",".join(f"k{i}=1" for i in range(3000)) + "]"


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("digraph {" + "{" * 5000, "50 groups"),
        ("graph [ " + "a [ " * 5000, "50 lists"),
        ("<graphml>" + "<a>" * 5000, "50 elements"),
        ("a -> b\n" * 20_001, "20,000 edges"),
        ("from,to\n" + "a,b\n" * 20_001, "20,000 edges"),
        (f"digraph {{ {GROUP} -> {GROUP} }}", "20,000 edges"),
        (GROUP + FLAGS, "400,000 attributes"),
        (f"digraph {{ node {FLAGS} {GROUP} }}", "400,000 attributes"),
        ('graphCr("1 -> 999999999")', "2,000 vertices"),
        ("a " * 100_001, "100,000 names"),
        (";" * 2_000_000, "400,000 words and signs"),
        ("é" * 1_000_001, "2,000,000 bytes"),
    ],
    ids=lambda value: value[:20],
)
def test_limits(text, message):
    with pytest.raises(admg.AdmgError, match=message):
        admg.parse(text)
