"""A seccomp filter that allows the system calls of numerical code, and refuses the rest."""

import errno
import os
import struct

# The architecture's audit code, and its column in the tables below.
ARCHITECTURES = {"x86_64": (0xC000003E, 0), "aarch64": (0xC00000B7, 1)}
HARMLESS = {
    "read": (0, 63), "write": (1, 64), "readv": (19, 65), "writev": (20, 66), "pread64": (17, 67),
    "pwrite64": (18, 68), "close": (3, 57), "lseek": (8, 62), "fstat": (5, 80), "stat": (4, None),
    "lstat": (6, None), "newfstatat": (262, 79), "statx": (332, 291), "access": (21, None),
    "faccessat": (269, 48), "faccessat2": (439, 439), "readlink": (89, None),
    "readlinkat": (267, 78), "getdents64": (217, 61), "getcwd": (79, 17), "dup": (32, 23),
    "dup2": (33, None), "dup3": (292, 24), "fsync": (74, 82), "ftruncate": (77, 46),
    "mmap": (9, 222), "munmap": (11, 215), "mremap": (25, 216), "mprotect": (10, 226),
    "madvise": (28, 233), "brk": (12, 214), "mbind": (237, 235), "futex": (202, 98),
    "set_robust_list": (273, 99), "rseq": (334, 293), "sched_yield": (24, 124),
    "sched_getaffinity": (204, 123), "rt_sigaction": (13, 134), "rt_sigprocmask": (14, 135),
    "rt_sigreturn": (15, 139), "sigaltstack": (131, 132), "restart_syscall": (219, 128),
    "setitimer": (38, 103), "getitimer": (36, 102), "nanosleep": (35, 101),
    "clock_nanosleep": (230, 115), "clock_gettime": (228, 113), "clock_getres": (229, 114),
    "gettimeofday": (96, 169), "time": (201, None), "times": (100, 153), "getrusage": (98, 165),
    "poll": (7, None), "ppoll": (271, 73), "select": (23, None), "pselect6": (270, 72),
    "getpid": (39, 172), "gettid": (186, 178), "getppid": (110, 173), "getuid": (102, 174),
    "geteuid": (107, 175), "getgid": (104, 176), "getegid": (108, 177), "uname": (63, 160),
    "sysinfo": (99, 179), "getrandom": (318, 278), "exit": (60, 93), "exit_group": (231, 94),
}  # fmt: skip
# Safe only where Landlock keeps them inside the scratch folder.
FILE_CHANGES = {
    "unlink": (87, None), "unlinkat": (263, 35), "rename": (82, None), "renameat": (264, 38),
}  # fmt: skip
CHECKED = {
    "open": (2, None), "openat": (257, 56), "clone": (56, 220), "clone3": (435, 435),
    "fcntl": (72, 25),
}  # fmt: skip

_LOAD, _AND, _IF_EQUAL, _IF_ABOVE, _IF_ANY, _RETURN = 0x20, 0x54, 0x15, 0x25, 0x45, 0x06
_CLONE_THREAD, _F_SETFL, _F_DUPFD_CLOEXEC = 0x10000, 4, 1030
Instruction = tuple[int, int, int, int]
ALLOW: Instruction = (_RETURN, 0, 0, 0x7FFF0000)
REFUSE: Instruction = (_RETURN, 0, 0, 0x50000 | errno.EACCES)
# The C library falls back to clone, whose flags a filter can see.
MISSING: Instruction = (_RETURN, 0, 0, 0x50000 | errno.ENOSYS)


def _argument(position: int) -> Instruction:
    return _LOAD, 0, 0, 16 + 8 * position


def _opening(flags: int, may_write: bool) -> list[Instruction]:
    if not may_write:
        writing = os.O_WRONLY | os.O_RDWR | os.O_CREAT | os.O_TRUNC
        return [_argument(flags), (_IF_ANY, 0, 1, writing), REFUSE, ALLOW]
    # Before its third version, Landlock lets a file be emptied by opening it to read.
    mode = (_AND, 0, 0, os.O_TRUNC | os.O_WRONLY | os.O_RDWR)
    return [_argument(flags), mode, (_IF_EQUAL, 0, 1, os.O_TRUNC), REFUSE, ALLOW]


def program(machine: str, *, may_write: bool) -> bytes:
    audit_code, column = ARCHITECTURES[machine]
    numbers = HARMLESS | CHECKED | (FILE_CHANGES if may_write else {})
    checks = {
        "open": _opening(1, may_write),
        "openat": _opening(2, may_write),
        "clone": [_argument(0), (_IF_ANY, 1, 0, _CLONE_THREAD), REFUSE, ALLOW],
        "clone3": [MISSING],
        # Later commands, such as F_SETOWN, can signal another process.
        "fcntl": [
            _argument(1),
            (_IF_EQUAL, 2, 0, _F_DUPFD_CLOEXEC),
            (_IF_ABOVE, 0, 1, _F_SETFL),
            REFUSE,
            ALLOW,
        ],
    }
    code = [(_LOAD, 0, 0, 4), (_IF_EQUAL, 1, 0, audit_code), REFUSE, (_LOAD, 0, 0, 0)]
    for call, by_architecture in numbers.items():
        if (number := by_architecture[column]) is not None:
            body = checks.get(call, [ALLOW])
            code += [(_IF_EQUAL, 0, len(body), number), *body]
    return b"".join(struct.pack("HBBI", *each) for each in [*code, REFUSE])
