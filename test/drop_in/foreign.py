"""Calls a C library through ctypes without declaring each function."""

import ctypes
from typing import Any, Callable


class Pointer(ctypes.c_void_p):
    """ctypes leaves a subclass as it is, where it would turn c_void_p into an int."""


class Library:
    """Its functions return an int, and those of `pointers` a Pointer. Any int is passed as a whole word."""

    def __init__(self, library: ctypes.CDLL, result: type = ctypes.c_int) -> None:
        self.library, self.result = library, result

    @property
    def pointers(self) -> "Library":
        return Library(self.library, Pointer)

    def __getattr__(self, name: str) -> Callable[..., Any]:
        function = self.library[name]
        function.restype = self.result
        return lambda *arguments: function(
            *(ctypes.c_ssize_t(a) if isinstance(a, int) else a for a in arguments)
        )
