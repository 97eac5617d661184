"""Loads the shared library that is built from Go."""

import ctypes
import functools
from ctypes import c_char_p, c_size_t, c_uint64, c_void_p
from pathlib import Path
from typing import Any

ERROR_BYTES = 1024

_RESULT: list[Any] = [c_void_p] * 4
_FUNCTIONS: dict[str, tuple[Any, list[Any]]] = {
    "morulaOpen": (c_size_t, [c_char_p, c_char_p]),
    "morulaObservationSize": (c_size_t, [c_size_t]),
    "morulaReset": (None, [c_size_t, c_uint64, *_RESULT]),
    "morulaStep": (c_size_t, [c_size_t, c_void_p, *_RESULT, c_char_p]),
    "morulaSave": (c_size_t, [c_size_t] * 3),
    "morulaRestore": (None, [c_size_t] * 3),
    "morulaFree": (None, [c_size_t]),
}


@functools.cache
def load() -> ctypes.CDLL:
    """Loads it on first use, since Go's threads do not survive a fork."""
    path = Path(__file__).with_name("libmorula.so")
    if not path.exists():
        raise FileNotFoundError(f"{path} is missing: run `make python` in the checkout, and install again")
    library = ctypes.CDLL(str(path))
    for name, (result, arguments) in _FUNCTIONS.items():
        function = getattr(library, name)
        function.restype, function.argtypes = result, arguments
    return library
