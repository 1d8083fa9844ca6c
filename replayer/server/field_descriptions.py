"""Copies the docstring under each field of a TypedDict into its JSON schema.

Pydantic's own option for this skips inherited fields, and would parse the source at every start.
"""

import ast
import inspect
import sys
from functools import cache
from itertools import pairwise
from typing import Any

from typing_extensions import get_original_bases, is_typeddict


def describe_fields(schemas: dict[str, Any]) -> None:
    modules = [
        module for name, module in sys.modules.copy().items() if name.startswith("replayer.")
    ]
    classes = {each for module in modules for each in vars(module).values() if is_typeddict(each)}
    described = set()
    for cls in (cls for cls in classes if cls.__name__ in schemas):
        if cls.__name__ in described:
            raise TypeError(f"Two schemas are named {cls.__name__}. Rename one of them.")
        described.add(cls.__name__)
        for field, text in _docstrings(cls).items():
            schemas[cls.__name__]["properties"][field]["description"] = text


@cache
def _docstrings(cls: type) -> dict[str, str]:
    found: dict[str, str] = {}
    for base in filter(is_typeddict, get_original_bases(cls)):
        found |= _docstrings(base)
    [definition] = ast.parse(inspect.getsource(cls)).body
    for pair in pairwise(ast.iter_child_nodes(definition)):
        match pair:
            case ast.AnnAssign(target=ast.Name(field)), ast.Expr(ast.Constant(str(text))):
                found[field] = inspect.cleandoc(text)
    return found
