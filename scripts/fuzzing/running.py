"""Runs cases in a worker with limits on its memory and time, and goes on when one kills it."""

import faulthandler
import multiprocessing
import re
import resource
import signal
import sys
import tempfile
import threading
import time
import traceback
import warnings
from collections import Counter
from collections.abc import Generator
from contextlib import closing, suppress
from dataclasses import dataclass, field
from multiprocessing.connection import Connection
from pathlib import Path
from random import Random
from typing import IO, NamedTuple

from fuzzing.cases import Outcome, Target

DRAWN_EVERY = 50
"""Opening OpenGL costs as much as dozens of cases."""
_PATIENCE = 40
"""Times a case's limit, by the clock. A worker that waits for ever uses no CPU."""


class Limits(NamedTuple):
    seconds: float
    cases: int
    seconds_a_case: float
    memory: int
    """Bytes of address space, beyond what the loaded libraries take."""


class Finding(NamedTuple):
    kind: str
    """What went wrong and where. Findings of one kind are kept once."""
    detail: str


@dataclass
class Tally:
    outcomes: Counter[str] = field(default_factory=Counter)
    findings: Counter[str] = field(default_factory=Counter)
    seconds: float = 0.0

    @property
    def cases(self) -> int:
        return self.outcomes.total() + self.findings.total()

    def __str__(self) -> str:
        loaded, refused, failed = self.outcomes["loaded"], self.outcomes["refused"], self.findings.total()
        counts = f"{loaded:,} loaded ({loaded / max(self.cases, 1):.0%}), {refused:,} were refused, {failed:,} failed"
        kinds = "".join(f"\n{count:6,} {kind}" for kind, count in self.findings.most_common())
        return f"{self.cases:,} cases in {self.seconds:.0f} s of CPU: {counts}.{kinds}"


def fuzz(target: Target, seed: int, limits: Limits, out: Path) -> Tally:
    """Ctrl-C ends it early, with the tally so far."""
    tally, before = Tally(), _workers_seconds()
    with suppress(KeyboardInterrupt):
        while tally.cases < limits.cases and (left := limits.seconds - (_workers_seconds() - before)) > 0:
            with closing(_one_worker(target, seed, tally.cases, limits._replace(seconds=left))) as results:
                for result in results:
                    if not isinstance(result, Finding):
                        tally.outcomes[result] += 1
                        continue
                    if result.kind not in tally.findings:
                        kept = out / f"{seed}-{tally.cases}{target.path.suffix}"
                        _keep(result, _case(target, seed, tally.cases), kept)
                    tally.findings[result.kind] += 1
    tally.seconds = _workers_seconds() - before
    return tally


def play(target: Target, data: bytes, drawn: bool) -> Outcome:
    """Also raises what was only printed, or was caught on the way: a warning, or an error in a thread."""
    target.path.write_bytes(data)
    unseen: list[BaseException] = []
    hooks = threading.excepthook, sys.unraisablehook
    threading.excepthook = sys.unraisablehook = lambda event: unseen.append(event.exc_value)
    try:
        with warnings.catch_warnings():
            warnings.simplefilter("always")
            warnings.showwarning = lambda warning, *_: unseen.append(_placed(warning))
            outcome = target.check(drawn)
    finally:
        threading.excepthook, sys.unraisablehook = hooks
    if unseen:
        raise unseen[0]
    return outcome


def _keep(finding: Finding, data: bytes, path: Path) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(data)
    path.with_name(f"{path.name}.txt").write_text(finding.detail, "utf-8", "backslashreplace")
    print(f"{path}: {finding.kind}", flush=True)


def _placed(warning: Warning) -> Warning:
    warning.add_note("".join(traceback.format_stack()[:-2]))
    return warning


def _case(target: Target, seed: int, number: int) -> bytes:
    return target.make(Random(f"{seed} {number}"))


def _workers_seconds() -> float:
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return usage.ru_utime + usage.ru_stime


def _one_worker(target: Target, seed: int, first: int, limits: Limits) -> Generator[Outcome | Finding, None, None]:
    # Forked, it starts with the kernels and the files loaded.
    context = multiprocessing.get_context("fork")
    results, sender = context.Pipe(duplex=False)
    with results, tempfile.TemporaryFile("w+") as last_words:
        worker = context.Process(target=_work, args=(target, seed, first, limits, sender, last_words))
        worker.start()
        sender.close()
        try:
            while results.poll(_PATIENCE * limits.seconds_a_case):
                if (result := results.recv()) is None:
                    return
                yield result
            yield Finding("A wait with no end", "The worker stopped using the CPU, and never answered.")
        except EOFError:
            worker.join()
            last_words.seek(0)
            yield _death(worker.exitcode or 0, last_words.read())
        finally:
            worker.kill()
            worker.join()


def _work(target: Target, seed: int, first: int, limits: Limits, results: Connection, last_words: IO[str]) -> None:
    taken = int(Path("/proc/self/statm").read_text().split()[0]) * resource.getpagesize()
    resource.setrlimit(resource.RLIMIT_AS, (taken + limits.memory,) * 2)
    resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    faulthandler.enable(last_words)
    # The signal then ends the process, even inside a kernel, where no Python handler could run.
    faulthandler.register(signal.SIGPROF, last_words, chain=True)
    for number in range(first, limits.cases):
        if time.process_time() > limits.seconds:
            break
        data = _case(target, seed, number)
        signal.setitimer(signal.ITIMER_PROF, limits.seconds_a_case)
        try:
            results.send(play(target, data, drawn=number % DRAWN_EVERY == DRAWN_EVERY - 1))
        except Exception as error:
            results.send(_failure(error))
            # What it left open must not be blamed on a later case.
            break
        signal.setitimer(signal.ITIMER_PROF, 0)
    results.send(None)


def _failure(error: Exception) -> Finding:
    own = "".join([*traceback.format_tb(error.__traceback__), *getattr(error, "__notes__", ())])
    places = _places(own, "ecsworld|systems|components|fuzzing|tests")
    return Finding(f"{type(error).__name__} in {places[-1]}", "".join(traceback.format_exception(error)))


def _death(code: int, last_words: str) -> Finding:
    how = "A hang" if code == -signal.SIGPROF else signal.Signals(-code).name if code < 0 else f"Exit code {code}"
    places = _places(last_words.partition("Current thread")[2], "ecsworld|systems|components")
    return Finding(f"{how} in {places[0]}" if places else how, last_words)


def _places(trace: str, folders: str) -> list[str]:
    lines = re.findall(rf'File ".*/((?:{folders})/[\w/]+\.py)", line (\d+)', trace)
    return [f"{file}:{line}" for file, line in lines]
