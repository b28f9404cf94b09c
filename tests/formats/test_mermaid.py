import re

import pytest

import admg


@pytest.mark.parametrize(
    ("body", "expected"),
    [
        ("rain --> mud;", "rain -> mud"),
        ("a-->b--->c-.->d==>e-..->f", "a -> b -> c -> d -> e -> f"),
        ("a <--> b <-.-> c <==> d; e", "a <-> b <-> c <-> d; e"),
        ("a & b --> c & d --> e", "{a b} -> {c d} -> e"),
        ("x-->o-->ending", "x -> o -> ending"),
        ("end-point --> subgraph-a\nsubgraph-a --> class", '"end-point" -> "subgraph-a" -> class'),
        ("a --- b\nb ~~~ c", "a -- b; c"),
        ("a -- well-known --> b -. may .-> c == so ==> d <-- u --> e", "a -> b -> c -> d <-> e"),
        ('a -->|"x | --> y"| b --> |so| c', "a -> b -> c"),
        ("A([a]) --> B{{b}} --> C[(c)] --> D>d] --> E[/e/] --> F(((f)))", "a->b->c->d->e->f"),
        ('A --> B\nA["Size (cm); 5%%"]\nB[Wet<br/>road]', '"Size (cm); 5%%" -> "Wet road"'),
        ('A["`**R**`"] --> B["R#amp;D #9829;"]', 'R -> "R&D ♥"'),
        ('A@{ shape: circle, label: "a, b" } e1@--> B\ne1@{ animate: true }', '"a, b" -> B'),
        ("IL-6 --> Größe", '"IL-6" -> Größe'),
        ("subgraph one [First]\ndirection TB\na --> b\nend\nsubgraph Two words\nc\nend", "a->b; c"),
        ("a --> b:::big\nclassDef big fill:#f9f;\nstyle a color:red\nlinkStyle 0 x:y", "a -> b"),
        ('a --> b\nclick a "https://x.org/?a;b"\nclass a,b big\naccTitle: c --> d', "a -> b"),
        ("%% c --> d, it's\na --> b", "a -> b"),
        ("U:::latent --> a & b", "a <-> b"),
        ("U --> a & b\nclass U unobserved", "a <-> b"),
    ],
)
def test_flowcharts(body, expected):
    assert admg.parse_diagram(f"graph LR;\n{body}").observed == admg.parse(expected)


@pytest.mark.parametrize(
    "text",
    [
        "flowchart\n  a --> b",
        "graph TD; a --> b",
        '---\ntitle: Rain\n---\n%%{init: {\n"theme": "dark"}}%%\nflowchart TB\na --> b',
        "So a → b, it's said:\n\n```mermaid\ngraph\na --> b\n```\n\n```sh\nls\n```\nEnd",
    ],
)
def test_what_stands_around_a_flowchart(text):
    assert admg.parse_diagram(text).graph == admg.Graph(directed=[("a", "b")])


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("graph LR\na --o b", 'line 2: "--o" is no edge'),
        ("graph LR\na x--x b", '"x--x" is no edge'),
        ("graph LR\na <--- b", '"<---" is no edge'),
        ("graph LR\na -> b", 'line 2: "-> b" is not expected'),
        ("graph LR\na --> wet road", '"road" is not expected'),
        ("graph LR\na -->", "a node is missing"),
        ("graph LR\nsubgraph s\na\nend\nb --> s", 'line 5: "s" is a subgraph'),
        ("graph LR\nA[x] --> b\nB[x]", 'line 3: two vertices are called "x"'),
        ("graph LR\na --> b\n\nb --> a", 'line 4: "b -> a" closes the cycle'),
        ("```mermaid\ngraph LR\na\n```\n```mermaid\ngraph LR\nb\n```", "line 6: a second graph"),
        ("```mermaid\nsequenceDiagram\na ->> b: hi\n```", "only a flowchart"),
    ],
)
def test_refusals_name_the_line_and_the_cause(text, message):
    with pytest.raises(admg.AdmgError, match=re.escape(message)):
        admg.parse(text)
