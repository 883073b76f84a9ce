"""An estimate of the minutes that the core path of the class takes. It is not a trial."""

import re

from prf_lesson.quiz.toml_bank import bank
from tests.helpers import LESSONS, called_with, cells

WORDS_A_MINUTE = 150
MINUTES = {  # on top of reading
    "code cell": 0.1,
    "precheck": 0.15,
    "prediction": 0.3,
    "choice": 0.5,
    "numeric": 1.5,
    "check(": 2.5,
    "explore": 2.0,
    "plot_models(": 1.5,
}


def estimate(path):
    words, tasks = 0, 0.0
    for cell in cells(path):
        source, is_last, _ = cell["source"].partition("## Going further")
        if cell["cell_type"] == "markdown":
            words += len(re.findall(r"\w[\w'.%]*", re.sub(r"\]\(.*?\)|\\\w+|<.*?>", " ", source)))
        else:
            tasks += MINUTES["code cell"]
            calls = re.sub(r"^from .*", "", source, flags=re.M)
            tasks += sum(MINUTES[n] for n in ("check(", "explore", "plot_models(") if n in calls)
            for question in (bank()[id] for id in called_with("ask", source)):
                tasks += MINUTES.get(question.kind, MINUTES["choice"])
                read = [question.text]
                for option in getattr(question, "options", ()):
                    has_feedback = option.key in question.right and question.kind != "precheck"
                    read += [option.text, option.why * has_feedback]
                words += len(" ".join(read).split())
        if is_last:
            break
    return words, tasks


if __name__ == "__main__":
    total = 0
    for lesson in LESSONS[:5]:
        words, tasks = estimate(lesson)
        total += (minutes := words / WORDS_A_MINUTE + tasks)
        print(f"{lesson.stem:24} {words:5} words + {tasks:4.1f} min of tasks = {minutes:4.1f} min")
    print(f"the core path: {total:.1f} min")
