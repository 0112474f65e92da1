"""Reads the arguments that are written out in full."""

from __future__ import annotations

import ast


def is_absent(node: ast.expr | None) -> bool:
    return node is None or (isinstance(node, ast.Constant) and not node.value)


def literal_text(node: ast.expr | None) -> str | None:
    if isinstance(node, ast.JoinedStr):
        parts = [literal_text(part) for part in node.values]
        return None if None in parts else "".join(part or "" for part in parts)
    if isinstance(node, ast.Constant) and isinstance(node.value, str):
        return node.value
    return None


def literal_texts(node: ast.expr | None) -> list[str] | None:
    """The strings of a list or tuple that holds nothing else."""
    if not isinstance(node, (ast.List, ast.Tuple)):
        return None
    texts = [text for text in map(literal_text, node.elts) if text is not None]
    return texts if len(texts) == len(node.elts) else None
