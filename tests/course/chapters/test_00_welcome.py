"""The welcome's map, and the convention that its ball shows."""

import re

from geomcourse.chapter import chapters


def test_the_map_lists_every_chapter_in_order_under_its_title():
    welcome, *others = chapters()
    prose = "\n".join(cell.source for cell in welcome.cells)
    rows = re.findall(r"(?m)^\| (\d+) \| \[(.*?)\]\((.*?)\)", prose)
    assert [(f"# {number}. {title}", name) for number, title, name in rows] == [
        (chapter.cells[0].source.splitlines()[0], chapter.path.name) for chapter in others
    ]


def test_touching_and_lying_inside_both_count_as_meeting(run):
    figure = run("00_welcome").figures[1]
    for preset, words in [("Touching", "only touch"), ("Inside", "filled")]:
        figure.apply(preset)
        assert words in figure.frame.caption and "intersects: True" in figure.frame.readout
    figure.reset()
