"""Read the question bank: the TOML files in bank/, and a teacher's my_questions.toml."""

import re
import tomllib
from collections.abc import Collection
from difflib import get_close_matches
from functools import lru_cache
from pathlib import Path
from typing import Any

from ..scores import Tally
from .methods import METHODS, MISTAKES
from .questions import KINDS, UNSURE, Choice, Numeric, Option, Question, TrueFalse, Verdict

KIT_FILES = sorted(Path(__file__).with_name("bank").glob("*.toml"))
OWN_FILE = "my_questions.toml"
WORKSHEET = "worksheet"  # the one table that is no question
COMMON = {"kind", "section", "text", "counts", "matrix", "needs_notebook"}
CODE = r"`+[^`]+`+"
MARK = "\ue000"  # a character for private use, which no text holds
BACKSLASH_ADVICE = (
    "A backslash between double quotes is a code in TOML. The kit shows no LaTeX, so type the "
    "sign itself, as in \"2 × P\". To show a backslash, put the text between 'single quotes'."
)


class BankError(ValueError):
    """A question that cannot be used, named by file and id."""


def own_files() -> list[Path]:
    """The teacher's file, in the course's folder or in its notebooks/, as seen from either."""
    from .answers import notebook_folder  # it needs IPython, which the web page does not have

    here = notebook_folder()
    course = here.parent if here.name == "notebooks" else here
    return [path for path in (course / OWN_FILE, course / "notebooks" / OWN_FILE) if path.is_file()]


def bank() -> dict[str, Question]:
    """Every question by its id. An edited file is read again, with no restart."""
    return _read(*KIT_FILES, *own_files())


def kit_bank() -> dict[str, Question]:
    """The kit's questions alone, with none of the teacher's."""
    return _read(*KIT_FILES)


def usable_bank() -> dict[str, Question]:
    """The bank, less the teacher's file if that is malformed: it must not stop the lessons."""
    try:
        return bank()
    except BankError:
        return kit_bank()


def question(id: str) -> Question:
    # If the teacher's version is malformed, the kit's must not stand in for it in silence.
    is_own = any(f"[{id}".encode() in p.read_bytes().replace(b"\0", b"") for p in own_files())
    questions = bank() if is_own else usable_bank()
    if id not in questions:
        known = bank()  # if the teacher's file is malformed, this names the error
        close = ", ".join(get_close_matches(str(id), known, cutoff=0))
        raise ValueError(
            f"there is no question {id!r}; the closest are {close}. If this notebook is from an "
            "older release of the kit, take the new notebooks: `prf-lesson start FOLDER` lists "
            "the files to replace. Your answers are kept."
        )
    return questions[id]


def grade(id: str, text: str) -> Verdict:
    """Judge an answer to a question of the bank. Nothing is saved.

    >>> grade("two-sets-micro-precision", "62,82 %").mistake
    'macro-for-micro'
    """
    return question(id).grade(text)


def as_toml(id: str) -> str:
    """A question as it is written in the kit's bank."""
    text = "\n".join(path.read_text(encoding="utf-8") for path in KIT_FILES)
    if table := re.search(rf"^\[{re.escape(id)}\].*?(?=^[\[#]|\Z)", text, re.M | re.S):
        return table[0].strip()
    return f"# {question(id).id} is your own question, in {OWN_FILE}"


def own_tables() -> dict[str, Any]:
    return {id: t for path in own_files() for id, t in _tables(path, path.read_bytes()).items()}


def _read(*paths: Path) -> dict[str, Question]:
    return _read_all(tuple((path, path.read_bytes()) for path in paths))


@lru_cache(maxsize=2)
def _read_all(files: tuple[tuple[Path, bytes], ...]) -> dict[str, Question]:
    questions: dict[str, Question] = {}
    homes: dict[str, Path] = {}
    for path, content in files:
        for id, fields in _tables(path, content).items():
            try:
                if id in homes and (homes[id] in KIT_FILES) == (path in KIT_FILES):
                    raise ValueError(f"{homes[id]} already uses this id")
                homes[id] = path
                if id != WORKSHEET:
                    questions[id] = _build(id, path.stem, fields, questions)
            except ValueError as error:
                raise BankError(f"{path.name}, question {id!r}: {error}") from None
    return questions


def _tables(path: Path, content: bytes) -> dict[str, Any]:
    try:
        text = content.decode("utf-8-sig")
        tables = tomllib.loads(text)
    except UnicodeDecodeError:
        raise BankError(f"{path.name}: save this file as UTF-8, which TOML requires") from None
    except tomllib.TOMLDecodeError as error:
        line = re.search(r"line (\d+)", str(error))
        lines = text.splitlines()[: int(line[1]) if line else None]
        ids = re.findall(r"^\[([\w-]+)", "\n".join(lines), re.MULTILINE) or ["?"]
        advice = f". {BACKSLASH_ADVICE}" if "\\" in lines[-1] else ""
        raise BankError(f"{path.name}, question {ids[-1]!r}: {error}{advice}") from None
    _refuse_swallowed_letters(path, text)
    return tables


def _refuse_swallowed_letters(path: Path, text: str) -> None:
    r"""Between double quotes, TOML reads \times as a tab and then "imes".

    Which quotes a word is between is for TOML to say. So a code for MARK is put before each such
    word, and where TOML turns that code into MARK, it has also swallowed the word's first letter.
    """

    def mark(escape: re.Match[str]) -> str:
        return rf"\u{ord(MARK):04x}{escape[1]}" if escape[1] else escape[0]

    marked = re.sub(r"\\([bfnrt][a-z]+)|\\.", mark, text)
    if marked == text:
        return
    for id, fields in tomllib.loads(marked).items():
        for value in _texts_in(fields):
            if word := re.search(f"{MARK}([a-z]+)", re.sub(CODE, "", value)):
                problem = f"\\{word[1]} would lose its first letter. {BACKSLASH_ADVICE}"
                raise BankError(f"{path.name}, question {id!r}: {problem}")


def _texts_in(value: object) -> list[str]:
    if isinstance(value, dict):
        return [text for part in value.values() for text in _texts_in(part)]
    return [value] if isinstance(value, str) else []


def _build(id: str, lesson: str, fields: object, earlier: dict[str, Question]) -> Question:
    if not isinstance(fields, dict):
        raise ValueError("each question starts with its id in single brackets, as in [my-question]")
    kind = KINDS[_one_of(fields, "kind", KINDS)]
    own = {"option", "right", "pair"} if issubclass(kind, Choice) else {"asks", "mistakes", "group"}
    if unknown := fields.keys() - COMMON - own:
        raise ValueError(f"a {kind.kind} question has no field {min(unknown)!r}")
    base: dict[str, Any] = {"id": id, "lesson": lesson, **_numbers(fields)}
    base |= {name: _text(fields, name) for name in ("section", "text")}
    base["needs_notebook"] = _flag(fields, "needs_notebook")
    if id in earlier:  # a teacher's version takes the place of the kit's
        base |= {"lesson": earlier[id].lesson, "pair": earlier[id].pair}
    if not issubclass(kind, Choice):
        return _numeric(base, fields)
    if "pair" in fields:
        prechecks = [id for id, question in earlier.items() if question.kind == "precheck"]
        base["pair"] = _one_of(fields, "pair", prechecks)
    return _choice(base, fields, kind)


def _numbers(fields: dict[str, Any]) -> dict[str, Any]:
    if "matrix" in fields:
        rows = fields["matrix"]
        if "counts" in fields or not isinstance(rows, dict):
            raise ValueError("give either counts or a matrix, as { class = [its row], ... }")
        tally = Tally.from_confusion(list(rows.values()), "true", list(rows))
        return {"tally": tally, "matrix": tuple(map(tuple, rows.values()))}
    return {"tally": Tally(fields["counts"])} if "counts" in fields else {}


def _numeric(base: dict[str, Any], fields: dict[str, Any]) -> Numeric:
    if "tally" not in base:
        raise ValueError("a numeric question needs counts or a matrix")
    method = METHODS[_one_of(fields, "asks", METHODS)]
    group = _one_of(fields, "group", base["tally"]) if "group" in fields else None
    made = Numeric(**base, method=method, mistakes=_names(fields, "mistakes"), group=group)
    if method.average and group:
        raise ValueError(f"{str(method)!r} is over all the groups, so leave out group")
    if not method.average and len(made.scored) > 1:
        raise ValueError(f"with several groups, {str(method)!r} needs an average or a group")
    for name in made.mistakes:
        rule = MISTAKES[_one_of({"mistakes": name}, "mistakes", MISTAKES)]
        if rule(method, made.scored) is None:
            raise ValueError(f"the mistake {name!r} does not apply to {method}")
    if method.value(made.scored) is None:
        raise ValueError("these counts make the answer 0/0")
    return made


def _choice(base: dict[str, Any], fields: dict[str, Any], kind: type[Choice]) -> Choice:
    tables = fields.get("option")
    if not isinstance(tables, dict) or len(tables) < 2:
        raise ValueError("it needs two options or more, as option.KEY.text and option.KEY.why")
    if kind is TrueFalse and tables.keys() != {"true", "false"}:
        raise ValueError("its options must be option.true.why and option.false.why")
    options = []
    for key, table in tables.items():
        if not re.fullmatch(r"[a-z0-9_-]+", key) or key == UNSURE:
            raise ValueError(f"option {key!r} needs another key, in small letters and hyphens")
        given = {"text": key.title()} if kind is TrueFalse else {}
        given |= table if isinstance(table, dict) else {}
        options.append(
            Option(key, *(_text(given, name, f"option.{key}.") for name in ("text", "why")))
        )
    right = {_one_of({"right": key}, "right", tables) for key in _names(fields, "right")}
    if not right or (len(right) > 1 and not kind.takes_several):
        raise ValueError("right must name one option, or for kind = 'several' a list of them")
    return kind(**base, options=tuple(options), right=frozenset(right))


def _text(fields: dict[str, Any], name: str, prefix: str = "") -> str:
    value = fields.get(name)
    if not isinstance(value, str) or not value.strip():
        raise ValueError(f"{prefix}{name} is missing, or is not text in quotes")
    if re.search(r"[\x00-\x08\x0c]", value):
        raise ValueError(f"{prefix}{name} has a backslash. {BACKSLASH_ADVICE}")
    return re.sub(rf"({CODE})|\s+", lambda match: match[1] or " ", value).strip()  # code is kept


def _flag(fields: dict[str, Any], name: str) -> bool:
    value = fields.get(name, False)
    if not isinstance(value, bool):
        raise ValueError(f"{name} must be true or false, with no quotes")
    return value


def _one_of(fields: dict[str, Any], name: str, allowed: Collection[Any]) -> str:
    value = _text(fields, name)
    if value not in allowed:
        raise ValueError(f"{name} is {value!r}, but must be one of: {', '.join(allowed)}")
    return value


def _names(fields: dict[str, Any], name: str) -> tuple[str, ...]:
    value = fields.get(name, [])
    values = value if isinstance(value, list) else [value]
    return tuple(str(v).lower() if isinstance(v, bool) else _text({name: v}, name) for v in values)
