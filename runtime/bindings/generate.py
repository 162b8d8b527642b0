"""Writes the bindings, and the tables of the API pages, from `gftune describe --json`.

Usage: generate.py GFTUNE [--check], in the project's root. With --check it only compares.
A language is a module here whose `files` gives each file's whole text.
"""

import json
import subprocess
import sys
from pathlib import Path

import for_pages
import for_python
import for_rust
import for_rust_sys

WRITERS = (for_pages.files, for_python.files, for_rust.files, for_rust_sys.files)


def main(command: str, *flags: str) -> int:
    described = json.loads(subprocess.check_output([command, "describe", "--json"]))
    described["operations"] = [
        each for each in described["operations"] if each["access"] != "timing"
    ]
    files = {Path(name): text for write in WRITERS for name, text in write(described).items()}
    stale = [path for path, text in files.items() if not path.exists() or path.read_text() != text]
    for path in stale:
        if "--check" in flags:
            print(f"{path} differs from the declarations: run `make generate`", file=sys.stderr)
        else:
            path.write_text(files[path])
    return 1 if stale and "--check" in flags else 0


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
