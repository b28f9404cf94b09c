"""The one component of our own: the canvas, and all that lights up with it."""

from __future__ import annotations

from collections.abc import Callable

import param
from panel.custom import JSComponent
from panel.viewable import Child

from admg.limits import MAX_BYTES
from admg_explorer.lenses.table import grouped
from admg_explorer.page.resources import import_map, stylesheet
from admg_explorer.server.internals import send_to_browser, skip_needless_work
from admg_explorer.session.actions import GROUPS
from admg_explorer.session.link import TOO_LARGE
from admg_explorer.session.scene.encoding import to_json
from admg_explorer.session.teaching.glossary import GLOSSARY
from admg_explorer.state.document import MAX_DATA_BYTES
from admg_explorer.state.edits import GRID

_ACTIONS = [
    {**vars(action), "run": None, "group": group}
    for group, actions in GROUPS.items()
    for action in actions
]
_LENSES = {
    group: [{**entry._asdict(), "lens": None, "title": entry.lens.title} for entry in entries]
    for group, entries in grouped().items()
}


class Stage(JSComponent):
    scene = param.String(doc="See `admg_explorer.session.scene`.")
    setup = param.String(
        to_json(
            {
                "actions": _ACTIONS,
                "lenses": _LENSES,
                "glossary": GLOSSARY,
                "maxBytes": MAX_BYTES,
                "maxDataBytes": MAX_DATA_BYTES,
                "grid": GRID,
                "tooLarge": TOO_LARGE,
            }
        )
    )
    standalone = param.Boolean(doc="Whether the page is ours, with its link and its keys.")
    tabs = Child()
    buttons = Child()
    switches = Child()
    workbench = Child()
    export_options = Child()

    _esm = 'export {render} from "admg/main.js"'
    _importmap = {"imports": import_map()}  # noqa: RUF012
    _stylesheets = [  # noqa: RUF012
        stylesheet("stage", "canvas", "drawing", "findings", "aside", "readout", "dialogs"),
        stylesheet("layout", "teaching"),
    ]

    def listen(self, receive: Callable[[object], None]) -> None:
        """A ping is answered at once: it asks whether we are there, not whether we are busy."""
        skip_needless_work(self)
        self.on_msg(lambda event: self.reply({}) if event.data == "ping" else receive(event.data))

    def reply(self, data: object) -> None:
        send_to_browser(self, to_json(data))
