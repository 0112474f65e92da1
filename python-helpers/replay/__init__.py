"""The driver that runs a scenario. It is the only Python here that runs fixture code.

Its files are joined into each generated test module, which `observe` and `replay` run too. So they
use the standard library alone, and share one set of names.
"""
