"""The bar along the top."""

from __future__ import annotations

from functools import partial

import panel as pn

from admg_explorer.page.controls import Controls
from admg_explorer.page.widgets import button, styled
from admg_explorer.server.host import SessionHost
from admg_explorer.session.actions import ACTIONS, Action


def header(controls: Controls, host: SessionHost) -> pn.Row:
    def run(action: Action) -> None:
        if action.run:
            host.send(do="act", action=action.id)

    # The stage knows a button by its class, and does the actions that are the browser's.
    buttons = {
        action.id: button(action.label, partial(run, action), f"action-{action.id}", action.place)
        for place in ("start", "end")
        for action in ACTIONS.values()
        if action.place == place
    }

    def follow() -> None:
        buttons["undo"].disabled = not controls.can_undo
        buttons["redo"].disabled = not controls.can_redo
        buttons["present"].label = "Stop presenting" if controls.presenting else "Present"

    controls.param.watch(
        lambda *_: host.after_paint(follow), ["can_undo", "can_redo", "presenting"]
    )
    follow()
    return pn.Row(*buttons.values(), **styled("header"))
