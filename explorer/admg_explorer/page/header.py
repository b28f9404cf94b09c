"""The bar along the top."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial

import panel as pn

from admg_explorer.actions import ACTIONS, Action
from admg_explorer.page.widgets import Send, button, styled
from admg_explorer.state.store import Store


def header(store: Store, send: Send, afterwards: Callable[[Callable[[], None]], None]) -> pn.Row:
    def run(action: Action) -> None:
        if action.run:
            send(do="act", action=action.id)

    # The stage knows a button by its class, and does the actions that are the browser's.
    buttons = {
        action.id: button(action.label, partial(run, action), f"action-{action.id}", action.place)
        for place in ("start", "end")
        for action in ACTIONS.values()
        if action.place == place
    }

    def follow() -> None:
        buttons["undo"].disabled = not store.history.past
        buttons["redo"].disabled = not store.history.future
        buttons["present"].label = "Stop presenting" if store.presenting else "Present"

    store.param.watch(lambda *_: afterwards(follow), ["diagram", "presenting", "loads", "study"])
    follow()
    return pn.Row(*buttons.values(), **styled("header"))
