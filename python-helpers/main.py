"""Entry point of the helper. Run it as `python -I -S -B main.py`."""

import os
import sys

if __name__ == "__main__":
    # Last, so that nothing here can stand in for a module of the standard library.
    sys.path.append(os.path.dirname(os.path.abspath(__file__)))
    from oracle_helper.server import main

    main()
