"""The part of the scene that says what a speaker's buttons and clicker do."""

from __future__ import annotations

from admg_explorer.lenses.exercises.options import STAGE
from admg_explorer.report.blocks import ask
from admg_explorer.session.options import COUNT, FACTOR, RESULT, REVEALED
from admg_explorer.session.scene.encoding import Data
from admg_explorer.session.store import Store
from admg_explorer.session.teaching.covering import Cover
from admg_explorer.session.teaching.guide import neighbour
from admg_explorer.state.query import HIDE


def talk_part(store: Store, cover: Cover | None) -> Data:
    """The message that each of their actions sends, or None."""
    query = store.query
    if not (store.presenting or query[HIDE]):
        return {"hiding": False, "messages": {}}
    previous, following = neighbour(query, -1), neighbour(query, 1)
    part = cover.pending[0] if cover and cover.pending else ""
    reveal = cover.reveal(part) if cover and part else None
    if cover and cover.until_answered:
        part, reveal = RESULT, {"do": "check", "giving_up": True}
    # A clicker goes on once the lens has answered, without the factorization and the count.
    forward = following if following and part in ("", FACTOR, COUNT) else reveal
    back = ask({REVEALED: query[REVEALED][:-1]}) if query[REVEALED] else previous
    if query[STAGE]:
        back = ask({STAGE: ""})
    return {
        "hiding": query[HIDE],
        "messages": {
            "previous": previous,
            "next": following,
            "reveal": reveal,
            "forward": forward,
            "back": back,
        },
    }
