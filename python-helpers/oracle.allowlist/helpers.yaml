files:
  - main.py
  - replay/claims.py
  - replay/tracer.py
rows:
  - file: main.py
    qualname: <module>
    kind: sys.path
    count: 1
    class: process bootstrap
    reason: An isolated interpreter does not have the script's folder on its path.
  - file: replay/claims.py
    qualname: import_file
    kind: sys.modules
    count: 1
    class: process bootstrap
    reason: The claims and the callable must share the module that one imports from the other.
  - file: replay/claims.py
    qualname: import_file
    kind: sys.path
    count: 1
    class: process bootstrap
    reason: Claims may import the fixture's modules.
  - file: replay/tracer.py
    qualname: run_traced
    kind: sys.argv
    count: 1
    class: subprocess entry
    reason: The entry must see the arguments that it would have as a script.
  - file: replay/tracer.py
    qualname: run_traced
    kind: sys.modules
    count: 1
    class: subprocess entry
    reason: The fixture's modules must shadow those that the tracer has imported.
  - file: replay/tracer.py
    qualname: run_traced
    kind: sys.path
    count: 1
    class: subprocess entry
    reason: The entry must see the fixture's roots.
