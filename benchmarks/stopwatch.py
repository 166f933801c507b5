"""Runs a command, and prints its seconds, CPU seconds and peak bytes.

It is a tiny process of its own because on Linux a child's peak memory starts at its parent's.
"""

import os
import subprocess
import sys
import time

started = time.perf_counter()
child = subprocess.Popen(sys.argv[1:], stdout=sys.stderr)
if hasattr(os, "wait4"):
    _, status, usage = os.wait4(child.pid, 0)
    child.returncode = os.waitstatus_to_exitcode(status)
    cpu, peak = usage.ru_utime + usage.ru_stime, usage.ru_maxrss * (1 if sys.platform == "darwin" else 1024)
else:
    child.wait()
    cpu = peak = float("nan")
print(time.perf_counter() - started, cpu, peak)
sys.exit(child.returncode)
