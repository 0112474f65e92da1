"""The floor: only `ast.parse`, on every core, with the collector off."""

import ast
import gc
import multiprocessing
import os
import sys
import warnings


def parse(path: str) -> None:
    with open(path, "rb") as file:
        ast.parse(file.read())


def prepare() -> None:
    gc.disable()
    warnings.simplefilter("ignore")


if __name__ == "__main__":
    paths = [
        os.path.join(folder, name)
        for folder, _, names in os.walk(sys.argv[1])
        for name in names
        if name.endswith((".py", ".pyi"))
    ]
    paths.sort(key=os.path.getsize, reverse=True)
    with multiprocessing.get_context("fork").Pool(initializer=prepare) as pool:
        pool.map(parse, paths, chunksize=4)
