"""Fails if files import each other in a circle.

import-linter compares siblings, and so misses a circle through a package's `__init__.py`.
"""

import sys
from graphlib import CycleError, TopologicalSorter

import grimp

graph = grimp.build_graph("device", "drivers", "rules", cache_dir=None)
imports = {module: graph.find_modules_directly_imported_by(module) for module in graph.modules}
try:
    TopologicalSorter(imports).prepare()
except CycleError as error:
    sys.exit(f"Break this circle of imports: {' -> '.join(reversed(error.args[1]))}")
