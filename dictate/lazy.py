"""A package's public names, each imported on first use.

A command then pays only for what it needs. And threads import as they go: if a package imported its
modules, one thread coming by the package and another by a module would deadlock.
"""

from collections.abc import Callable
from importlib import import_module
from typing import Any


def exports(package: str, **homes: str) -> Callable[[str], Any]:
    """The package's `__getattr__`. `homes` gives each name's module within it."""

    def find(name: str) -> Any:
        if name not in homes:
            raise AttributeError(f"module {package!r} has no attribute {name!r}")
        return getattr(import_module(f"{package}.{homes[name]}"), name)

    return find
