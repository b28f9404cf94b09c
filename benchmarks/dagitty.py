"""dagitty's library, where `DAGITTY` names a checkout of it."""

from __future__ import annotations

import os
from pathlib import Path
from typing import Any

import admg
from tests import rig

_SCRIPT = """([text, pairs]) => {
    const graph = GraphParser.parseGuess(text);
    const list = () => pairs.map(([a, b]) => {
        graph.removeAllSources(); graph.removeAllTargets();
        graph.addSource(graph.getVertex(a)); graph.addTarget(graph.getVertex(b));
        return EXPRESSION;
    });
    const times = [];
    let found, spent = 0;
    while (times.length < 6 ? spent < 5000 : spent < 400) {
        const start = performance.now();
        found = list();
        times.push(performance.now() - start);
        spent += times.at(-1);
    }
    if (times.length > 1) times.shift();
    return [times.sort((s, t) => s - t)[(times.length - 1) >> 1], found];
}"""


def run(expression: str, graph: admg.Graph, pairs: list[tuple[str, str]]) -> Any:
    """The median ms to work out an expression in `graph` for all the pairs, and its values.

    The first run only warms up, unless it takes so long that it is the only one.
    """
    if not (folder := os.environ.get("DAGITTY")):
        return None
    with rig.chromium() as browser:
        page = browser.new_page(offline=True)
        page.goto((Path(folder).resolve() / "gui" / "dags.html").as_uri())
        script = _SCRIPT.replace("EXPRESSION", expression)
        return page.evaluate(script, [admg.dumps(graph), list(map(list, pairs))])
