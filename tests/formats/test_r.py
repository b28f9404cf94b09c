import re

import pytest

import admg

FORK = 'g <- dagitty("dag { u -> a; u -> b }")\n'


def graph_of(text, **options):
    return admg.parse_diagram(text, **options).observed


@pytest.mark.parametrize(
    ("script", "expected"),
    [
        ('n <- 100\ng <- dagitty("dag { rain -> mud }")', "rain -> mud"),
        ("g = dagitty(x = 'rain -> mud')\nd$g <- rnorm(n)\nfit <- lm(mud ~ rain)", "rain -> mud"),
        ('g <- dagitty("dag { \\"wet road\\" -> b }")', '"wet road" -> b'),
        ('s <- "\ndag {\nu -> a; u -> b\n}"\ng <- dagitty(s)\nlatents(g) <- "u"', "a <-> b"),
        ('g <- "dag { a -> b }"', "a -> b"),
        ('g <- "dag { a -> b }" %>% dagitty()', "a -> b"),
        ('dagitty(r"(dag { "a (cm) " -> "b\\c" })")', '"a (cm) " -> "b\\c"'),
        ('g <- as.dagitty("u -> {a b}")\nlatents(g) <- "u"', "a <-> b"),
        ('g <- as.dagitty(model2network("[u][a|u][b|u]"))\nlatents(g) <- "u"', "a <-> b"),
        ('# old <- dagitty("b -> a")\ndagitty("a -> b") -> g', "a -> b"),
        (FORK + 'latents(g) <- "u"', "a <-> b"),
        (FORK + 'hide <- c("u")\ndagitty::latents( g ) = hide', "a <-> b"),
        (FORK + 'latents(g) <- "a"; latents(g) <- list("u")', "a <-> b"),
        ('g <- dagitty("u [latent] u -> a")\nlatents(g) <- NULL', "u -> a"),
        (FORK + "coordinates(g) <- list(x = c(u = 1))\ng <- graphLayout(g)", "a <- u -> b"),
        ("dagify(y ~ x + z, x ~ z)", "z -> x -> y <- z"),
        ("dagify(y ~ ~x + z, a ~~ y,)", "y <-> {x z a}"),
        ("dagify(`wet road` ~ curved(rain, 0.5) +\n  hose)", '{rain hose} -> "wet road"'),
        ('dagify(a ~ u, b ~ u + v, latent = c("u", "v"))', "a <-> b"),
        ("It's this:\n```{r}\ndagify(y ~ x)\n```\nSo x -> y.\n```sh\nls\n```", "x -> y"),
        ("[A][B|A][C|A:B]", "A -> B -> C <- A"),
        ('[1] "[C|A:wet road][A][wet road]"', '{A "wet road"} -> C'),
        ("  model:\n   [A][D]\n   [B|A]\n  nodes: 3", "A -> B; D"),
        ('dag = model2network("[A][B|A]")', "A -> B"),
        ('dag <- model2network(paste0("[A][B|A]",\n  "[C|B]"))', "A -> B -> C"),
        ('model2network(paste("[A][B", "|A]", sep = ""))', "A -> B"),
        ("DiagrammeR::grViz(\"digraph { X [label = 'Dose'] X -> Y }\")", "X -> Y"),
        ("digraph { X [label = 'Dose; }'] X -> 'Y z' }", 'X -> "Y z"'),
        ("grViz(\"digraph { 1 [label='@@1'] 2 [label='@@2'] 1 -> 2 }\n[1]: 'A'\")", "1 -> 2"),
        ('mermaid("\ngraph LR\nA --> B\n")', "A -> B"),
        ('DiagrammeR("graph LR; A --> B")', "A -> B"),
        ('n <- 3\ng <- graphCr("a -> b", "b <-> c")', "a -> b <-> c"),
    ],
)
def test_scripts(script, expected):
    assert graph_of(script) == admg.parse(expected)


def test_a_chosen_format_is_found_inside_a_script():
    assert graph_of(FORK + 'latents(g) <- "u"', format="dagitty") == admg.parse("a <-> b")


def test_exposures_and_outcomes_replace_those_of_the_text():
    script = 'g <- dagitty("a [e] a -> b -> c")\nexposures(g) <- "b"\noutcomes(g) <- c("c")'
    marks = {"b": {"exposure": None}, "c": {"outcome": None}}
    assert admg.parse_diagram(script).attributes == marks


def test_a_whole_call_of_dagify():
    diagram = admg.parse_diagram("""library(ggdag)
    set.seed(1) # it's (the) seed
    wet <- dagify(
      mud ~ rain + hose,  # two causes
      hose ~ rain,
      exposure = "hose", outcome = "mud",
      labels = c("mud" = "Mud,\\n(deep) ~ #1", rain = 'Rain'),
      coords = list(x = c(rain = 0, mud = -1), y = c(rain = 1, mud = 1))
    ) %>%
      tidy_dagitty()
    ggdag(wet) + theme_dag()""")
    assert diagram.graph == admg.parse("rain -> hose -> mud <- rain")
    assert diagram.attributes == {"hose": {"exposure": None}, "mud": {"outcome": None}}
    assert "labels, coords" in diagram.notes[0] and "tidy_dagitty" in diagram.notes[1]


@pytest.mark.parametrize(
    ("model", "expected"),
    [
        ("c~b\nb~a", "a -> b -> c"),
        ("a ~~ b + c; a ~~ a", "a <-> {b c}"),
        ("f =~ a + 1*b + NA*c", "a <-> b <-> c <-> a"),
        ("f = ~ a + b\nf ~ x", "x -> {a <-> b}"),
        ("f <~ a + b\ny ~ f", "{a b} -> y"),
        ("y1 + y2 ~ b*x + -0.5*z", "{x z} -> {y1 y2}"),
        ("y ~ 0*x + 0.0*z + start(0)*v + 0?w + c(0, NA)*u + c(0, 0)*t", "{v w u} -> y; x; z; t"),
        ("y ~ b*x + 0*x\na ~~ b\nb ~~ 0*a", "x; y; a; b"),
        ('y ~ equal("a~b")*x + label("c")*z', "{x z} -> y"),
        ("y ~ 1\nx ~ 0*1\nz ~ 0\nu | t1 + t2\nv ~*~ v", "y; x; z; u; v"),
        ("y ~ a*x\nab := a^2 * (1 + a)\na > 0", "x -> y"),
        ("#y ~ q\n! it's z ~ q\ny ~ x # + w\n  + z +\n\n  v", "{x z v} -> y"),
        ("y ~ x:z", "{x z} -> y"),
        ("' y ~ x '", "x -> y"),
        ('model = "y ~ x"', "x -> y"),
        ("m <- '\n# Paths\ny ~ x\n'\nf <- sem(m, d)\nf <- cfa(model = m)\nsummary(f)", "x -> y"),
        ("fit <- lavaan::sem('y ~ x', data = d)", "x -> y"),
    ],
)
def test_lavaan(model, expected):
    assert graph_of(model) == admg.parse(expected)


@pytest.mark.parametrize(
    ("text", "note"),
    [
        ("y ~ x + z", "may add more for: x, z."),
        ("f =~ a + b\ng =~ c + d", "may add more for: f, g."),
        ("y ~ x\nz ~ x", "may add more for: y, z."),
        ("one <- 'y ~ x'\ntwo <- 'x ~ y'\nsem(one)", "not run: \"two <- 'x ~ y'\"."),
        ("y ~ 0*x", "fixed at 0 were left out: x -> y."),
        ("x10 ~~ 0*x9", "fixed at 0 were left out: x9 <-> x10."),
        ("y ~ a*x\na == 0", 'left out: "a == 0".'),
        (FORK + "h <- backDoorGraph(g)", 'another graph, and were left out: "backDoorGraph(…)".'),
    ],
)
def test_what_may_change_the_model_is_noted(text, note):
    assert admg.parse_diagram(text).notes[0].endswith(note)


def test_a_lavaan_model_that_leaves_nothing_to_the_defaults_has_no_note():
    assert admg.parse_diagram("y ~ x + z\nx ~~ z").notes == ()


@pytest.mark.parametrize("text", ['b <- "a"', 'title="y ~ x"\na -> b', '"dagitty(" -> "y ~ x"'])
def test_plain_text_is_not_taken_for_a_script(text):
    assert len(graph_of(text).directed) == 1 and not admg.parse_diagram(text).notes


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (FORK + 'latents(g) <- "z"', 'line 2: "z" is not among'),
        (FORK + "latents(g) <- names(d)", 'line 2: "names(…)" cannot be known'),
        (FORK + 'h <- "u"\nh <- "a"\nlatents(g) <- h', 'line 4: "h" cannot be known'),
        (FORK + 'if (hide) latents(g) <- "u"', "line 2: the assignment"),
        (FORK + 'for (v in vs) {\nlatents(g) <- "u" }', "may change the graph"),
        (FORK + 'h <- g\nlatents(h) <- "u"', "line 3: the assignment"),
        (FORK + 'g <- setVariableStatus(g, "latent", "u")', 'line 2: the assignment to "g"'),
        (FORK + "g %<>% mine()", "may change the graph"),
        ("[A][B|A][C:A]", "is not like"),
        (FORK + "a -> b", "line 2: this edge is outside"),
        (FORK + "h <- dagify(y ~ x)", "line 2: a second graph"),
        ('g <- model2network("[A][B]")\ng = set.arc(g, "A", "B")', "line 2: the assignment"),
        ("dagify(y ~ x) |>\n dag_saturate()", 'line 2: "dag_saturate(…)" may change'),
        ('\ng <- dagitty("dag {\na -> b\nb -> a }")', 'line 4: "b -> a" closes the cycle'),
        ('dagitty(paste("a ->", b))', '"b" cannot be known'),
        ('dag { u -> a }\nlatents(g) <- "u"', "no graph is written out"),
        ("dagify(y ~ x,\nz ~ x * y)", 'line 2: "x * y" is not a name'),
        ("dagify(y ~ x + ~z)", "is not a formula"),
        ("dagify(y ~ 1)", '"1" is not a name'),
        ("dagify(y ~ x, latents = 'x')", 'no argument "latents"'),
        ("\ndagify(y ~ x", 'line 2: "dagify(" is never closed'),
        ("dagify(y ~ x,\nlatent = 'x)", "line 2: a string is never closed"),
        ("m <- 'y ~ x'\nm <- paste(m, 'z ~ y')", "may change the graph"),
        ("m <- 'y ~ x'\nm <- paste(m, 'z ~ y')\nsem(m)", '"m" cannot be known'),
        ("one <- 'y ~ x'\ntwo <- 'x ~ y'", "line 2: a second graph"),
        ("level: 1\ny ~ x\nlevel: 2\ny ~ z", 'line 1: "level : 1" starts one of several'),
        ("y ~ x\nz", 'line 2: "z" is not one formula'),
        ("y ~ x\nx ~ y", 'line 2: "y -> x" closes the cycle'),
        ("y ~ x +", "is not a name"),
        ("y ~ a b*x", "is not a name with a modifier"),
        ("fit <- lm(y ~ x)", "is not one formula"),
        ("It took ~ 5 days", "is not a name"),
        ("[A][B|C]", '"C" is not among'),
        ("[A][A]", 'two vertices are called "A"'),
        ("[A][B|A]\n[C|A", "line 2"),
    ],
    ids=lambda value: value[-25:],
)
def test_refusals_name_the_line_and_the_cause(text, message):
    with pytest.raises(admg.AdmgError, match=re.escape(message)):
        admg.parse(text)
