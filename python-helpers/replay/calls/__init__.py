"""Records which function each call site reaches. No generated test holds these files.

They run from a copy of `replay` under another name, which no module of a fixture is likely to have.
"""
