import re
import subprocess
import sys

import pytest

import admg
from admg.formats.tabular.data_tables import data_header

pytestmark = pytest.mark.filterwarnings("ignore::admg.ReadingWarning")

MODEL = admg.Graph(["a", "b", "c"], [("a", "b"), ("b", "c")], [("a", "c")])
FORK = admg.Graph(directed=[("a", "b"), ("a", "c")])
YED = """<?xml version="1.0"?>
<graphml xmlns="http://graphml.graphdrawing.org/xmlns" xmlns:y="http://www.yworks.com/xml/graphml">
<graph edgedefault="directed">
<node id="n0"><data key="d"><y:ShapeNode><y:NodeLabel>a</y:NodeLabel></y:ShapeNode></data></node>
<node id="n1"><data key="d"><y:ShapeNode><y:NodeLabel>b</y:NodeLabel></y:ShapeNode></data></node>
<node id="n2"><data key="d"><y:ShapeNode><y:NodeLabel>c</y:NodeLabel></y:ShapeNode></data></node>
<edge source="n0" target="n1"/>
<edge source="n2" target="n1"><data key="e"><y:Arrows source="delta" target="none"/></data></edge>
<edge source="n0" target="n2"><data key="e"><y:Arrows source="delta" target="delta"/></data></edge>
</graph></graphml>"""
GML = """graph [ directed 1
node [ id 0 label "a" ] node [ id 1 label "b" ] node [ id 2 label "c" ]
edge [ source 0 target 1 ] edge [ source 1 target 2 ]
edge [ source 0 target 2 kind "bidirected" ]
]"""
TEXTS = {
    "dagitty": "dag {\na -> b -> c <-> a\n}",
    "older dagitty": "a E @0,0\nb 1 @1,0\nc O @2,0\n\na b c\nb c @1,1\nc a",
    "older matrix": "a E\nb 1\nc O\n\n0 1 1\n0 0 1\n1 0 0",
    "tetrad": "Graph Nodes:\na,b;c\n\nGraph Edges:\n1. a --> b dd nl\n\n2. b --> c\n3. a <-> c",
    "dot": 'digraph "G" {\n{edge [dir=both] a->c a->a}\na:n -> b\nc -> b [dir=back]\n"\\n";}',
    "numbered dot": "digraph {\n0 [label=a] 1 [label=b] 2 [label=c]\n0->1->2 0->2 [dir=both]}",
    "fusion": '<NODES>\na "A 1" 0,0\nb 10,-5\nc\n\n<EDGES>\na -> b\nb -> c\na -- c -0.7',
    "gml": GML,
    "yed": YED,
    "graphcr": 'g <- graphCr("a--->b->c",\n  "c<-->a", mode = "eList")',
    "edge list": "Source,Target,Type,weight\na,b,Directed,1\nb,c,Directed,2\na,c,Bidirected,3",
    "arrows between": "a,->,b\nc,<-,b\na,<->,c",
    "semicolons": "to;from;kind\nb;a;->\nc;b;->\nc;a;<->",
    "tabs": "a\tb\t->\nb\tc\t->\na\tc\t<->",
    "dagitty's edges": '"","v","w","e","x","y"\n"1","a","b","->",NA,NA\n"2","a","c","<->",NA,NA\n'
    '"3","b","c","->",1.5,2',
    "r dagitty": 'n <- 100\ng <- dagitty::dagitty("dag {\na -> b -> c <-> a\n}")\nplot(g)',
    "dagify": 'g <- dagify(\n  c ~ b, # why\n  b ~ a,\n  a ~~ c,\n  outcome = "c"\n) |> ggdag()',
    "lavaan": "b ~ p*a\nc ~ 1 +\n  b\na ~~ c + a\nq := 2*p",
    "r lavaan": "model <- '\n  b ~ a; c ~ b\n  a ~~ c\n'\nfit <- sem(model, data = d)",
    "grviz": "grViz(\"\ndigraph {\na [label = 'It']\na -> 'b' -> c\na -> c [dir = 'both']\n}\")",
    "mermaid": "flowchart LR\n  %% why\n  A[a] --> b -->|so| c\n  A <--> c",
    "tabs and more": "v\tw\te\tx\na\tb\t->\t1\nb\tc\t->\t2\na\tc\t<->\t3",
    "ggm": '"","a","b","c"\n"a",0,1,100\n"b",0,0,1\n"c",100,0,0',
    "causal-learn": "a,b,c\n0,-1,1\n1,0,-1\n1,1,0",
    "pcalg marks": "  a b c\na 0 2 2\nb 3 0 2\nc 2 3 0",
}
SAVED = {
    "clean": lambda text: text,
    "windows": lambda text: ("\ufeff" + text.replace("\n", "\r\n") + "\r\n").encode(),
    "blank lines": lambda text: "\n" + text.replace("\n", " \n\n"),
    "fenced": lambda text: f"```text\n{text}\n```",
    "title": lambda text: "Our study of smoking\n\n" + text,
}


@pytest.mark.parametrize("saved", SAVED)
@pytest.mark.parametrize("name", TEXTS)
def test_format_is_told_from_the_content(name, saved):
    diagram = admg.parse_diagram(SAVED[saved](TEXTS[name]))
    assert diagram.graph == MODEL
    assert (saved == "title") == any("Our study of smoking" in note for note in diagram.notes)


@pytest.mark.parametrize(
    ("text", "note"),
    [
        ("from,to\na,b\nfrom,to\na,c", "header is repeated"),
        ("a,b\na,c", "No header was recognized"),
        ("from,to,lag\na,b,1\na,c,1", 'left out: "lag"'),
        ("from,to\na,b\na,c\na,b", "read once: a -> b"),
        ("a,b,c\n0,1,1\n0,0,0\n0,0,0", "from row to column"),
        ("a;b;c\n0,0;1,0;TRUE\n0;0;0\n0;0;0", "from row to column"),
        (",a,b,c\nc,,,\nb,,,\na,,1,1", "Empty cells"),
        ("# format: pcalg\na,b,c\n0,0,0\n1,0,0\n1,0,0", "from column to row"),
        ("# format: row-to-column\na,b,c\n0,0.5,-2\n0,0,0\n0,0,0", "weights"),
        ("digraph { a -> {b c}; a -> a [dir=both] }", "variances"),
        ("digraph { a [label=<<a href='http://x'>}</a>>] a -> b, c }", 'left out: "label"'),
        ("digraph { a -> {b c}; b -> c [style=invis] }", "Invisible"),
    ],
)
def test_choices_are_noted(text, note):
    diagram = admg.parse_diagram(text)
    assert diagram.graph == FORK
    assert note in " ".join(diagram.notes)


@pytest.mark.parametrize("word", ["Age", "age", "Model", "M1", "graph", "flowchart", "net"])
@pytest.mark.parametrize("gap", ["\n", "\n\n"])
def test_a_word_alone_on_its_line_is_a_vertex(word, gap):
    diagram = admg.parse_diagram(f"{word}{gap}x -> y")
    assert diagram.graph == admg.Graph([word, "x", "y"], [("x", "y")])
    assert diagram.notes == ()


@pytest.mark.parametrize(("one", "other"), [("risk", "Risk"), ("\xe9", "e\u0301"), ("b", "ｂ")])
def test_names_that_look_alike_are_noted(one, other):
    diagram = admg.parse_diagram(f"from,to\nX,{one}\nx,{other}")
    assert diagram.graph.vertices == ("X", one, "x", other)
    assert diagram.notes[0].endswith(f'different vertices: "{one}", "{other}".')


@pytest.mark.parametrize("encoding", ["utf-16", "cp1252"])
@pytest.mark.parametrize("name", TEXTS)
def test_files_as_windows_saves_them(name, encoding, tmp_path):
    path = tmp_path / "graph"
    path.write_bytes(re.sub(r"\bb\b", "Größe", TEXTS[name]).replace("\n", "\r\n").encode(encoding))
    expected = admg.Graph(["a", "Größe", "c"], [("a", "Größe"), ("Größe", "c")], [("a", "c")])
    assert admg.read_diagram(path).graph == expected


@pytest.mark.parametrize("content", ["a -> b".encode("utf-16-le"), "a\0", "a -> \ud800", b"\x81"])
def test_what_is_no_text_is_refused(content):
    with pytest.raises(admg.AdmgError, match="not text"):
        admg.parse(content)


def test_format_settles_a_matrix_with_two_readings(tmp_path):
    path = tmp_path / "graph.csv"
    path.write_text("a,b\n0,2\n2,0")
    with pytest.raises(admg.AdmgError, match='"# format: pcalg" or "# format: causal-learn"'):
        admg.read(path)
    assert admg.read(path, format="pcalg") == admg.parse("a <-> b")
    with pytest.raises(admg.AdmgError, match="PAG"):
        admg.read(path, format="causal-learn")


@pytest.mark.parametrize(
    "text",
    [
        "L U\na 1\nb 1\n\nL a b",
        "Graph Nodes:\n(L);a;b\nGraph Edges:\n1. L --> a\n2. L --> b",
        "digraph { {node [observed=no]; L} L -> {a b}; a [latent=false] }",
        '<NODES>\nL "u" Latent [x] +1,2\na basic\nb\n<EDGES>\nL -> a [y] +0.5\nL -> b',
        "from,to,kind\nL,a,\nL,b,\nL,,latent",
    ],
)
def test_hidden_vertices(text):
    assert admg.parse_diagram(text).hidden == {"L"}
    assert admg.parse(text) == admg.parse("a <-> b")


def test_the_names_of_tetrad_end_only_at_a_semicolon_or_a_comma():
    text = "Graph Nodes:\nblood pressure:1; age,blood;(heart size)\n\nGraph Edges:\n"
    diagram = admg.parse_diagram(
        text + "1. age --> blood pressure:1\n2. heart size --> blood pressure:1 dd nl"
    )
    assert diagram.graph.vertices == ("blood pressure:1", "age", "blood", "heart size")
    assert set(diagram.graph.directed) == {(v, "blood pressure:1") for v in ("age", "heart size")}
    assert diagram.notes == ('Remarks after edges were left out: "dd nl".',)
    spaced = admg.parse_diagram("Graph Nodes:\na b c\nGraph Edges:\n1. a --> b\n2. a --> c")
    assert spaced.graph == FORK and "spaces were taken" in spaced.notes[0]


def gml(*edges, directed=1):
    nodes = """node [ id 0 label "a" gid 3 ] node [ id 1 LabelGraphics [ text "b" ] gid 3 ]
    node [ id 2 label "c" ] node [ id 3 label "Box" isGroup 1 ]"""
    links = (f"edge [ source {a} target {b} graphics [ {keys} ] ]" for a, b, keys in edges)
    return f"graph [ directed {directed}\n{nodes}\n{' '.join(links)} ]"


@pytest.mark.parametrize(
    ("edges", "expected"),
    [
        ([(0, 1, 'arrow "both"'), (1, 2, 'fill "#000000"')], "a <-> b -> c"),
        ([(0, 1, 'arrow "first"'), (1, 2, 'arrow "last"')], "a <- b -> c"),
        ([(0, 1, 'arrow "none"')], "a -- b; c"),
        ([(0, 1, 'arrow "last" sourceArrow "delta"')], "a <-> b; c"),
        ([(0, 1, 'fill "#000000"'), (1, 2, 'targetArrow "standard"')], "a -- b -> c"),
    ],
)
def test_the_arrowheads_and_groups_of_gml(edges, expected):
    assert admg.parse_diagram(gml(*edges)).graph == admg.parse(expected)


def test_gml_that_has_no_one_reading_is_refused():
    with pytest.raises(admg.AdmgError, match="line 4: this edge ends at a group"):
        admg.parse(gml((2, 3, "")))
    with pytest.raises(admg.AdmgError, match='Add "directed 1"'):
        admg.parse(gml((1, 0, 'arrow "last"'), directed=0))


def test_the_rows_of_an_edge_list_are_not_reversed():
    assert admg.parse("a,b\na,c").directed == (("a", "b"), ("a", "c"))


def test_v_w_and_e_may_also_be_vertices():
    assert admg.parse_diagram("v,w,e\n0,1,0\n0,0,1\n0,0,0").graph == admg.parse("v -> w -> e")
    assert admg.parse_diagram("v,w\nw,e").graph == admg.parse("v -> w -> e")
    assert admg.parse("v,w,e\nb,a,->") == admg.parse("b -> a")


def test_particular_readings():
    assert admg.parse("A 1\nU 1\n1 1\nx%20y E\n\nA U\nU 1 x%20y") == admg.parse(
        'A -> U -> {1 "x y"}'
    )
    assert admg.parse('graphCr("1 -> 3")') == admg.parse("1 -> 3; 2")
    assert admg.parse("1,2\n2,3") == admg.parse("1 -> 2 -> 3")
    assert admg.parse("a,b\n0,4\n5,0") == admg.parse("a -> b <-> a")
    assert admg.parse("<NODES>\na\nb\n<EDGES>\na - b") == admg.Graph(undirected=[("a", "b")])
    assert admg.parse("graph { a -- b }") == admg.Graph(undirected=[("a", "b")])
    assert admg.parse_diagram('digraph { a [pos="1,2!"] }').positions == {"a": 1 - 2j}
    assert admg.parse("from,to\nx[1],a~b").directed == (("x[1]", "a~b"),)
    assert admg.parse("Age\nSex -> Pay") == admg.parse("Sex -> Pay; Age")
    assert admg.parse(" \n") == admg.Graph()


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("Graph Nodes:\na;b\n\nGraph Edges:\n1. a o-> b", 'line 5: "a o-> b" has a circle'),
        ("Graph Nodes:\na;b\n\nGraph Edges:\n1. a --- b", "CPDAG"),
        ("Graph Nodes:\na;b\nGraph Edges:\n1. a --> c", 'line 4: "c" is not among'),
        ("digraph {\na -> b [arrowhead=odot] }", 'line 2: "odot" is a circle'),
        ("digraph { a -> b [dir=both, arrowhead=none, arrowtail=none] }", "CPDAG"),
        ("digraph {\nx -> IL-6 }", 'line 2: "-" is not an arrow'),
        ("strict digraph { a -> b; a -> b [dir=both] }", '"strict" merges'),
        ("digraph {\na -> b\nb -> a }", 'line 3: "b -> a" closes the cycle'),
        ("from,to\na,b\n\nb,a", 'line 4: "b -> a" closes the cycle'),
        ("from,to,kind\na,b,o-o", "PAG"),
        ("from,to\na,b\nTotal of rows,", "line 3"),
        (GML.replace("source 1 target 2", "source 1 target 0"), 'line 3: "b -> a" closes'),
        (GML.replace("id 1", "id ?"), "line 2: this is not valid GML"),
        (YED.replace('"n0" target="n1"', '"n0" target="n0"'), 'line 7: "a -> a" is a loop'),
        (YED.replace(">b<", ">a<"), 'line 5: two vertices are called "a"'),
        (
            '<?xml version="1.0"?>\n<!DOCTYPE g [<!ENTITY a "b">]><graphml/>',
            "line 2: GraphML needs",
        ),
        ("from,to,kind\na,b,positive", '"positive" is not a kind of edge'),
        ("Driver,Result\na,b\nb,c", "may be a header or an edge"),
        ("a,b,c\n0,1,0\n0,0,n/a\n0,0,0", 'line 3: the entry "n/a"'),
        ("a,b\n0,1\n1,0", "symmetric"),
        ("a,b,c\n0,1,1\n1,0,0\n0,0,0", "CPDAG"),
        ("a,b\n0,0.5\n0,0", '"# format: row-to-column" or "# format: column-to-row"'),
        ("a,b\n0,100\n0,0", "no edge in ggm's coding"),
        ("sex,smokes,count\nf,no,3\nm,no,4", "neither an edge list nor a square matrix"),
        ("Dear Sam,\nthanks, and see you soon!\nBest, Kim", "line 2"),
        ("# format: json\na", 'line 1: There is no format "json"'),
        ("My model\na -> b", "line 1"),
        ("Model:\na -> b", '"# " before a title'),
        ("a\tb\t->\tchecked\nb\tc\t->\tchecked", "neither an edge list"),
        ("my graph;\na -> b", "neither an edge nor one name"),
        ("diagraph {\nrain -> mud;\n}", 'line 1: "diagraph" is no kind of graph'),
        ("\nstrict diagraph G\n{ rain -> mud }", "line 2"),
        ('admg "G" { rain -> mud }', "is no kind of graph"),
        ("network unknown {\n}\nvariable a {\n type discrete [ 2 ] { y, n };\n}", "a BIF file"),
        (
            '// By hand\nnetwork "N" { property x ; }',
            "line 2: this format is not read: it is a BIF",
        ),
        ('belief network "unknown"\nnode a {\n type : discrete [ 2 ] = { "y", "n" };\n}', ".dsc"),
        ("net\n{\n}\nnode a\n{\n}", "Hugin"),
        ('{"nodes": [{"name": "a"}], "edgesSet": []}', "Tetrad's JSON"),
        ('{"nodes": [], "links": []}', "it is JSON"),
        ('"","v","w","e"\n"1","a","b","@->"', "PAG"),
        ("Graph Nodes:\nage;mass\nGraph Edges:\n1. age --> body mass", '"body mass" is not among'),
        ("```\na -> b\n```\nb -> c", "line 4: this edge is outside"),
        ("Effect of a -> b\na -> c", "words that are on no edge"),
    ],
    ids=lambda value: value[:25],
)
def test_refusals_name_the_line_and_the_cause(text, message):
    with pytest.raises(admg.AdmgError, match=re.escape(message)):
        admg.parse(text)


@pytest.mark.parametrize(
    "text",
    [
        'a; b; c -> {d, e}\n"x, y" [pos="1,2", exposure]\nf\t->\tg',
        "a; b\nc; d -> a",
        "1\n2\n\n1 -> 2; 3 <-> 1",
        'a [pos="0,1"]\nb [pos="1,0"]\ngraph [title="x"]\nfrom -> to',
        "x\t->\ty\nz\t<->\ty",
    ],
)
def test_half_typed_text_is_never_another_format(text):
    def outcome(prefix, **options):
        try:
            return admg.parse_diagram(prefix, **options)
        except admg.AdmgError as error:
            return str(error)

    for end in range(len(text) + 1):
        assert outcome(text[:end]) == outcome(text[:end], format="dagitty")


def test_small_formats_load_no_heavy_library():
    texts = ["a -> b", *(text for name, text in TEXTS.items() if name != "gml")]
    script = (
        f"import admg, sys; [admg.dumps(admg.parse(text)) for text in {texts!r}];"
        "print({'numpy', 'pandas', 'networkx'} & set(sys.modules))"
    )
    assert subprocess.check_output([sys.executable, "-c", script], text=True).strip() == "set()"


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16"])
@pytest.mark.parametrize("names", [["Größe", "Ärger"], ["性別", "喫煙"]])
def test_the_header_of_a_long_table_is_read_wherever_its_characters_fall(names, encoding):
    for shift in range(8):
        text = " " * shift + ",".join(names) + "\n" + "ää,öö\nüü,ßß\n" * 9000
        assert data_header(text.encode(encoding)) == names
