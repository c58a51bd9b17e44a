"""Reads a file's change time on Windows, where os.stat does not report it."""

import ctypes
import functools
from pathlib import Path
from typing import Any

_READ_ATTRIBUTES, _SHARE_ALL, _OPEN_EXISTING, _BACKUP_SEMANTICS = 0x80, 0x7, 3, 0x02000000
_FILE_BASIC_INFO, _CHANGE_TIME = 0, 3
_UNIX_EPOCH = 116_444_736_000_000_000
"""In Windows' units of 100 ns since 1601."""


def change_time_ns(path: Path) -> int:
    """When the file's contents or attributes last changed. 0 where the disk does not record it."""
    kernel = _kernel32()
    # Opening it only for its attributes does not lock out other programs.
    opened = kernel.CreateFileW(str(path), _READ_ATTRIBUTES, _SHARE_ALL, None, _OPEN_EXISTING, _BACKUP_SEMANTICS, None)
    if opened == -1:
        return 0
    handle, info = ctypes.c_void_p(opened), (ctypes.c_int64 * 5)()
    kernel.GetFileInformationByHandleEx(handle, _FILE_BASIC_INFO, info, ctypes.sizeof(info))
    kernel.CloseHandle(handle)
    return max(int(info[_CHANGE_TIME]) - _UNIX_EPOCH, 0) * 100


@functools.cache
def _kernel32() -> Any:
    kernel = vars(ctypes)["WinDLL"]("kernel32")
    kernel.CreateFileW.restype = ctypes.c_ssize_t
    return kernel
