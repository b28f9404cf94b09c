"""The widgets beside the canvas: the lens's tabs and controls, the text, and the export options."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial

import panel as pn

from admg.limits import MAX_BYTES
from admg_explorer.exports import EXPORTS
from admg_explorer.lenses import LENSES, Control
from admg_explorer.page.widgets import button, choice, flip, heard, styled, switch
from admg_explorer.state.store import Store


def lens_tabs(store: Store) -> pn.widgets.RadioButtonGroup:
    titles = {lens.title: name for name, lens in LENSES.items()}
    tabs = choice(titles, store.look_through, "lens-tabs", value=store.query.lens)
    store.param.watch(lambda _: tabs.param.update(value=store.query.lens), "query")
    return tabs


def lens_controls(store: Store) -> pn.Row:
    def run(control: Control) -> None:
        with store.acting():
            store.query = control(store.diagram.graph, store.query)

    ordered = dict.fromkeys(item for lens in LENSES.values() for item in lens.controls.items())
    buttons = {item: button(item[0], partial(run, item[1]), "control") for item in ordered}

    def follow(*_: object) -> None:
        for item, widget in buttons.items():
            widget.visible = item in LENSES[store.query.lens].controls.items()

    store.param.watch(follow, "query")
    follow()
    return pn.Row(*buttons.values(), **styled("lens-controls"))


def view_switches(store: Store) -> pn.Row:
    def turn(view: str, on: bool) -> None:
        store.query = store.query.changed(**{view: on})

    causes = switch("Hidden causes", partial(turn, "causes"))
    augmented = switch("Augmented", partial(turn, "augmented"))

    def follow(*_: object) -> None:
        flip(causes, store.query.causes)
        flip(augmented, store.query.augmented)
        augmented.visible = store.query.lens == "separation"

    store.param.watch(follow, "query")
    follow()
    return pn.Row(augmented, causes, **styled("switches"))


def graph_text(store: Store, on_typing: Callable[[str], None]) -> pn.widgets.TextAreaInput:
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
    return heard(area, "value_input", lambda text: on_typing(text) if text != store.text else None)


def export_options(store: Store) -> pn.Column:
    titles = {export.title: name for name, export in EXPORTS.items()}
    formats = choice(titles, partial(setattr, store, "export"), "formats", orientation="vertical")
    highlights = switch("With highlights", partial(setattr, store, "export_highlights"))
    flip(highlights, store.export_highlights)
    store.param.watch(
        lambda _: highlights.param.update(disabled=not EXPORTS[store.export].is_figure), "export"
    )
    return pn.Column(highlights, formats, **styled("export-options"))
