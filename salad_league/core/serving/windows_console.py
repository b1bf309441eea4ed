"""Makes Windows's console window safe to leave a server in."""

import ctypes
import sys
import time
from collections.abc import Callable

_STANDARD_INPUT, _CLOSE_EVENT = -10, 2
_QUICK_EDIT, _EXTENDED_FLAGS = 0x40, 0x80
_GRACE_SECONDS = 20  # Windows ends the process sooner
_handlers: list[object] = []  # Windows holds only their addresses


def prepare(stop: Callable[[], object]) -> None:
    """Has closing the window call `stop`, and keeps a click in it from pausing the site."""
    if sys.platform == "win32":
        kernel = ctypes.windll.kernel32

        def on_event(event: int) -> bool:
            if event >= _CLOSE_EVENT:  # or logging off, or shutting down
                stop()
                time.sleep(_GRACE_SECONDS)  # the process is killed as soon as this returns
            return False

        _handlers.append(ctypes.WINFUNCTYPE(ctypes.c_int, ctypes.c_uint)(on_event))
        kernel.SetConsoleCtrlHandler(_handlers[-1], True)
        # Without "quick edit", in which a click selects text and blocks whoever writes a log.
        keyboard = ctypes.c_void_p(kernel.GetStdHandle(_STANDARD_INPUT))
        mode = ctypes.c_uint()
        if kernel.GetConsoleMode(keyboard, ctypes.byref(mode)):
            kernel.SetConsoleMode(keyboard, mode.value & ~_QUICK_EDIT | _EXTENDED_FLAGS)
