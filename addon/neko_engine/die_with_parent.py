"""Become a program that dies with its parent: `die_with_parent.py PID PROGRAM ARGUMENT...`.

A script, because `preexec_fn` can deadlock in a process that has threads.
"""

import ctypes
import os
import signal
import sys

PR_SET_PDEATHSIG = 1

if __name__ == "__main__":
    parent, *command = sys.argv[1:]
    if sys.platform == "linux":
        ctypes.CDLL(None).prctl(PR_SET_PDEATHSIG, signal.SIGKILL)
    # The parent may have died before the kernel was asked to watch it.
    if os.getppid() == int(parent):
        os.execvp(command[0], command)
