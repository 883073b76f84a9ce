"""Seeded files of results. Each knows its right counts, and the right answer to each question."""

import csv
import io
import json
from collections import Counter
from dataclasses import dataclass, field
from random import Random

from openpyxl import Workbook

CLASSES = [
    ["cat", "dog", "red fox", "Ord's rat", "owl"],
    ["0", "1", "2", "3", "10"],
    ["007", "010", "250", "1.25", "3.5"],
    ["True", "False"],
    ["None", "mild", "moderate", "severe"],
    ["señal", "niño", "pájaro", "sol"],
    ["support", "error", "mean", "sales"],
    ["neuron", "microglia", "macrophage", "real_time", "real_estate"],
]
AWKWARD = [
    ["[toxic]", "[not toxic]", "[not sure]", "(other)", "{blank}"],
    ["(0, 10]", "(10, 20]", "(20, 30]", "(-0.001, 0.0]"],
    ["[0, 10]", "[10, 20]", "[20, 30]"],
    ["401", "428", "250.1", "250.10", "250.01"],
    ["1e3", "1000", "0x10", "+5", "1.50", "1.5"],
    ['5" nail', "Ord's rat", "'tis", 'the "other"', 'it\'s "x"'],
    ["a\\b", "\\n", "C:\\temp", "end\\"],
    ["sci/tech", "R&D", "C++", "world"],
]
NUMBERS = ["0", "1", "2", "3", "10", "100"]
ONE_CLASS = {"label_separator": ""}
HEADINGS = [("true", "pred"), ("y_true", "y_pred"), ("Actual", "PREDICTED"), ("animal", "said")]


@dataclass
class File:
    rows: list
    counts: dict
    answers: dict = field(default_factory=dict)


def counted(pairs):
    """TP, FP and FN by label, from pairs of sets."""
    labels = {label for pair in pairs for side in pair for label in side}
    return {
        label: (
            sum(label in t and label in p for t, p in pairs),
            sum(label not in t and label in p for t, p in pairs),
            sum(label in t and label not in p for t, p in pairs),
        )
        for label in labels
    }


def items(draw):
    """Every class is true several times. The last one may never be predicted."""
    names = draw.choice(CLASSES + AWKWARD)
    names = draw.sample(names, draw.randint(2, len(names)))
    predictable = names[:-1] if len(names) > 2 and draw.random() < 0.3 else names
    true = [name for name in names for _ in range(draw.randint(12, 30))]
    draw.shuffle(true)
    pairs = [
        (t, t if t in predictable and draw.random() < 0.75 else draw.choice(predictable))
        for t in true
    ]
    return names, pairs, counted([({t}, {p}) for t, p in pairs])


def with_headings(draw, cells, counts, **answers):
    true, predicted = draw.choice(HEADINGS)
    rows = [["id", true, predicted, "score"]]
    rows += [[str(100 + n), *pair, f"0.{draw.randint(11, 99)}"] for n, pair in enumerate(cells)]
    places = draw.choice([[1, 2], [2, 1], [0, 1, 2], [0, 2, 3, 1]])
    rows = [[row[place] for place in places] for row in rows]
    return File(rows, counts, {"true": true, "predicted": predicted, **answers})


def predictions(draw):
    _, pairs, counts = items(draw)
    return with_headings(draw, pairs, counts, **ONE_CLASS)


def odd_labels_come_late(draw):
    """A thousand rows of plain numbers, and then codes that a number would merge."""
    late = draw.choice([["250.1", "250.10"], ["007", "7.5"], ["1e3", "1000"], ["TRUE", "1"]])
    pairs = []
    for names, rows in [(["401", "428"], 1010), (late, 60)]:
        true = draw.choices(names, k=rows)
        pairs += [(t, t if draw.random() < 0.8 else draw.choice(names)) for t in true]
    return with_headings(draw, pairs, counted([({t}, {p}) for t, p in pairs]))


def lists(draw):
    """Pairs of sets, their cells with the labels in any order, and the separator."""
    names = draw.choice([CLASSES[0], CLASSES[5], NUMBERS, NUMBERS, *AWKWARD])
    true = [set(draw.sample(names, draw.randint(1, 3))) for _ in range(40)]
    pairs = [(t, t ^ {draw.choice(names)} if draw.random() < 0.5 else t) for t in true]
    mark = draw.choice([mark for mark in ";|," if mark not in "".join(names)])
    ways = [repr, json.dumps] if "[0, 10]" in names else [mark.join, mark.join, repr, json.dumps]
    write = draw.choice(ways)
    cells = [[write(draw.sample(sorted(side), len(side))) for side in pair] for pair in pairs]
    return pairs, cells, "," if write in (repr, json.dumps) else mark


def label_sets(draw):
    pairs, cells, mark = lists(draw)
    return with_headings(draw, cells, counted(pairs), label_separator=mark, count="")


def counted_label_sets(draw):
    pairs, cells, mark = lists(draw)
    rows = [[*pair, str(times)] for pair, times in Counter(map(tuple, cells)).items()]
    answers = {"count": "n", "label_separator": mark}
    return File([["true", "pred", "n"], *rows], counted(pairs), answers)


def long_form(draw):
    _, pairs, counts = items(draw)
    name = draw.choice(["n", "Freq", "Anzahl"])
    rows = [[*pair, str(times)] for pair, times in Counter(pairs).items()]
    return File([["true", "pred", name], *rows], counts, {"count": name, **ONE_CLASS})


def tp_fp_fn(draw):
    names, _, counts = items(draw)
    rows = [["class", "TP", "FP", "FN"], *([name, *map(str, counts[name])] for name in names)]
    if draw.random() < 0.4:
        rows.append(["Total", *(str(sum(c)) for c in zip(*counts.values(), strict=True))])
    return File(rows, counts)


def matrix(draw):
    names, pairs, counts = items(draw)
    side = draw.choice(["true", "predicted"])
    cells = Counter(pair if side == "true" else pair[::-1] for pair in pairs)
    down = [name for name in names if any(name == row for row, _ in cells)]
    across = [name for name in draw.sample(names, len(names)) if any(name == c for _, c in cells)]
    body = [[cells[row, column] for column in across] for row in down]
    if draw.random() < 0.4:
        body = [[*row, sum(row)] for row in body]
        body.append([sum(column) for column in zip(*body, strict=True)])
        down, across = [*down, "All"], [*across, "All"]
    corner = draw.choice(["", side, "true\\pred" if side == "true" else "pred\\true"])
    rows = [[name, *map(str, row)] for name, row in zip(down, body, strict=True)]
    return File([[corner, *across], *rows], counts, {"rows": side})


SHAPES = [
    predictions,
    odd_labels_come_late,
    label_sets,
    counted_label_sets,
    long_form,
    tp_fp_fn,
    matrix,
]


def as_text(rows, encoding="utf-8", **dialect):
    out = io.StringIO()
    csv.writer(out, **{"lineterminator": "\n", **dialect}).writerows(rows)
    return out.getvalue().encode(encoding)


def as_workbook(rows):
    book, out = Workbook(), io.BytesIO()
    for row in rows:
        book.active.append([int(c) if c.isdigit() and c[0] != "0" else c or None for c in row])
    book.create_sheet("empty")
    book.save(out)
    return out.getvalue()


def as_markdown(rows):
    header, *body = [[cell.replace("|", "\\|") for cell in row] for row in rows]
    bold = [f"**{cell}**" if cell and not cell.endswith("\\") else cell for cell in header]
    lines = [bold, [":--"] * len(header), *body]
    return ("# Results\n\n" + "".join(f"| {' | '.join(line)} |\n" for line in lines)).encode()


def records(rows):
    return [dict(zip(rows[0], row, strict=False)) for row in rows[1:]]


# None of these may change the counts.
FORMATS = {
    "commas": as_text,
    "semicolons": lambda rows: as_text(rows, delimiter=";"),
    "tabs": lambda rows: as_text(rows, delimiter="\t"),
    "quotes": lambda rows: as_text(rows, "utf-8-sig", quoting=csv.QUOTE_ALL),
    "Windows": lambda rows: as_text(rows, "cp1252", lineterminator="\r\n"),
    "Unicode text": lambda rows: as_text(rows, "utf-16", delimiter="\t", lineterminator="\r\n"),
    "old Mac": lambda rows: as_text(rows, lineterminator="\r"),
    "title": lambda rows: b"Results of run 3\n\n" + as_text(rows),
    "padded title": lambda rows: as_text([["Results", "", ""], *rows], delimiter=";"),
    "empty rows": lambda rows: as_text([r for row in rows for r in (row, [], [""] * len(row))]),
    "index": lambda rows: as_text([[n - 1 if n else "", *row] for n, row in enumerate(rows)]),
    "padding": lambda rows: as_text([[c and f" {c}\xa0" for c in row] for row in rows]),
    "trailing commas": lambda rows: as_text([[*row, ""] for row in rows]),
    "Markdown": as_markdown,
    "xlsx from C3": lambda rows: as_workbook([["Run 3"], [], *(["", "", *row] for row in rows)]),
    "JSON": lambda rows: json.dumps(records(rows), indent=1).encode(),
    "JSON Lines": lambda rows: "\n".join(map(json.dumps, records(rows))).encode(),
}


def changed_cell(file, draw, change):
    """One label or count of a row changes."""
    rows = [list(row) for row in file.rows]
    place = draw.choice([p for p, name in enumerate(rows[0]) if name not in ("id", "score")])
    row = draw.choice(rows[1:])
    row[place] = change(row[place])
    return rows


# Each of these must be stopped by a message that names its cause, or leave the counts unchanged.
FAULTS = {
    "a note": lambda file, draw: [*file.rows, [], ["Checked on Friday"]],
    "a total": lambda file, draw: [*file.rows, ["Total"] + ["777"] * (len(file.rows[0]) - 1)],
    "a second table": lambda file, draw: [*file.rows, [], ["measure", "value"], ["F1", "0.81"]],
    "the table twice": lambda file, draw: file.rows + file.rows,
    "a missing value": lambda file, draw: changed_cell(file, draw, lambda cell: "N/A"),
    "an error value": lambda file, draw: changed_cell(file, draw, lambda cell: "#REF!"),
    "two models": lambda file, draw: [
        ["model", *file.rows[0]],
        *([model, *row] for model in ("tree", "net") for row in file.rows[1:]),
    ],
}


def cause(fault, file):
    """What the message about this fault must match: the row that it is in, or what is there."""
    below = len(file.rows) + 1
    return {
        "a note": rf"(?i)row {below + 1}\b|'Checked on Friday'",
        "a total": rf"(?i)row {below}\b|'Total'",
        "a second table": rf"(?i)row ({below + 1}|{below + 2})\b|'measure'|'F1'",
        "the table twice": rf"(?i)row ({below}|{below + 1})\b",
        "a missing value": "'N/A'",
        "an error value": "'#REF!'",
        "two models": "'model' divides the rows|again. Keep only one table",
    }[fault]


def generated(shape, seed):
    draw = Random(f"{shape.__name__} {seed}")
    return shape(draw), draw
