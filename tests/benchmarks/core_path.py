"""An estimate of the minutes that each core path takes, and the whole class. It is not a trial."""

import re

from prf_lesson.quiz.toml_bank import bank
from tests.helpers import LESSONS, ROOT, called_with, cells, core_cells

CLASS = LESSONS[:5]
PROJECTOR = ROOT / "notebooks/teacher_front_of_room.ipynb"
WORDS_A_MINUTE = 120
SLOWER_WORDS_A_MINUTE = 80  # for the plan with two meetings
LAUNCH, CLOSE = 4, 4
VOTE = 3  # two shows of hands, on top of answering the question alone
MINUTES = {  # on top of reading
    "code cell": 0.1,
    "precheck": 0.15,
    "prediction": 0.3,
    "choice": 0.5,
    "numeric": 1.5,
    "check": 2.5,
    "explore": 2.0,
    "plot_models": 1.5,
    "challenge": 2.0,
    "three tasks on a slider": 3.0,
}


def words_of_prose(source):
    without_markup = re.sub(r"\]\(.*?\)|\\\w+|<.*?>|&\w+;", " ", source)
    return len(re.findall(r"\w[\w'.%]*", without_markup))


def words_of_question(question):
    """Its text, its options, and the feedback on the right answer."""
    read = [question.text]
    for option in getattr(question, "options", ()):
        read.append(option.text)
        if option.key in question.right and question.kind != "precheck":
            read.append(option.why)
    return len(" ".join(read).split())


def estimate(path):
    """The words that a learner reads, and the minutes of the tasks."""
    words = 0
    tasks = 0.0
    for cell in core_cells(path):
        source = cell["source"]
        if cell["cell_type"] == "markdown":
            words += words_of_prose(source)
            continue
        tasks += MINUTES["code cell"]
        if ids := called_with("challenge", source):
            tasks += MINUTES["challenge" if len(ids) == 1 else "three tasks on a slider"]
        elif call := re.search(r"\b(check|explore|plot_models)\w*\(", source):
            tasks += MINUTES[call[1]]
        for id in called_with("ask", source):
            question = bank()[id]
            tasks += MINUTES.get(question.kind, MINUTES["choice"])
            words += words_of_question(question)
    return words, tasks


def minutes_alone(path, speed=WORDS_A_MINUTE):
    words, tasks = estimate(path)
    return words / speed + tasks


def votes():
    """The ids of the questions on which the projector notebook holds a vote."""
    return [id for cell in cells(PROJECTOR) for id in called_with("poll", cell["source"])]


def minutes_in_class(path, speed=WORDS_A_MINUTE):
    """A lesson's work alone, and its votes."""
    own_votes = [id for id in votes() if bank()[id].lesson == path.name[:2]]
    return minutes_alone(path, speed) + VOTE * len(own_votes)


def whole_class(speed=WORDS_A_MINUTE):
    alone = sum(minutes_alone(lesson, speed) for lesson in CLASS)
    return LAUNCH + alone + VOTE * len(votes()) + CLOSE


if __name__ == "__main__":
    speeds = WORDS_A_MINUTE, SLOWER_WORDS_A_MINUTE
    print("minutes at {} and at {} words a minute".format(*speeds))
    for lesson in LESSONS:
        words, tasks = estimate(lesson)
        usual, slower = (minutes_alone(lesson, speed) for speed in speeds)
        print(
            f"{lesson.stem:30} {words:5} words + {tasks:4.1f} of tasks: {usual:.1f}, {slower:.1f}"
        )
    usual, slower = map(whole_class, speeds)
    print(f"the class, with launch, close and {len(votes())} votes: {usual:.1f}, {slower:.1f}")
