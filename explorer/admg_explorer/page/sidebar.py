"""The widgets beside the canvas: the lens's tabs and controls, switches, and export options."""

from __future__ import annotations

from functools import partial

import panel as pn

from admg_explorer.lenses.table import ENTRIES, LENSES
from admg_explorer.page.controls import Controls
from admg_explorer.page.widgets import Send, button, choice, flip, styled, switch
from admg_explorer.session.exports.table import EXPORTS


def lens_tabs(controls: Controls, send: Send) -> pn.widgets.RadioButtonGroup:
    """No tab is chosen while the lens is one that only the menu has."""
    titles = {entry.lens.title: entry.name for entry in ENTRIES if entry.has_tab}

    def current() -> str | None:
        return controls.lens if controls.lens in titles.values() else None

    tabs = choice(titles, lambda lens: send(do="act", action=lens), "lens-tabs", value=current())
    controls.param.watch(lambda _: tabs.param.update(value=current()), "lens")
    return tabs


def lens_controls(controls: Controls, send: Send) -> pn.Row:
    labels = dict.fromkeys(label for lens in LENSES.values() for label in lens.controls)
    buttons = [
        button(label, partial(send, do="control", label=label), "control") for label in labels
    ]

    def follow(*_: object) -> None:
        for widget in buttons:
            widget.visible = widget.label in LENSES[controls.lens].controls

    controls.param.watch(follow, "lens")
    follow()
    return pn.Row(*buttons, **styled("lens-controls"))


def view_switches(controls: Controls, send: Send) -> pn.Row:
    def turn(view: str, on: bool) -> None:
        send(do="ask", changes={view: on})

    causes = switch("↔ as parents", partial(turn, "causes"))
    augmented = switch("Augmented", partial(turn, "augmented"))

    def follow(*_: object) -> None:
        flip(causes, controls.causes)
        flip(augmented, controls.augmented)
        augmented.visible = controls.lens == "separation"

    controls.param.watch(follow, ["lens", "causes", "augmented"])
    follow()
    return pn.Row(augmented, causes, **styled("switches"))


def export_options(controls: Controls, send: Send) -> pn.Column:
    titles = {export.title: name for name, export in EXPORTS.items()}
    formats = choice(
        titles, lambda name: send(do="choose_export", name=name), "formats", orientation="vertical"
    )
    highlights = switch(
        "With highlights", lambda on: send(do="choose_export", highlights=on), on=True
    )
    controls.param.watch(
        lambda _: highlights.param.update(disabled=not EXPORTS[controls.export].is_figure), "export"
    )
    return pn.Column(highlights, formats, **styled("export-options"))
