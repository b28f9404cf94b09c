"""What the page's terms mean. Numbers refer to Evans and Richardson (2014)."""

GLOSSARY = {
    "ancestor": "an(W) is W together with every vertex that has a directed path into W.",
    "ancestral": "A set is ancestral when it holds all its own ancestors.",
    "augmented graph": (
        "The undirected graph that joins two vertices when an edge, or a path of colliders, does."
        " Within the ancestors of a query, m-separation is a plain cut in it."
    ),
    "barren": (
        "A vertex is barren in a set when the set holds no other descendant of it. A set is "
        "barren when all its vertices are."
    ),
    "bic": (
        "AIC and BIC are −2 × the log-likelihood, plus 2 or log(cases) for each parameter. "
        "Lower is better, among fits to the same rows."
    ),
    "blocked": (
        "C blocks a path at a non-collider that is in C, or at a collider that is not in an(C). A"
        " path that is blocked nowhere is open (Definition 2.1)."
    ),
    "clique": (
        "A maximal set in which edges of the one kind join every pair: no vertex can be added."
    ),
    "collider": (
        "An inner vertex of a path at which both edges have an arrowhead, as in → v ← or ↔ v ←. "
        "Any other inner vertex is a non-collider."
    ),
    "constraints": (
        "How many fewer parameters this model has than the saturated one. They come from its "
        "independences, and in the nested model from its Verma constraints too. Hidden variables "
        "can also imply inequalities."
    ),
    "degrees of freedom": "The saturated model’s parameters, less this model’s.",
    "deviance": (
        "Twice the log-likelihood that the model loses against the saturated one. If the model is "
        "right and every cell has many cases, it follows χ² on the degrees of freedom."
    ),
    "p-value": (
        "How often a true model would fit this badly. It is corrected for cells with few cases, "
        "where the plain χ² figure, which papers print, rejects true models too often."
    ),
    "district": "A maximal set of vertices that are joined by paths of bidirected edges.",
    "equivalent": (
        "Two graphs are equivalent when they have the same m-separations, and so the same model. "
        "Their causal meanings may differ."
    ),
    "factorization": (
        "For each ancestral set A, p(x_A) is the product of p(head | tail) over the heads of the "
        "partition [A] (Theorem 4.12). In the nested model, a factor q is a kernel’s."
    ),
    "head": (
        "A barren set that lies in one district of the subgraph on its own ancestors (Definition "
        "4.2). Every single vertex is a head."
    ),
    "inclusion–exclusion": (
        "A cell’s probability from a CDF: lower each subset of the district’s vertices by one "
        "level, with alternating signs, while the parents stay as they are."
    ),
    "independence": (
        "A ⊥ B | C says that the variables in A are independent of those in B, given those in C."
    ),
    "inducing path": (
        "A path on which every inner vertex is a collider and an ancestor of A or B. Where there "
        "is one, no set separates A from B."
    ),
    "latent projection": (
        "The graph on the observed vertices that has the same m-separations among them. Its edges "
        "stand for paths through hidden vertices that have no collider."
    ),
    "log-likelihood": "The sum over cells of the count times the log of the fitted probability.",
    "theorem 5.1": (
        "A cell’s probability is a sum over the sets C that hold every vertex that is not at its "
        "last level, with alternating signs. Each term has one parameter for each head of [C]."
    ),
    "m-separation": (
        "C m-separates A from B when it blocks every path between them. Otherwise they are "
        "m-connected. Each m-separation is an independence of the model."
    ),
    "margin": "The distribution of the variables in W alone, with all the others summed out.",
    "markov blanket": (
        "mb(v, A), for v barren in an ancestral set A: the rest of v’s district in A, and that "
        "district’s parents (Definition 2.3)."
    ),
    "maximal ancestral graph": (
        "A graph that joins, by one edge, exactly the pairs that no set separates, and has no "
        "arrowhead at an ancestor of the edge’s other end."
    ),
    "mcdn": (
        "Mixed cumulative distribution network (Silva, Blundell and Teh 2011). Each district’s "
        "conditional CDF is a product of CDFs over its bidirected cliques."
    ),
    "minimal separator": "A set that m-separates A from B, no smaller part of which does.",
    "ordered local markov property": (
        "Put the vertices in a topological order. In each ancestral set that ends in v, v is "
        "independent of the rest given its Markov blanket."
    ),
    "parameters": (
        "One P(head = 0 | tail) for each head and each state of its tail, and more where a vertex"
        " has more than two levels (Theorem 6.5). This is the ordinary Markov model, not the "
        "nested one."
    ),
    "partition": (
        "[W] splits W into heads: take Φ(W), then do the same with what is left, ψ(W), until "
        "nothing is (section 3)."
    ),
    "phi": "Φ(W) picks the heads inside W that precede no other head inside W.",
    "precedes": (
        "H₁ ≺ H₂ when the heads differ and H₁ lies within the ancestors of H₂ (Definition 4.7), "
        "or for recursive heads within its intrinsic set."
    ),
    "residual": "Observed less fitted, over the root of fitted. Most should lie between −2 and 2.",
    "saturated": "The saturated model holds every joint distribution: it has no independences.",
    "selection": (
        "Cases enter the sample only at one value of a selected vertex, so it is always given. "
        "That makes its ancestors dependent, and joins them by undirected edges. The graph that "
        "results has no causal reading (Richardson and Spirtes 2002)."
    ),
    "submodel": "A model that has all the independences of another, and more.",
    "undirected part": (
        "The vertices that have an undirected edge. They have no arrowheads, and factorize over "
        "their cliques. The rest is an ADMG given them (section 7)."
    ),
    "valid": (
        "Any parameters give cells that sum to 1. They are valid when no cell is negative "
        "(Theorem 6.2). So each has an interval, which depends on the others of its district."
    ),
    "tail": (
        "The rest of a head’s district among its ancestors, and that district’s parents "
        "(Definition 4.4). Given its tail, a head is independent of its other ancestors."
    ),
    "ordinary model": "All the distributions that obey the graph’s m-separations.",
    "nested model": (
        "The distributions that obey the graph’s m-separations and its Verma constraints: every "
        "equality that hidden common causes imply (Richardson, Evans, Robins and Shpitser, 2023)."
    ),
    "fixing": (
        "A vertex can be fixed when no other member of its district descends from it. It loses "
        "its arrowheads, and the kernel is divided by its conditional given its Markov blanket."
    ),
    "kernel": (
        "What fixing leaves of p: a distribution of the random vertices for each value of the "
        "fixed ones. With hidden causes for the ↔ edges, it is p(random | do(fixed))."
    ),
    "closure": "⟨S⟩ is what remains when every vertex outside S is fixed that ever can be.",
    "intrinsic set": "A set that is one district, and is left when all other vertices are fixed.",
    "recursive head": (
        "The members of an intrinsic set that have no child in it. Its tail is the parents of "
        "that set. Recursive heads are ordered by the inclusion of their sets."
    ),
    "verma constraint": (
        "An independence that holds in a kernel, after fixing, and is none of those in p itself."
    ),
    "maximal arid graph": (
        "A graph with the same nested model, in which each vertex alone is intrinsic and each "
        "pair is joined once or can be parted by a constraint."
    ),
    "effect": "p(y | do(x)): the distribution of Y if X were set to x, with arrows read as causes.",
    "identified": (
        "An effect is identified when p determines it, whatever hidden causes the ↔ edges stand "
        "for."
    ),
    "adjustment set": (
        "Z is one when p(y | do(x)) is the sum over z of p(y | x, z) p(z). It blocks every biasing "
        "path, and holds no mediator and no descendant of one."
    ),
    "least variance": (
        "The adjustment set whose estimate varies least in large samples. It need not be minimal."
    ),
    "hedge": (
        "A district of the outcome’s ancestors without X, inside a larger set that holds an "
        "exposure and that fixing cannot shrink. There is one just when the effect is not "
        "identified."
    ),
    "instrument": (
        "A vertex that is connected to the exposure, and to the outcome only through the "
        "exposure’s effect, perhaps given a set."
    ),
    "bounds": (
        "The least and the most that the effect can be, in any distribution that obeys the "
        "instrument and has the data’s proportions (Balke and Pearl, 1997)."
    ),
}
