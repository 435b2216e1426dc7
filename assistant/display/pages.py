"""HTML from templates. Everything is escaped, so players' text is never markup."""

from pathlib import Path
from typing import Any

from jinja2 import Environment, FileSystemLoader, StrictUndefined

from assistant.display import drawings, forms
from assistant.language.text.dictation import LONGEST_DICTATION

STATIC = Path(__file__).with_name("static")

_TEMPLATES = Environment(
    loader=FileSystemLoader(Path(__file__).with_name("templates")),
    autoescape=True,
    undefined=StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
    auto_reload=False,
)
_TEMPLATES.globals |= {"ring": drawings.ring, "column": drawings.column, "longest_words": LONGEST_DICTATION}
_TEMPLATES.filters |= {
    "key": forms.short_key,
    "button_key": forms.key_of,
    "basis_key": forms.basis_of,
    "option_key": forms.option_key,
    "kind": lambda one: type(one).__name__,
}


def render(template: str, /, **values: Any) -> str:
    return _TEMPLATES.get_template(template).render(values)


def part(name: str, *values: Any) -> str:
    """A macro, by its template's name and its own: "board.heading"."""
    template, _, macro = name.partition(".")
    return str(getattr(_TEMPLATES.get_template(f"{template}.html").module, macro)(*values))
