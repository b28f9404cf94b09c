"""What the widgets show of the store. Unlike the store, it never changes in mid-turn."""

from __future__ import annotations

import param

from admg_explorer.state.store import Store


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
            lens=store.query.lens,
            causes=store.query.causes,
            augmented=store.query.augmented,
            can_undo=bool(store.history.past),
            can_redo=bool(store.history.future),
            presenting=store.presenting,
            export=store.export,
        )
