"""Files as the first release wrote them."""

import pytest

import admg

WRITTEN = {
    "dagitty": """\
dag {
L [latent]
a
"R&D"
c
a -> "R&D"
L -> a
a <-> "R&D"
}
""",
    "dot": """\
digraph {
  "L" [observed=no, style=dashed];
  "a";
  "R&D";
  "c";
  "a" -> "R&D";
  "L" -> "a";
  "a" -> "R&D" [dir=both, style=dashed];
}
""",
    "tetrad": """\
Graph Nodes:
(L);a;R&D;c

Graph Edges:
1. a --> R&D
2. L --> a
3. a <-> R&D
""",
    "graphml": """\
<?xml version="1.0" encoding="UTF-8"?>
<graphml xmlns="http://graphml.graphdrawing.org/xmlns">
 <key id="latent" for="node" attr.name="latent" attr.type="boolean" />
 <key id="levels" for="node" attr.name="levels" attr.type="int" />
 <key id="x" for="node" attr.name="x" attr.type="double" />
 <key id="y" for="node" attr.name="y" attr.type="double" />
 <key id="kind" for="edge" attr.name="kind" attr.type="string" />
 <graph edgedefault="directed">
  <node id="L">
   <data key="latent">true</data>
  </node>
  <node id="a" />
  <node id="R&amp;D" />
  <node id="c" />
  <edge source="a" target="R&amp;D">
   <data key="kind">directed</data>
  </edge>
  <edge source="L" target="a">
   <data key="kind">directed</data>
  </edge>
  <edge source="a" target="R&amp;D">
   <data key="kind">bidirected</data>
  </edge>
 </graph>
</graphml>
""",
    "edgelist": """\
"from","to","kind"
"a","R&D","directed"
"L","a","directed"
"a","R&D","bidirected"
"L","","latent"
"c","","vertex"
""",
    "graphcr": """\
MixedGraphs::graphCr("a -> R&D, a <-> R&D, c")
""",
    "matrix": """\
"","a","R&D","c"
"a",0,101,0
"R&D",100,0,0
"c",0,0,0
""",
}


@pytest.mark.parametrize("format", WRITTEN)
def test_an_older_export_is_the_same_graph(format):
    diagram = admg.parse_diagram(WRITTEN[format])
    assert diagram.observed == admg.Graph(["a", "R&D", "c"], [("a", "R&D")], [("a", "R&D")])
    assert diagram.hidden == (set() if format in ("graphcr", "matrix") else {"L"})
