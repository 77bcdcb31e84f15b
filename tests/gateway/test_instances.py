"""Every object of a class is found, and the slow search is made only when it must be."""

import gc
import itertools
import sys
import threading
import weakref
from concurrent.futures import ThreadPoolExecutor

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from rental_demo.gateway.instances import Instances


def new_classes():
    base = type("Thing", (), {})
    return [base, type("SpecialThing", (base,), {})]


@settings(max_examples=15)
@given(st.lists(st.lists(st.sampled_from(["make", "drop", "hold", "let go", "age"])), max_size=5))
def test_whatever_happens_between_two_looks(rounds):
    kinds, instances, alive, names = new_classes(), Instances(), [], []
    steps = {
        "make": lambda: alive.append(kinds[0]()),
        "drop": lambda: alive and alive.pop(0),
        "hold": lambda: names.append(kinds[0]),
        "let go": lambda: names and names.pop(),
        "age": lambda: gc.collect(1),
    }
    for between in rounds:
        for step in between:
            steps[step]()
        assert set(instances.of(kinds)) == set(alive)


@pytest.mark.parametrize("in_place_of", ["an object", "a name for the class"])
def test_an_old_object_is_found_though_the_count_is_the_same(in_place_of):
    kinds, instances = new_classes(), Instances()
    place = [kinds[0]() if in_place_of == "an object" else kinds[0]]
    instances.of(kinds)
    place[0] = kinds[0]()
    gc.collect(1)
    assert instances.of(kinds) == place


def test_a_second_look_needs_no_search_and_keeps_nothing_alive(monkeypatch):
    kinds, instances = new_classes(), Instances()
    old = kinds[0]()
    assert instances.of(kinds) == [old]
    monkeypatch.delattr(gc, "get_referrers")
    gc.collect(0)  # so that no collection makes the next object old
    garbage = kinds[0]()
    garbage.cycle = garbage
    del garbage
    assert instances.of(kinds) == [old]
    gone = weakref.ref(old)
    del old
    assert gone() is None and instances.of(kinds) == []


@pytest.mark.parametrize("switch_at", range(20))
def test_a_tuple_that_another_thread_is_building_is_left_alone(switch_at):
    """CPython raises SystemError if anything else holds a tuple when its last item arrives."""
    kinds, begun, may_end = new_classes(), threading.Event(), threading.Event()
    instances, thing, calls = Instances(), kinds[0](), itertools.count()

    def items():
        begun.set()
        yield may_end.wait(10)

    def switch_threads(frame, event, argument):
        if event == "call" and next(calls) == switch_at:
            may_end.set()
            built.exception()

    with ThreadPoolExecutor() as pool:
        built = pool.submit(tuple, items())
        begun.wait(10)
        sys.setprofile(switch_threads)
        try:
            assert instances.of(kinds) == [thing]
        finally:
            sys.setprofile(None)
            may_end.set()
    assert built.result() == (True,)
