import subprocess
import sys

SCRIPT = """
import pkgutil, sys
from importlib import import_module
import dictate, dictate.session.session
for _, name, is_package in pkgutil.iter_modules(dictate.__path__, "dictate."):
    before = set(sys.modules)
    if is_package and name not in before and name != "dictate.demo":
        import_module(name)
        print(*(each for each in set(sys.modules) - before if each.startswith(f"{name}.")))
"""


def test_no_package_that_threads_may_import_imports_its_own_modules():
    """One thread coming by the package, and another by a module, would deadlock."""
    done = subprocess.run([sys.executable, "-c", SCRIPT], capture_output=True, text=True)
    assert done.returncode == 0 and done.stdout.count("\n") > 3 and done.stdout.split() == []
