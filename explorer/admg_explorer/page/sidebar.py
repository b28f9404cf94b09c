"""The widgets beside the canvas: the lens's tabs and controls, the text, and the export options."""

from __future__ import annotations

from functools import partial

import panel as pn

from admg.limits import MAX_BYTES
from admg_explorer.exports import EXPORTS
from admg_explorer.lenses import LENSES
from admg_explorer.page.widgets import Send, button, choice, flip, heard, styled, switch
from admg_explorer.state.store import Store


def lens_tabs(store: Store, send: Send) -> pn.widgets.RadioButtonGroup:
    def chosen(lens: str) -> None:
        if lens != store.query.lens:
            send(do="act", action=lens)

    titles = {lens.title: name for name, lens in LENSES.items()}
    tabs = choice(titles, chosen, "lens-tabs", value=store.query.lens)
    store.param.watch(lambda _: tabs.param.update(value=store.query.lens), "query")
    return tabs


def lens_controls(store: Store, send: Send) -> pn.Row:
    labels = dict.fromkeys(label for lens in LENSES.values() for label in lens.controls)
    buttons = [
        button(label, partial(send, do="control", label=label), "control") for label in labels
    ]

    def follow(*_: object) -> None:
        for widget in buttons:
            widget.visible = widget.label in LENSES[store.query.lens].controls

    store.param.watch(follow, "query")
    follow()
    return pn.Row(*buttons, **styled("lens-controls"))


def view_switches(store: Store, send: Send) -> pn.Row:
    def turn(view: str, on: bool) -> None:
        if on != getattr(store.query, view):
            send(do="ask", changes={view: on})

    causes = switch("↔ as parents", partial(turn, "causes"))
    augmented = switch("Augmented", partial(turn, "augmented"))

    def follow(*_: object) -> None:
        flip(causes, store.query.causes)
        flip(augmented, store.query.augmented)
        augmented.visible = store.query.lens == "separation"

    store.param.watch(follow, "query")
    follow()
    return pn.Row(augmented, causes, **styled("switches"))


def graph_text(store: Store, send: Send) -> pn.widgets.TextAreaInput:
    area = pn.widgets.TextAreaInput(
        label="Graph as text",
        value=store.text,
        value_input=store.text,
        placeholder="a -> b\nb <-> c",
        rows=4,
        max_length=MAX_BYTES,
        resizable=False,
        sizing_mode="stretch_width",
        **styled("graph-text"),
    )
    store.param.watch(lambda _: area.param.update(value_input=store.text), "text")
    return heard(
        area,
        "value_input",
        lambda text: send(do="type_text", text=text) if text != store.text else None,
    )


def export_options(store: Store, send: Send) -> pn.Column:
    titles = {export.title: name for name, export in EXPORTS.items()}
    formats = choice(
        titles, lambda name: send(do="choose_export", name=name), "formats", orientation="vertical"
    )
    highlights = switch(
        "With highlights", lambda on: send(do="choose_export", highlights=on), on=True
    )
    store.param.watch(
        lambda _: highlights.param.update(disabled=not EXPORTS[store.export].is_figure), "export"
    )
    return pn.Column(highlights, formats, **styled("export-options"))
