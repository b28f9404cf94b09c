import contextlib
import time
from itertools import pairwise

import pytest
from hypothesis import given, settings, strategies as st

import admg
from admg.formats import FORMATS, READINGS
from formats.test_reading import TEXTS

PIECES = [*"\"'\\{}[]()<>,;=#@%\n\t 01a-\0", "->", "<->", "--", "node", "id", "1e999", "/*"]
PIECES += [*"~*+|&:`", "-->", "```", "<-", "end", "c(", "latents(g) <- "]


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
SUM = " + ".join(f"v{i}" for i in range(150))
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
        ("dagify(" + "(" * 5000, "50 brackets"),
        ("dagify(" + "y ~ x," * 20_001 + ")", "20,000 edges"),
        (f"{SUM} ~~ {SUM.replace('v', '0*v')}", "22,000 paths"),
        (f"graph LR\n{SUM} --> {SUM}".replace("+", "&"), "20,000 edges"),
        ("graph LR\n" + "a\n" * 100_001, "100,000 names"),
        ("".join(f"[v{i}]" for i in range(2001)), "2,000 vertices"),
        (f"s <- '{'a' * 100_000}'\ndagitty(paste({'s,' * 100}s))", "variables are filled in"),
        ("a " * 100_001, "100,000 names"),
        (";" * 2_000_000, "400,000 words and signs"),
        ("é" * 1_000_001, "2,000,000 bytes"),
    ],
    ids=lambda value: value[:20],
)
def test_limits(text, message):
    with pytest.raises(admg.AdmgError, match=message):
        admg.parse(text)


STARTS = ["", "graph LR\na", "y ~ x", "g <- dagify(y ~ x)\n", "[a][b]", "Graph Nodes:\na;b\n"]
STARTS += ["Graph Nodes:\na;b\nGraph Edges:\na --> b", "digraph { a "]
REPEATED = [*" \n'\"`-.=[(%~", "a ", "a=", "a='~'\n", "%%{", "```\n", "--a", "[a", "sem(m)\n", "/*"]


@pytest.mark.parametrize("start", STARTS)
def test_time_is_linear_in_the_length(start):
    for piece in REPEATED:
        began = time.process_time()
        with contextlib.suppress(admg.AdmgError):
            admg.parse_diagram(start + piece * (60_000 // len(piece)) + "({~")
        assert time.process_time() - began < 2, piece
