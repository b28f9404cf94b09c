"""The one table of actions, from which the toolbars, the keys and the help are all made."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass

from admg import Diagram, Edge
from admg.layout.placement import tidied
from admg_explorer.lenses.exercises.options import ASK
from admg_explorer.lenses.table import ENTRIES
from admg_explorer.session.link import Saved
from admg_explorer.session.opening import open_saved
from admg_explorer.session.store import Store
from admg_explorer.session.teaching.guide import tour_to
from admg_explorer.state import edits
from admg_explorer.state.query import HIDE


@dataclass(frozen=True)
class Selection:
    vertices: tuple[str, ...] = ()
    edges: tuple[Edge, ...] = ()


Run = Callable[[Store, Selection], None]


@dataclass(frozen=True)
class Action:
    """`place` is the bar that has its button. `run` is None where the browser does the work."""

    id: str
    label: str
    keys: tuple[str, ...]
    help: str
    place: str = ""
    run: Run | None = None


def _opens(dialog: str) -> Run:
    return lambda store, _: setattr(store, "dialog", dialog)


def _shows(lens: str) -> Run:
    return lambda store, _: store.ask(store.query.in_lens(lens))


def _tidy(store: Store, _: Selection) -> None:
    store.edit(tidied(store.diagram))
    store.viewport_resets += 1


def _present(store: Store, _: Selection) -> None:
    store.presenting = not store.presenting
    store.viewport_resets += 1


def _straighten(store: Store, selection: Selection) -> None:
    diagram = store.diagram
    for edge in selection.edges:
        diagram = edits.bend(diagram, edge, None)
    store.edit(diagram)


# fmt: off
GROUPS: dict[str, tuple[Action, ...]] = {
    "Tools": (
        Action("directed", "→ Directed", ("D",), "Drag to draw a → b. Shift draws ↔", "tools"),
        Action("bidirected", "↔ Bidirected", ("B",), "Drag to draw a ↔ b. Shift draws →", "tools"),
        Action("undirected", "— Undirected", ("Q",), "Drag to draw a — b, for summary graphs",
               "tools"),
        Action("move", "Move", ("V",), "Drag vertices, bend edges, or select several", "tools"),
        Action("erase", "Erase", ("E",), "Click a vertex or an edge to delete it", "tools"),
        Action("latent", "Hide", ("U",), "Click a vertex to make it hidden, or observed", "tools"),
        Action("selected", "Select on", ("O",),
               "Click a vertex that the sample was selected on, or observe it again", "tools"),
    ),
    "Graph": (
        Action("examples", "Examples", ("G",), "Open the gallery", "start", _opens("examples")),
        Action("clear", "New", ("Shift+N",), "Clear the canvas. Undo brings it back", "start",
               lambda s, _: open_saved(s, Saved(Diagram()))),
        Action("open", "Open", ("Ctrl+O",), "Open a file, or drop it on the page", "start"),
        Action("save", "Save", ("Ctrl+S",), "Save the drawing and the query", "start"),
        Action("export", "Export", ("X",), "Take away a figure, formula, table or script", "start",
               _opens("export")),
        Action("link", "Copy link", ("L",), "Copy a link that holds this view", "start"),
        Action("undo", "Undo", ("Ctrl+Z",), "Undo", "end", lambda s, _: s.undo_or_redo(back=True)),
        Action("redo", "Redo", ("Ctrl+Shift+Z", "Ctrl+Y"), "Redo", "end",
               lambda s, _: s.undo_or_redo(back=False)),
    ),
    "Selection": (
        Action("all", "Select all", ("Ctrl+A",), "Select every vertex"),
        Action("rename", "Rename", ("F2",), "Rename a vertex, or double-click it", "vertex"),
        Action("align", "Align", ("A",), "Align the selection, or all, to the grid", "vertices",
               lambda s, it: s.edit(edits.align(s.diagram, it.vertices))),
        Action("conceal", "Hide or observe", ("Shift+U",), "Make the vertices hidden, or observed",
               "vertices", lambda s, it: s.edit(edits.toggle(s.diagram, "hidden", it.vertices))),
        Action("condition", "Select on", ("Shift+O",), "Make the vertices selected, or observed",
               "vertices", lambda s, it: s.edit(edits.toggle(s.diagram, "selected", it.vertices))),
        Action("levels", "Levels", ("Shift+L",), "Set and name the levels of vertices", "vertices",
               _opens("levels")),
        Action("reverse", "Reverse", ("R",), "Reverse the selected →", "directed",
               lambda s, it: s.edit(edits.reverse(s.diagram, it.edges))),
        Action("kind", "Change kind", ("K",), "Swap the selected → and ↔", "edges",
               lambda s, it: s.edit(edits.swap_kind(s.diagram, it.edges))),
        Action("bend", "Bend", ("[", "]"), "Bend the selected edge, or drag it"),
        Action("straighten", "Unbend", ("0",), "Take a bend back", "bent", _straighten),
        Action("delete", "Delete", ("Delete", "Backspace"), "Delete the selection", "anything",
               lambda s, it: s.edit(edits.erase(s.diagram, it.vertices, it.edges))),
        Action("cancel", "Cancel", ("Escape",), "Cancel a drag, or deselect"),
    ),
    "View": (
        Action("out", "−", ("-",), "Zoom out, or Ctrl+scroll, or pinch", "view"),
        Action("in", "+", ("+", "="), "Zoom in", "view"),
        Action("whole", "Fit view", ("F",), "Fit the drawing to the canvas", "view"),
        Action("tidy", "Tidy", ("T",), "Lay the graph out afresh", "view", _tidy),
        *(Action(e.name, e.lens.title, (e.key,), f"The {e.lens.title} lens", run=_shows(e.name))
          for e in ENTRIES),
        Action("theme", "Theme", ("M",), "Switch between light and dark", "end"),
    ),
    "Teaching": (
        Action("tour", "Tour", ("W",), "Walk through the paper", "end", lambda s, _: tour_to(s, 1)),
        Action("exercise", "Practise", ("Y",), "Practise, or make an exercise of this view", "end",
               lambda s, _: s.ask(s.query.in_lens("exercise").changed({ASK: ""}).choosing({}))),
        Action("present", "Present", ("P",), "Start or stop presenting", "end", _present),
        Action("previous", "‹ Previous", ("<",), "Go to the example before this one", "talk"),
        Action("hide", "Hide results", ("H",), "Cover the results, or show them all", "talk",
               lambda s, _: s.ask(s.query.changed({HIDE: not s.query[HIDE]}))),
        Action("reveal", "Reveal next", ("Space",), "Reveal the next result", "talk"),
        Action("next", "Next ›", (">",), "Go to the next example", "talk"),
        Action("forward", "Forward", ("PageDown",),
               "For a clicker: reveal the next result, and then go to the next example"),
        Action("back", "Back", ("PageUp",),
               "For a clicker: cover the last result again, and then go to the example before"),
        Action("help", "Help", ("?",), "Show this help", "end", _opens("help")),
    ),
    "On the canvas, by keyboard": (
        Action("go", "Go", ("Arrows",), "Go to the next vertex that way", "canvas"),
        Action("pick", "Pick", ("Enter",), "Click the vertex, or finish the edge", "canvas"),
        Action("new", "New", ("N",), "Add a vertex, or end the edge in a new one", "canvas"),
        Action("connect", "Connect", ("C",), "Start an edge at the vertex", "canvas"),
        Action("select", "Select", ("S",), "Select the vertex, or deselect it", "canvas"),
        Action("edge", "Edge", ("J",), "Select the vertex’s edges in turn", "canvas"),
        Action("nudge", "Nudge", ("Shift+Arrows",), "Move the vertex or the selection", "canvas"),
        Action("pan", "Pan", ("Ctrl+Arrows",), "Pan, or scroll, or drag two fingers", "canvas"),
    ),
}
# fmt: on

ACTIONS = {action.id: action for group in GROUPS.values() for action in group}
