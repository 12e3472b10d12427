"""The checker, tried as a learner would try it."""

import itertools
import math
import sys
import threading
import time
import tracemalloc
from decimal import Decimal
from fractions import Fraction

import numpy as np
import pytest

from geomcourse.chapter import run_cell
from geomcourse.checker import Checker, guarded_call, judging, limits
from geomcourse.checker import verdict as verdict_module
from geomcourse.checker.cases import combinations, grid
from geomcourse.checker.matching import matches
from geomcourse.checker.printing import captured
from geomcourse.exercises import checker_for
from geomcourse.source import show_source
from geomcourse.status import Status
from geomlib import Circle, Line, Location, Point, Polygon, Rect, Segment, dot

STARTER = "def is_above(p, q):\n    return p.y >= q.y"
TRIANGLE = Polygon([(0, 0), (2, 0), (0, 2)])


def define(source):
    namespace = {"np": np}
    run_cell(source, namespace)
    return namespace["is_above"]


def answer(*lines):
    return define("def is_above(p, q):\n" + "\n".join(f"    {line}" for line in lines))


@pytest.fixture
def check():
    check = Checker()

    @check.exercise(
        lambda: combinations(grid(-2, 2), grid(-2, 2)),
        given=lambda p, q: p != q,
    )
    def is_above(p, q):
        return p.y > q.y

    return check


@pytest.fixture
def shown(monkeypatch):
    outputs = []
    monkeypatch.setattr(verdict_module, "_display", lambda output, **_: outputs.append(output))
    return outputs


def test_a_right_answer_is_solved(check):
    assert (
        repr(check(answer("return np.sign(p.y - q.y) == 1"))) == "✓ is_above: all 720 cases pass."
    )


@pytest.mark.parametrize(
    "function",
    [
        answer("pass  # later"),
        answer('"""Is p above q?"""', "..."),
    ],
)
def test_an_untouched_starter_is_not_attempted_yet(check, function):
    verdict = check(function)
    assert (verdict.status, verdict.reason) == (Status.UNATTEMPTED, "not attempted yet")


def test_a_wrong_answer_gets_the_smallest_case_drawn(check, shown):
    verdict = check(answer("return not p.y < q.y"))
    assert verdict.status is Status.WRONG
    assert verdict.reason == "is_above(Point(0, 0), Point(1, 0)) returned True; expected False"
    verdict._ipython_display_()
    assert shown[1].png.startswith(b"\x89PNG") and verdict.reason in shown[1].alt


def test_an_error_is_quoted_with_its_line_and_shown_as_text(check, shown):
    verdict = check(answer("y = p.y", "raise ValueError('<b>$1 & $2</b>')"))
    assert "raised ValueError: <b>$1 & $2</b>\n      at line 3: raise ValueError(" in repr(verdict)
    verdict._ipython_display_()
    assert "&lt;b&gt;$1 &amp; $2" in shown[0]["text/html"] and "<b>" not in shown[0]["text/html"]


def test_an_error_inside_the_library_is_traced_to_the_learners_line(check):
    assert "at line 2: return p * q" in repr(check(answer("return p * q")))


def test_wrong_arguments_and_a_missing_return_are_explained(check):
    assert "takes 1 positional argument" in repr(check(define("def is_above(p): return True")))
    assert "Is a `return` missing" in repr(check(answer("p.y > q.y")))


def test_no_return_is_said_to_be_missing_where_none_is_an_answer():
    check = Checker()

    @check.exercise(lambda: [(1, 2), (3, 2)], accepts=lambda actual, wanted, *_: actual == wanted)
    def is_above(p, q):
        return None if p > q else q

    assert repr(check(answer("return None"))).endswith("yours returned None")
    assert "expected None\n" in repr(check(answer("return q")))


def test_a_misspelt_attribute_is_named(check):
    assert "Did you mean `.y`?" in repr(check(answer("return p.Y > q.Y")))
    british = answer("from geomlib import Circle", "return Circle(p, 1).centre")
    assert "Did you mean `.center`?" in repr(check(british))
    assert "Did you mean" not in repr(check(answer("return p.height")))


@pytest.mark.parametrize(
    ("expected", "line"),
    [(Fraction(1, 2), "expected 0.5\n"), ([1], "expected [1] (or an answer as good)\n")],
)
def test_no_other_answer_is_said_to_be_as_good_as_a_number(expected, line):
    check = Checker()

    @check.exercise(lambda: [(1, 2)], accepts=lambda *_: False)
    def is_above(p, q):
        return expected

    assert line in repr(check(answer("return 9")))


def test_only_the_failing_case_shows_what_it_printed(check, capsys):
    verdict = check(answer("print('p is', p)", "return p.y > q.y and p.x < 2"))
    assert repr(verdict).count("p is") == 1 and "p is Point(2, " in repr(verdict)
    assert capsys.readouterr().out == ""


def test_a_loop_that_prints_leaves_the_verdict_short(check):
    lines = repr(check(answer("for n in range(100): print(n)"))).splitlines()
    shown = lines[lines.index("    and printed") + 1 :]
    assert [line.strip() for line in shown] == [*map(str, range(12)), "…"]


def test_a_misnamed_or_called_function_gets_a_remedy(check):
    with pytest.raises(ValueError, match="no exercise called max.*is_above"):
        check(max)
    with pytest.raises(TypeError, match="no brackets"):
        check(True)


def test_an_answer_may_change_its_list_and_need_not_be_the_reference_one():
    check = Checker()

    @check.exercise(lambda: [([3, 1, 2],)], accepts=lambda actual, _, xs: actual[0] in xs)
    def is_above(xs):
        return [xs[0]]

    for body, status in [("yield xs.pop()", "solved"), ("return [9]", "wrong"), ("0", "wrong")]:
        assert check(define(f"def is_above(xs): {body}")).status == status
    assert check.exercises["is_above"].cases == [([3, 1, 2],)]


def test_the_figure_shows_where_a_function_disagrees(check):
    def figure(function):
        return check.explore(function, p=Point(0, 1), q=Point(1, 0), view=(-3, 3, -3, 3), alt="-")

    wrong = figure(define(STARTER))
    assert wrong.frame.caption == "Yours is right here. It fails with q on any cross."
    wrong.set(q=Point(2, 1))
    assert wrong.frame.caption.startswith("Yours is wrong here.")
    wrong.set(q=Point(0, 1))
    assert "does not ask" in wrong.frame.caption
    assert figure(answer("return p.y > q.y")).frame.caption == "Yours is right here."
    assert figure(answer("...")).picture().text == (
        "Figure: -\nWrite is_above above and run its cell, to see it tried here.\nexpected True"
    )
    crashing = figure(answer("return 1 / 0")).frame
    assert crashing.error is None and "ZeroDivisionError" in str(crashing.readout)


@pytest.fixture
def impatient(monkeypatch):
    monkeypatch.setattr(guarded_call, "STEPS_FOR_A_CASE", 20_000)


def figure_of(check, function):
    return check.explore(function, p=Point(0, 1), q=Point(1, 0), view=(-3, 3, -3, 3), alt="-")


@pytest.mark.parametrize(
    "lines",
    [
        ["while True: pass"],
        ["while True: q = q + p"],
        ["while True: print('again ' * 1000)"],
        ["seen = [p]", "for point in seen: seen.append(point)"],
        ["while True: yield p"],
        ["while True:", "    if False: yield p"],
        ["import itertools", "return itertools.count()"],
        ["return any(False for _ in iter(int, 1))"],
        ["def twice(n): return n and twice(n - 1) + twice(n - 1)", "return twice(100)"],
        ["while True:", "    try: 1 / 0", "    except Exception: pass"],
        ["while True:", "    try:", "        while True: pass", "    except: pass"],
        ["while True:", "    try:", "        while True: pass", "    finally: continue"],
        ["def spin():", "    while True: pass", "try: spin()", "except: return True"],
    ],
    ids=" ".join,
)
def test_an_endless_answer_gets_a_verdict_with_its_case(check, impatient, lines):
    tracer, stdout = sys.gettrace(), sys.stdout
    verdict = check(answer(*lines))
    assert verdict.failure.is_stuck and verdict.failure.case == (Point(0, 0), Point(0, 1))
    assert "never ends" in repr(verdict) and len(repr(verdict)) < 1000
    assert (sys.gettrace(), sys.stdout) == (tracer, stdout)


def test_a_verdict_does_not_keep_what_an_endless_loop_made(check, impatient):
    function = answer("seen = []", "while True: seen.append([p] * 10)")
    tracemalloc.start()
    verdict = check(function)
    kept, peak = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    assert verdict.failure.is_stuck and kept < peak / 2


def test_a_slow_import_is_not_taken_for_an_endless_loop(check, impatient, tmp_path, monkeypatch):
    (tmp_path / "site-packages").mkdir()
    (tmp_path / "site-packages" / "slow_to_import.py").write_text(
        "def f(): pass\nfor _ in range(50_000): f()"
    )
    monkeypatch.syspath_prepend(tmp_path / "site-packages")
    assert check(answer("import slow_to_import", "return p.y > q.y")).status is Status.SOLVED


def test_an_answer_that_is_slow_on_every_case_is_stopped_too(check, monkeypatch):
    monkeypatch.setattr(judging, "STEPS_FOR_ALL_CASES", 50_000)
    verdict = check(answer("for _ in range(1000): pass", "return p.y > q.y"))
    assert verdict.status is Status.WRONG and "too slow" in verdict.reason


@pytest.mark.parametrize("where", ["q == Point(1, 0)", "q.x == -2"])
def test_a_figure_names_the_endless_case_and_calls_it_no_more(check, impatient, where):
    function = answer("calls.append(q)", f"while {where}: pass", "return p.y > q.y")
    function.__globals__.update(calls=(calls := []), Point=Point)
    figure = figure_of(check, function)
    assert f"still running after 20,000 steps, with p = Point(0, 1), q = {calls[-1]}" in (
        figure.frame.caption
    )
    calls.clear()
    figure.set(p=Point(2, 2))
    assert calls == []


def test_a_slow_machine_does_not_change_a_verdict(check, monkeypatch):
    hours = itertools.count(step=3600)
    monkeypatch.setattr(time, "monotonic", lambda: next(hours))
    assert check(answer("return p.y > q.y")).status is Status.SOLVED


def test_a_loop_whose_steps_grow_ever_slower_is_stopped(check, monkeypatch):
    monkeypatch.setattr(limits, "MOST_CPU_SECONDS", 0.05)
    assert check(answer("n = 3", "while True: n *= n")).failure.is_stuck


def test_the_examples_come_first_and_coinciding_points_last():
    check, example = Checker(), (Point(5, 1), Point(2, 7))

    @check.exercise(lambda: combinations(grid(0, 1), grid(0, 1)), examples=[example])
    def is_above(p, q):
        return p.y > q.y

    assert check(answer("return True")).failure.case == example
    assert check(answer("return p.x < 5")).failure.case == (Point(0, 0), Point(0, 1))


def inked(compare):
    def is_inked(a, b, width, p):
        u = b - a
        nearest = a + u * min(max(dot(p - a, u), 0), dot(u, u)) / (dot(u, u) or 1)
        return compare(nearest, p, width / 2)

    return is_inked


def stroke_figure(check, function):
    shapes = {"a": Point(-3, -1), "b": Point(2, -1), "width": (1, 5), "p": Point(0, 1)}
    return check.explore(function, **shapes, view=(-6, 6, -4, 4), snap=1, alt="-")


@pytest.mark.parametrize(
    "compare",
    [lambda q, p, r: dot(p - q, p - q) <= r * r, lambda q, p, r: math.hypot(*(p - q)) <= r],
)
def test_a_figure_agrees_with_a_check_that_passed(compare):
    check, function = checker_for("07_segment_and_circle"), inked(compare)
    assert check(function).status is Status.SOLVED
    figure = stroke_figure(check, function)
    figure.set(a=Point(-3.0, -1.0), b=Point(1.0, 2.0), width=2, p=Point(0.0, 0.0))
    assert figure.frame.caption == "Yours is right here."
    figure.set(a=Point(-2.5, -1.5), b=Point(1.5, 1.5), width=3)
    assert figure.frame.caption == "Yours is right here."


def test_a_figure_does_not_excuse_a_tie_that_the_check_refused():
    check = checker_for("07_segment_and_circle")
    figure = stroke_figure(check, inked(lambda q, p, r: math.hypot(*(p - q)) < r))
    figure.set(width=4)
    assert figure.frame.caption.startswith("Yours is wrong here.")


@pytest.mark.parametrize(
    ("kind", "wrong"),
    [
        ("halves", "int(p.y) > int(q.y)"),
        ("negatives", "abs(p.y) > abs(q.y)"),
        ("large", "min(p.y, 100) > q.y"),
    ],
)
def test_other_numbers_are_tried_unless_the_exercise_rules_them_out(kind, wrong):
    for without, status in [([], Status.WRONG), ([kind], Status.SOLVED)]:
        check = Checker()

        @check.exercise(lambda: combinations(grid(0, 3), grid(0, 3)), without=without)
        def is_above(p, q):
            return p.y > q.y

        assert check(answer(f"return {wrong}")).status is status


def test_a_variation_keeps_ties_and_scales_only_lengths():
    check = Checker()

    @check.exercise(lambda: [(Circle((1, 1), 2), [Point(4, 5)], 3, 7)])
    def reaches(circle, points, reach: float, count: int):
        return True

    assert check.exercises["reaches"].variations == [
        (Circle((0.5, 0.5), 1), [Point(2, 2.5)], 1.5, 7),
        (Circle((0, 0), 2), [Point(3, 4)], 3, 7),
        (Circle((1000, 1000), 2000), [Point(4000, 5000)], 3000, 7),
    ]


@pytest.mark.parametrize(
    ("cases", "cause"), [(list, "no case"), (lambda: grid(0, 1), "must be a tuple")]
)
def test_an_exercise_without_usable_cases_is_refused(cases, cause):
    check = Checker()
    check.exercise(cases)(define(STARTER))
    with pytest.raises(ValueError, match=cause):
        check(define(STARTER))


def test_a_verdict_never_shows_a_fraction_object(check):
    text = repr(check(answer("print([p / 2, q / 2])", "return [q / 2, (q / 3).y, q.y / 4]")))
    assert "returned [Point(0, 0.5), 1/3, 0.25]" in text and "Fraction" not in text


@pytest.mark.parametrize("line", ["return 10**5000", "raise SystemExit", "return is_above(p, q)"])
def test_an_odd_answer_still_gets_a_verdict(check, line):
    assert repr(check(answer(line))).startswith("✗ is_above")


def test_print_survives_two_threads_that_capture_out_of_step(capsys):
    stdout, entered, may_leave = sys.stdout, threading.Event(), threading.Event()

    def scene():
        with captured(100):
            entered.set()
            may_leave.wait()
            print("the scene's")

    thread = threading.Thread(target=scene)
    with captured(100) as first:
        thread.start()
        entered.wait()
        print("the check's")
    print("the cell's")
    may_leave.set()
    thread.join()
    assert sys.stdout is stdout
    assert (first.text, capsys.readouterr().out) == ("the check's\n", "the cell's\n")


@pytest.mark.parametrize(
    ("expected", "right", "wrong"),
    [
        (True, [np.True_, 1, np.array(True)], [False, 2, "True", [True], None, 1 + 1e-12]),
        (False, [np.False_, 0], [None, [], "", True]),
        (None, [None], [False, 0, ()]),
        (Fraction(1, 3), [1 / 3, np.float64(1 / 3)], [0.333, Fraction(333, 1000), float("nan")]),
        (0, [0.1 + 0.2 - 0.3, -0.0, Decimal(0)], [1e-6, None]),
        (1e-16, [1.0000000000001e-16], [0, 2e-16]),
        (10**400, [10**400], [10**400 + 1, float("inf")]),
        (Location.OUTSIDE, [-1, "outside"], [1, Location.INSIDE, "inside"]),
        (Point(1, 2), [(1, 2), [1.0, 2.0], np.array([1, 2])], [(2, 1), (1, 2, 0), {1, 2}, 1]),
        ((1, 2), [Point(1, 2), [1, 2]], [(1,), "12", Segment((1, 1), (2, 2))]),
        (Segment((0, 0), (1, 2)), [[(1, 2), (0, 0)]], [Line((0, 0), (1, 2)), (1, 2)]),
        (Rect((0, 0), (1, 2)), [Rect((1.0, 0), (0, 2))], [Rect((0, 0), (2, 1))]),
        (Circle((0, 0), Fraction(1, 10)), [Circle((0, 0), 0.1)], [Circle((0, 0), 1)]),
        (TRIANGLE, [[(2, 0), (0, 0), (0, 2)]], [[(0, 0), (2, 0), (2, 2)], TRIANGLE.vertices[:2]]),
        ({(0, 1), (1, 2)}, [[(1, 2), (0, 1)], np.array([[0, 1], [1, 2]])], [[(0, 1), (0, 1)]]),
        ([Point(0, 1), Point(2, 3)], [Point([0, 2], [1, 3])], [[(2, 3), (0, 1)]]),
        ({"a": None}, [{"a": None}], [{"b": None}, {"a": None, "b": 1}, {}]),
    ],
    ids=lambda value: type(value).__name__,
)
def test_answers_match_by_meaning(expected, right, wrong):
    assert [actual for actual in right if not matches(expected, actual)] == []
    assert [actual for actual in wrong if matches(expected, actual)] == []


def test_source_is_shown_as_written_without_the_examples():
    function = define(
        'def is_above(p, q):\n    """Say so.\n\n    >>> 1\n    1\n    """\n    return p > q  # why'
    )
    code = 'def is_above(p, q):\n    """Say so."""\n    return p > q  # why'
    assert show_source(function)._repr_markdown_() == f"```python\n{code}\n```"
