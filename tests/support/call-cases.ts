// Programs whose lines say what is observed on them, as `# name -> target`. No other line has any.
// `hide` keeps a value's class from the compiler.

const SHAPES = `
from hidden import hide
import asyncio, functools, threading, concurrent.futures

class Base:
    def open(self, *args, **keywords): return self
    def shut(self): pass
class Box(Base):
    def open(self, *args, **keywords): return self
    @classmethod
    def make(cls): pass
    @staticmethod
    def size(): pass
    def __call__(self): pass
    def items(self): yield 1
    async def wait(self): pass
    async  def \\
      late(self): pass
    def __enter__(self): pass
    def __exit__(self, *error): pass
    def mark(self, *given): return self.apply if not given else given[0]
    def apply(self, function): return function
    def é(self): pass
def plain(*args): pass

box = hide(Box())
box.open()  # open -> Box.open
box.shut()  # shut -> Base.shut
box.make(); box.size()  # make -> Box.make; size -> Box.size
hide(Box).open(box)  # open -> Box.open
box.open(*[1], **{"a": 2})  # open -> Box.open
box.open(None, None, None, a=1)  # open -> Box.open
box.open(one for one in [])  # open -> Box.open
box.open(1 if hide(1) else 2, hide(box).shut())  # open -> Box.open; shut -> Base.shut
(box
    .open()  # open -> Box.open
    .shut(  # shut -> Base.shut
    ))
"😀é" and box.é()  # é -> Box.é
f"{box.size()}"  # size -> Box.size
list(box.items())  # items -> Box.items
asyncio.run(box.wait())  # wait -> Box.wait
asyncio.run(box.late())  # late -> Box.late
box.kind, box.twin, box.bound = Box, box, functools.partial(plain, 1)
box.kind()  # kind -> Box
box.twin()  # twin -> Box.__call__
box.bound()  # bound -> plain
box.made, box.short, box.outside = type("Box", (Box,), {}), lambda: 1, threading.Event
box.made(); box.short(); box.outside(); hide([]).append(1)
with box.open(): pass  # open -> Box.open
with box.open() as one, box.open():  # open -> Box.open; open -> Box.open
    hide(1)
@box.mark()  # mark -> Box.mark
@box.apply  # apply -> Box.apply
def marked(): pass
def each(things):
    for thing in things:
        try: pass
        finally: thing.open()  # open -> Base.open, Box.open
each([box] * 3000 + [Base()])
def last(things): return [thing.items() for thing in things]  # items -> Box.items
last([{}] * 3000 + [box])
def far(thing): thing.shut()  # shut -> Base.shut
threading.Thread(target=far, args=[box]).start()
class Child(hide(Box)):
    def open(self): super().open()  # open -> Box.open
hide(Child()).open()  # open -> Child.open
def generic[T](value: T): pass
box.generic = generic
box.generic(1)  # generic -> generic
`;

const WRAPPERS = `
from hidden import hide
import contextlib, functools

def polite(function):
    @functools.wraps(function)
    def wrapper(*args): return hide(function)(*args)
    return wrapper
def rude(function):
    def wrapper(*args): return hide(function)(*args)
    return wrapper
def compiled(function):
    def stand_in(*args): pass
    space = {}
    exec("def made(*args): pass", space)
    stand_in.__code__ = space["made"].__code__
    return functools.update_wrapper(stand_in, function)
class Counted:
    def __init__(self, function): self.function = function
    def __call__(self): pass
def documented(): "Words."
def closure():
    def inner(): pass
    return inner
def borrower():
    @functools.wraps(documented)
    def inner(): pass
    return inner

class Box:
    @polite
    @polite
    def one(self): pass
    @polite
    def other(self): pass
    @rude
    @rude
    def two(self): pass
    @functools.lru_cache
    def three(self): pass
    @contextlib.contextmanager
    def four(self): yield
    @compiled
    def five(self): pass
    @Counted
    def six(): pass
    @functools.wraps(documented)
    def seven(self): pass
    if hide(False):
        def twin(self): pass
    else:
        def twin(self): pass

box = hide(Box())
box.one()  # one -> Box.one
box.two()  # two -> Box.two
box.three()  # three -> Box.three
with box.four(): pass  # four -> Box.four
box.five()  # five -> Box.five
box.six()  # six -> Box.six
box.seven()  # seven -> Box.seven
box.twin()  # twin -> Box.twin~2
for box.any in [box.one, box.other]:
    box.any()  # any -> Box.one, Box.other
box.inner, box.alias, box.borrowed = closure(), box.two, borrower()
box.inner()  # inner -> closure.inner
box.alias(); box.borrowed()
`;

const UNDISTURBED = `
from hidden import hide
import os, sys, weakref
touched = []
class Touchy(type):
    def __getattribute__(cls, name): touched.append(name); return type.__getattribute__(cls, name)
    def __hash__(cls): touched.append("hash"); return 1
    def __eq__(cls, other): touched.append("eq")
class Proxy(metaclass=Touchy):
    def __getattribute__(self, name): touched.append(name); raise AttributeError(name)
    __dict__ = __class__ = __wrapped__ = property(touched.append)
    def __bool__(self): touched.append("bool")
    def __call__(self): pass
class Box:
    def open(self): pass
    def forked(self): pass
    def deep(self): self = hide(self); self.deep()  # deep -> Box.deep
def closure(held):
    def inner(): held
    return inner

box = hide(Box())
box.kind = Proxy
touched.clear()
box.proxy = box.kind()  # kind -> Proxy
box.proxy()  # proxy -> Proxy.__call__
box.inner = closure(box.proxy)
box.inner()  # inner -> closure.inner
assert touched == [], touched
box.open()  # open -> Box.open
try: box.deep()  # deep -> Box.deep
except RecursionError: pass
if os.fork() == 0:
    box.forked()
    sys.exit()
os.wait()
gone = list(map(weakref.ref, [box, box.inner, box.proxy]))
del box
assert [hide(one)() for one in gone] == [None] * 3
`;

const BYTES = 'from hidden import hide\nclass Box:\n\tdef open(self): pass\n';

export const CALL_CASES: Record<string, { text: string; encoding?: BufferEncoding }> = {
  'each way to write a call': { text: SHAPES },
  'a decorated function is the target, and never its wrapper': { text: WRAPPERS },
  'watching runs none of the code of what is called, and keeps nothing alive': {
    text: UNDISTURBED,
  },
  'a byte order mark, tabs and CRLF': {
    text: `\ufeff${BYTES}"😀"; hide(Box()).open()  # open -> Box.open\n`.replaceAll('\n', '\r\n'),
  },
  'a declared encoding': {
    text: `# coding: latin-1\n${BYTES}"éé"; hide(Box()).open()  # open -> Box.open\n`,
    encoding: 'latin1',
  },
};
