"""The Jinja environment, and the colours and keys that every view shares."""

import re
from base64 import b64encode
from functools import cache, lru_cache
from pathlib import Path
from string import ascii_uppercase

from jinja2 import Environment, FileSystemLoader, StrictUndefined
from markupsafe import Markup, escape

from ..scores import SCORE_NAMES, percent, points

# Light fills under black letters read equally well on the light and the dark theme.
COLOURS = [
    *("#7cc4f0", "#f5b942", "#6fd6b0", "#e9a3cb", "#f0e760", "#bdb0f5"),
    *("#ff9f80", "#b3de69", "#9fe3ec", "#d9b990", "#c9c9c9", "#ffd0d6"),
]
KEYS = ascii_uppercase  # more groups than this go without keys

# Each part has its own templates. The core's come first, so that a part's CSS overrides theirs.
CORE_TEMPLATES = Path(__file__).with_name("templates")
PARTS_TEMPLATES = set(CORE_TEMPLATES.parents[1].glob("*/templates")) - {CORE_TEMPLATES}
TEMPLATE_FOLDERS = [CORE_TEMPLATES, *sorted(PARTS_TEMPLATES)]


def colour(index: int) -> str:
    return COLOURS[index % len(COLOURS)]


@lru_cache(maxsize=1024, typed=True)
def chip(text: object, index: int) -> Markup:
    """Text on a group's colour. The style is inline so that it survives in a saved notebook."""
    return Markup(
        f'<span style="background-color:{colour(index)};color:#000;padding:0 4px;'
        f'border-radius:4px;white-space:nowrap">{escape(text)}</span>'
    )


@cache
def key(index: int) -> Markup:
    return chip(KEYS[index], index)


def prose(text: str) -> Markup:
    """Text as typed, but for `code` in backticks. Code of several lines keeps them."""

    def code(match: re.Match[str]) -> str:
        source = match[1] or match[2]
        style = ' style="display:block;white-space:pre-wrap"' if "\n" in source else ""
        return f"<code{style}>" + source.strip("\n") + "</code>"

    return Markup(re.sub(r"```\w*\n(.+?)```|`([^`]+)`", code, str(escape(text)), flags=re.S))


def data_uri(media_type: str, content: bytes) -> str:
    return f"data:{media_type};base64,{b64encode(content).decode()}"


def printable(text: str) -> str:
    """Text with a sign in the place of each character that XML, and so SVG, does not allow."""
    return re.sub(r"[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]", "\ufffd", text)


def as_image(svg: str, description: str) -> Markup:
    """A picture that survives in a notebook that is not yet trusted, where <svg> is removed."""
    return Markup('<img alt="{}" src="{}" style="max-width:100%;background-color:#fff">').format(
        description, data_uri("image/svg+xml", printable(svg).encode())
    )


def without_mathjax(html: str) -> str:
    """Keep JupyterLab from typesetting whatever stands between two dollar signs."""
    return f'<div class="tex2jax_ignore mathjax_ignore">{html}</div>'


@cache
def stylesheet() -> Markup:
    files = [file for folder in TEMPLATE_FOLDERS for file in sorted(folder.glob("*.css"))]
    rules = "".join(file.read_text(encoding="utf-8") for file in files)
    return Markup(f"<style>{rules}</style>")


@cache
def key_handler() -> Markup:
    """The kit's one script. In an HTML widget a <script> does not run, but an onload does."""
    script = environment.get_template("keys.js").render()
    return Markup('<style onload="{}"></style>').format(script)


environment = Environment(
    loader=FileSystemLoader(TEMPLATE_FOLDERS),
    autoescape=True,
    extensions=["jinja2.ext.do"],
    undefined=StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
    auto_reload=False,
)
environment.filters.update(percent=percent, points=points, prose=prose, chip=chip)
environment.filters["n"] = "{:,}".format
environment.globals.update(key=key, colour=colour, KEYS=KEYS, SCORE_NAMES=SCORE_NAMES)


def render(template: str, macro: str, *arguments: object, **named: object) -> Markup:
    """Call one macro of a template."""
    module = environment.get_template(f"{template}.html").module
    return Markup(getattr(module, macro)(*arguments, **named))


def fold(label: str, *parts: Markup) -> Markup:
    return render("parts", "folded", label, parts)


def note(text: str, tone: str = "info", lead: str = "") -> Markup:
    """A boxed remark. The tone is "right", "wrong" or "info"; `lead` says the same in words."""
    return render("parts", "note", text, tone, lead) if text else Markup()
