"""Says which interpreter this is. Also runs alone, on any Python 3, to probe one."""

import sys


def _dotted(version: "sys._version_info") -> str:
    release = ".".join(str(part) for part in version[:3])
    if version.releaselevel == "final":
        return release
    return release + "-" + version.releaselevel + str(version.serial)


def identify() -> str:
    """One line such as `python cpython 3.12.1`, the same on every system."""
    words = ["python", sys.implementation.name, _dotted(sys.version_info)]
    if sys.implementation.name != "cpython":
        words.append(_dotted(sys.implementation.version))
    return " ".join(words)


if __name__ == "__main__":
    print(identify())
