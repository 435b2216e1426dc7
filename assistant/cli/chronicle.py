"""`chronicle`: the tale so far as a file."""

import argparse
from pathlib import Path

from assistant.cli.printing import print_document, print_line
from assistant.display import chronicle
from assistant.errors import Problem
from assistant.saves import save_folder


def run(options: argparse.Namespace) -> None:
    save = save_folder.find(options.save)
    ledger = save_folder.open_game(save, read_only=True)
    named_markdown = (options.output or "").lower().endswith((".md", ".markdown"))
    markdown = options.format == "markdown" or (options.format is None and named_markdown)
    text = chronicle.as_markdown(ledger) if markdown else chronicle.as_html(ledger)
    if options.output == "-":
        print_document(text)
        return
    path = Path(options.output) if options.output else save.with_suffix(".md" if markdown else ".html")
    if path.exists() and path.samefile(save):
        raise Problem(f"{path} is the save itself; give --output another name.")
    path.write_bytes(text.encode())
    print_line(f"The chronicle is in {path}")
