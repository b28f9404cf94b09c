from weakref import WeakSet

import pytest

import admg
from admg_explorer import Explorer
from admg_explorer.server import quota
from admg_explorer.session.store import Store
from graphs import FIGURE_1A


def test_time_is_shared_among_those_who_are_active(monkeypatch):
    now, used = [0.0], iter([0, 0.4])
    monkeypatch.setattr(quota, "monotonic", lambda: now[0])
    monkeypatch.setattr(quota, "thread_time", lambda: next(used))
    monkeypatch.setattr(quota, "_everyone", WeakSet())
    greedy, *others = (quota.CpuQuota() for _ in range(10))
    with greedy.spending():
        pass
    # It had saved 0.3 s and used 0.4 s, and earns the rest back at a tenth of the clock's rate.
    assert greedy.wait() == pytest.approx(1) and not any(other.wait() for other in others)
    now[0] = 1.01
    assert not greedy.wait()


def test_setting_the_graph_draws_it_even_after_an_interruption(monkeypatch):
    def interrupt(*_):
        raise KeyboardInterrupt

    explorer = Explorer(admg.parse("a -> b"))
    with monkeypatch.context() as patch, pytest.raises(KeyboardInterrupt):
        patch.setattr(Store, "commit", interrupt)
        explorer.graph = admg.parse("c")
    explorer.graph = FIGURE_1A
    assert explorer.diagram.graph == FIGURE_1A
