"""The engine's process. The Go package cmd/internal/engine describes the protocol."""

import collections
import contextlib
import importlib.metadata
import json
import os
import shutil
import struct
import subprocess
import sys
import tempfile
import threading
import weakref
from collections.abc import Iterator
from pathlib import Path
from typing import IO, Any, cast

import numpy as np
from gymnasium.error import ResetNeeded
from numpy.typing import NDArray

StrPath = str | os.PathLike[str]

GREETING = b"sandtable engine 3\n"
GREETING_SECONDS = 30.0
EXIT_SECONDS = 5.0
_LENGTHS = struct.Struct("=II")


class EngineError(RuntimeError):
    """The engine is missing, has died or is closed, or its opponent cannot play."""


class IllegalActionError(ValueError):
    """An action is not allowed. It has changed nothing."""

    rule: str = ""
    """The rule's number in the rulebook, if the action breaks one."""


class Engine:
    """A running engine. It ends when it is closed or collected, or when Python does."""

    def __init__(self, binary: StrPath | None) -> None:
        self._path = _find(binary)
        self.released: collections.deque[int] = collections.deque()
        """The states that Python has dropped, which the next request frees."""
        self._owner = os.getpid()
        self._lock = threading.Lock()
        self._fault = "the engine is closed"
        self._errors = tempfile.TemporaryFile()  # noqa: SIM115
        try:
            # A session of its own spares the engine the Ctrl-C that is meant for a prompt.
            self._process = subprocess.Popen(
                [self._path, "engine"],
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                stderr=self._errors,
                start_new_session=True,
                creationflags=getattr(subprocess, "CREATE_NEW_PROCESS_GROUP", 0),  # The same, on Windows.
            )
        except OSError as error:
            self._errors.close()
            raise EngineError(f"the engine {self._path} cannot start: {error}") from error
        self._requests = cast(IO[bytes], self._process.stdin)
        self._replies = cast(IO[bytes], self._process.stdout)
        self._stop = weakref.finalize(self, _stop, self._process, self._errors, self._owner)
        self._greet()

    def _greet(self) -> None:
        patience = threading.Timer(GREETING_SECONDS, self._process.kill)
        patience.start()
        with self._exchange():
            try:
                greeting = self._replies.readline(200)
            finally:
                patience.cancel()
        if greeting != GREETING:
            raise self._fail(f"is not a Sandtable engine of this package's release: it opens with {greeting!r}")

    def widen_pipe(self) -> None:
        """Let a large reply through in fewer turns, each of which waits for a core on a busy machine."""
        if sys.platform == "linux":
            import fcntl

            with contextlib.suppress(PermissionError):  # The user's pipes have used up their allowance.
                fcntl.fcntl(self._replies, fcntl.F_SETPIPE_SZ, 1 << 20)

    def call(self, op: str, floats: NDArray[np.float32] | None = None, /, **fields: Any) -> tuple[Any, bytes]:
        """Return the value and the arrays that answer a request, or raise its failure."""
        if os.getpid() != self._owner:
            raise EngineError("the engine belongs to another process: make the environment after the fork")
        with self._lock:
            if not self._stop.alive:
                raise EngineError(self._fault)
            release = [self.released.popleft() for _ in range(len(self.released))]
            line = {"op": op, "release": release, "floats": 0 if floats is None else floats.size, **fields}
            request = json.dumps(line).encode() + b"\n" + (b"" if floats is None else floats.tobytes())
            with self._exchange():
                self._requests.write(request)
                self._requests.flush()
                head, arrays = [self._read(size) for size in _LENGTHS.unpack(self._read(_LENGTHS.size))]
                reply = json.loads(head)
        if "failure" in reply:
            raise _exception(**reply["failure"])
        return reply["value"], arrays

    def _read(self, size: int) -> bytes:
        data = self._replies.read(size)
        if len(data) < size:
            raise EOFError
        return data

    @contextlib.contextmanager
    def _exchange(self) -> Iterator[None]:
        """Give the engine up if an exchange is cut short, since its reply would answer the next."""
        try:
            yield
        except (EOFError, BrokenPipeError):
            raise self._fail("has died") from None
        except BaseException:
            self._fault = "the engine was stopped, because a call to it was interrupted"
            self.close()
            raise

    @contextlib.contextmanager
    def stopped_by_failure(self, function: str) -> Iterator[None]:
        """End the engine if a user's function fails while that waits for its answer."""
        try:
            yield
        except BaseException as error:
            if self._stop.alive:
                self._fault = f"the engine was stopped, because {function} failed: {error!r}"
                self.close()
            raise

    def _fail(self, what: str) -> EngineError:
        status = _end(self._process)
        self._errors.seek(0)
        said = self._errors.read(4000).decode(errors="replace")
        how = f"signal {-status}" if status < 0 else f"exit status {status}"
        self._fault = f"the engine {self._path} {what} ({how})\n{said}".strip()
        self.close()
        return EngineError(self._fault)

    def close(self) -> None:
        """End the engine, and the bots that it runs."""
        self._stop()


def _find(binary: StrPath | None) -> str:
    name = os.fspath(binary or os.environ.get("SANDTABLE_BINARY") or _installed_engine() or "sandtable")
    path = shutil.which(name)
    if path is None:
        raise EngineError(
            f"the Sandtable engine is missing: no program {name!r} is found. Install the wheel for your system, "
            "which holds it. Or install it as docs/install.md says, and put it on PATH or name it in SANDTABLE_BINARY"
        )
    return os.path.abspath(path)  # noqa: PTH100


def _installed_engine() -> Path | None:
    """Return the program that came in this package's wheel, which need not be on PATH."""
    site, name = Path(__file__).parents[1], "sandtable.exe" if sys.platform == "win32" else "sandtable"
    # `pip install --target` moves it here, and does not correct its record.
    places = [site / "bin" / name]
    for distribution in importlib.metadata.distributions(name="sandtable", path=[str(site)]):
        places += [site / file for file in distribution.files or [] if file.name == name]
    return next(filter(Path.is_file, places), None)


def _end(process: "subprocess.Popen[bytes]") -> int:
    """Ask the process to exit, kill it if it does not, and return its status."""
    with contextlib.suppress(OSError):
        cast(IO[bytes], process.stdin).close()
    # A forked child may hold the pipe open, so its closing is not enough.
    for seconds, insist in ((0.1, process.terminate), (EXIT_SECONDS, process.kill)):
        try:
            return process.wait(seconds)
        except subprocess.TimeoutExpired:
            insist()
    return process.wait()


def _stop(process: "subprocess.Popen[bytes]", errors: IO[bytes], owner: int) -> None:
    if os.getpid() == owner:
        _end(process)
        cast(IO[bytes], process.stdout).close()
        errors.close()


def _exception(kind: str, message: str, rule: str) -> Exception:
    if kind == "illegal":
        illegal = IllegalActionError(message)
        illegal.rule = rule
        return illegal
    kinds: dict[str, type[Exception]] = {"value": ValueError, "engine": EngineError, "reset": ResetNeeded}
    return kinds[kind](message)
