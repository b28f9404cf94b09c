"""The state that the widgets show: a copy from the store, made after each message."""

from __future__ import annotations

import param

from admg_explorer.lenses.separation.lens import AUGMENTED
from admg_explorer.session.options import CAUSES
from admg_explorer.session.store import Store
from admg_explorer.state.query import LENS


class Controls(param.Parameterized):
    lens = param.String()
    causes = param.Boolean()
    augmented = param.Boolean()
    can_undo = param.Boolean()
    can_redo = param.Boolean()
    presenting = param.Boolean()
    export = param.String()

    def follow(self, store: Store) -> None:
        self.param.update(
            lens=store.query[LENS],
            causes=store.query[CAUSES],
            augmented=store.query[AUGMENTED],
            can_undo=bool(store.undo.past),
            can_redo=bool(store.undo.future),
            presenting=store.presenting,
            export=store.export,
        )
