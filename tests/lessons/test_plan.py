"""The guide's plan for the class, against the estimate of its minutes."""

import re
from collections import Counter
from itertools import accumulate

import pytest

from prf_lesson.quiz.progress import CORE_PATH
from tests.benchmarks import core_path
from tests.benchmarks.core_path import CLASS, PROJECTOR
from tests.helpers import LESSONS, ROOT, cells

GUIDE = (ROOT / "docs/teaching.md").read_text(encoding="utf-8")
PLAN = GUIDE.partition("### If time runs out")[0]
TWO_MEETINGS = GUIDE.partition("### Two meetings")[2].partition("\n#")[0]


def test_the_whole_plan_fits_85_minutes():
    assert (core_path.WORDS_A_MINUTE, core_path.VOTE) == (120, 3)
    assert core_path.whole_class() <= 85


@pytest.mark.parametrize("lesson", CLASS, ids=lambda path: path.stem)
def test_a_lesson_states_its_estimate(lesson):
    stated = re.search(r"\*(\d+) minutes", cells(lesson)[0]["source"])
    assert int(stated[1]) == pytest.approx(core_path.minutes_alone(lesson), abs=1)


def test_each_lesson_ends_in_the_guide_when_the_estimate_says():
    rows = re.findall(r"^\| \d+–(\d+) \| (0\d)", PLAN, re.M)
    last_minutes = {lesson: int(minute) for minute, lesson in rows}
    _, *estimated = accumulate(map(core_path.minutes_in_class, CLASS), initial=core_path.LAUNCH)
    assert list(last_minutes.values()) == pytest.approx(estimated, abs=1)


def test_two_meetings_give_slower_readers_their_minutes_and_the_teacher_time_to_explain():
    rows = re.findall(r"^\| (\d+)–(\d+) \| (\w+) \| (\w+)", TWO_MEETINGS, re.M)
    minutes = Counter()
    for start, end, who, where in rows:
        minutes[who if who == "you" else where] += int(end) - int(start)
    for lesson in CLASS:
        needed = core_path.minutes_in_class(lesson, core_path.SLOWER_WORDS_A_MINUTE)
        assert minutes[lesson.name[:2]] == pytest.approx(needed, abs=1)
    assert minutes.total() == 2 * 75
    assert f"{minutes['you']} minutes" in TWO_MEETINGS


def test_the_guide_and_each_optional_lesson_agree_on_what_comes_before_it():
    for lesson in LESSONS[len(CLASS) :]:
        before = re.search(r"Before this: \[(\d\d)", cells(lesson)[0]["source"])[1]
        assert re.search(rf"^\| .*{lesson.name}.* \| {before} \|$", GUIDE, re.M), lesson.name


def test_the_projector_holds_the_guides_votes_on_questions_of_the_core_path():
    core = [id for lesson in CLASS for ids in CORE_PATH[lesson.name[:2]].values() for id in ids]
    assert set(core_path.votes()) <= set(core)
    assert PLAN.count("**Vote:**") == len(core_path.votes())


def test_the_screen_on_which_run_all_ends_does_not_teach():
    *_, heading, screen = cells(PROJECTOR)
    assert heading["source"] == "## The last screen"
    assert not re.search(r"pool|mean|accuracy|weight", screen["source"])
