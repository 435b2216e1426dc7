"""`chronicle`: the tale so far as a file."""

import argparse
from pathlib import Path

from assistant.cli.printing import print_document, print_line
from assistant.display import chronicle
from assistant.errors import Problem, cause_of
from assistant.files.whole import write_at_once
from assistant.saves import save_folder


def run(options: argparse.Namespace) -> None:
    save = save_folder.find(options.save)
    ledger = save_folder.open_game(save, read_only=True)
    path = (
        Path(options.output) if options.output else save.with_suffix(".md" if options.format == "markdown" else ".html")
    )
    if path.exists() and path.samefile(save):
        raise Problem(f"{path} is the save itself; give --output another name.")
    if path.is_file() and path.stat().st_size and not chronicle.is_a_chronicle(path):
        raise Problem(f"{path} is not a chronicle, so I have left it untouched; give --output another name.")
    if path.suffix and path.suffix.lower() not in chronicle.FORMATS:
        raise Problem(
            f"I write a chronicle as HTML or Markdown, and not as {path.suffix}; end its name in .html or .md."
        )
    is_markdown = (options.format or chronicle.FORMATS.get(path.suffix.lower())) == "markdown"
    text = chronicle.as_markdown(ledger) if is_markdown else chronicle.as_html(ledger)
    if options.output == "-":
        print_document(text)
        return
    _write(path, text.encode())
    print_line(f"The chronicle is in {path}")


def _write(path: Path, data: bytes) -> None:
    try:
        # A pipe or a device is no file to put another in the place of.
        write_at_once(path, data) if path.is_file() or (
            path.parent.is_dir() and not path.exists()
        ) else path.write_bytes(data)
    except OSError as error:
        raise Problem(f"I can't write {path} ({cause_of(error)}); any file that was there is as it was.") from error
