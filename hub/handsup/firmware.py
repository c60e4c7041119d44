"""The firmware that came with this hub."""

from pathlib import Path

import handsup_pad


def board_files() -> dict[str, Path]:
    """Each path on a board, and the file to copy there.

    `main.py` is last, so that a new board whose copying was cut short starts nothing.
    """
    package = Path(handsup_pad.__file__).parent
    root = package.parent
    files = {path.relative_to(root).as_posix(): path for path in sorted(package.rglob("*.py"))}
    # A wheel cannot claim the name main.py in site-packages.
    installed = root / "handsup_pad_main.py"
    return files | {"main.py": installed if installed.exists() else root / "main.py"}
