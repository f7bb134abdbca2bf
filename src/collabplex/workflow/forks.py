"""Starting a job in milliseconds, as a fork of a process that has imported its libraries.

Most jobs are shorter than their imports. Each still has a process of its own, so that none can
affect another. The standard library's fork server would import Snakemake anew in each of them.
"""

import contextlib
import gc
import importlib
import json
import logging
import os
import runpy
import socket
import subprocess
import sys
import tempfile
import threading
import traceback
from collections.abc import Iterable
from typing import NoReturn

from collabplex._core.parallel import allow_forks
from collabplex.workflow.warm_up import warm_up

VARIABLE = "COLLABPLEX_FORK"

_THREAD_LIMITS = ("OMP", "GOTO", "OPENBLAS", "MKL", "NUMEXPR")
_LONGEST_REQUEST = 1 << 16


def can_fork() -> bool:
    """Tell whether jobs may be forked. Elsewhere than on Linux, system libraries do not bear it."""
    return sys.platform == "linux" and os.environ.get(VARIABLE, "").lower() != "off"


class ForkServer:
    """Runs scripts for any number of threads. It starts on first use, and ends with its owner."""

    def __init__(self) -> None:
        self._lock = threading.Lock()
        self._server: subprocess.Popen[bytes] | None = None

    def run(self, script: str, modules: Iterable[str], environment: dict[str, str]) -> int | None:
        """Run a script that needs `modules`. Give its exit status, or None if it was killed."""
        request = json.dumps([script, sorted(modules), environment]).encode()
        reading, writing = os.pipe()
        with os.fdopen(reading, "rb") as answer:
            try:
                with self._lock:
                    if self._server is None or self._server.poll() is not None:
                        self._start()
                    socket.send_fds(self._channel, [request], [writing])
            finally:
                os.close(writing)
            status = answer.read(1)
        return status[0] if status else None

    def close(self) -> None:
        """Let the server end, and wait for it."""
        if self._server:
            self._channel.close()
            self._server.wait()

    def _start(self) -> None:
        self._channel, theirs = socket.socketpair(type=socket.SOCK_SEQPACKET)
        # Libraries read these when they are imported, and a fork inherits no threads. A job
        # with several threads shares out its work by itself.
        limits = {f"{library}_NUM_THREADS": "1" for library in _THREAD_LIMITS}
        limits["JE_ARROW_MALLOC_CONF"] = "background_thread:false"
        with theirs:
            # -P keeps the user's own modules in the study's folder from shadowing a library.
            self._server = subprocess.Popen(
                [sys.executable, "-P", "-m", __name__, str(theirs.fileno())],
                pass_fds=[theirs.fileno()],
                env=os.environ | limits,
            )


def _serve(channel: socket.socket) -> None:
    gc.disable()
    while True:
        request, answers, _, _ = socket.recv_fds(channel, _LONGEST_REQUEST, 1)
        _reap(os.WNOHANG if request else 0)
        if not request:
            os._exit(0)
        script, modules, environment = json.loads(request)
        # What fails here fails again in the job, which reports it.
        with contextlib.suppress(Exception):
            for module in modules:
                importlib.import_module(module)
            warm_up()
        # Otherwise each job's first collection would touch, and so copy, all that is imported.
        gc.freeze()
        if os.fork() == 0:
            channel.close()
            os.environ.update(environment)
            _run_job(script, answers[0])
        os.close(answers[0])


def _reap(options: int) -> None:
    with contextlib.suppress(ChildProcessError):
        while os.waitpid(-1, options)[0]:
            pass


def _run_job(script: str, answer: int) -> NoReturn:
    status = 1
    try:
        os.set_inheritable(answer, False)
        gc.enable()
        tempfile.tempdir = None
        allow_forks()
        runpy.run_path(script, run_name="__main__")
        status = 0
    except SystemExit as stop:
        status = int(bool(stop.code))
        if isinstance(stop.code, str):
            print(stop.code, file=sys.stderr)
    except BaseException:
        traceback.print_exc()
    finally:
        with contextlib.suppress(OSError):
            # A pool of workers gives its semaphores back when it is collected.
            gc.collect()
            logging.shutdown()
            sys.stdout.flush()
            sys.stderr.flush()
        with contextlib.suppress(OSError):
            os.write(answer, bytes([status]))
        # Taking the interpreter down in order lasts longer than many a job.
        os._exit(status)


if __name__ == "__main__":
    with contextlib.suppress(KeyboardInterrupt):
        _serve(socket.socket(fileno=int(sys.argv[1])))
