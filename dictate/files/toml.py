"""Settings files that users may edit."""

import tomllib
from pathlib import Path
from typing import Any

from dictate.errors import DictateError
from dictate.files.disk import read_file


def read_toml(path: Path) -> dict[str, Any]:
    """Empty if there is no such file."""
    from dictate.files.text import decode

    if not path.is_file() or not (data := read_file(path)).strip():
        return {}
    try:
        return tomllib.loads(decode(data, str(path)).text)
    except tomllib.TOMLDecodeError as error:
        raise DictateError(f"Cannot use {path}: {error}.") from error
