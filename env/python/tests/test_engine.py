import os
import shutil
import signal
import subprocess
import sys
import threading
import time

import pytest
from conftest import DOCS, run

import sandtable
from sandtable import _engine

SLOW = {"game": "pig", "opponent": "mcts:time=10m", "seat": 1}


def alive(pid):
    state = subprocess.run(["ps", "-o", "stat=", "-p", str(pid)], capture_output=True, text=True, check=False).stdout
    return state.strip()[:1] not in ("", "Z")


def program(folder, body):
    path = folder / "engine"
    path.write_text(f"#!/bin/sh\n{body}\n")
    path.chmod(0o755)
    return path


def test_a_missing_engine_is_named(tmp_path):
    code = "import gymnasium, sandtable; gymnasium.make('sandtable/pig-v0')"
    done = subprocess.run(
        [sys.executable, "-c", code], env=os.environ | {"PATH": str(tmp_path)}, capture_output=True, check=False
    )
    assert b"EngineError: the Sandtable engine is missing" in done.stderr


@pytest.mark.parametrize(
    ("body", "message"),
    [
        ("echo sandtable engine 0; exec cat", "engine 0"),
        ("echo unknown command >&2; exit 2", r"exit status 2\)\nunknown command"),
        ("exec sleep 600", "not a Sandtable engine"),
    ],
)
def test_another_program_is_refused(tmp_path, monkeypatch, body, message):
    monkeypatch.setattr(_engine, "GREETING_SECONDS", 2)
    with pytest.raises(sandtable.EngineError, match=message):
        sandtable.Env("pig", binary=program(tmp_path, body))


def test_an_engine_that_dies_in_a_call_says_so(make):
    env = make(**SLOW)
    threading.Timer(0.1, env._engine._process.kill).start()
    for _ in range(2):
        with pytest.raises(sandtable.EngineError, match=r"has died \(signal 9\)"):
            env.reset()


def test_an_interrupted_call_stops_the_engine(make):
    env = make(**SLOW)
    threading.Timer(0.2, signal.pthread_kill, (threading.main_thread().ident, signal.SIGINT)).start()
    previous = signal.signal(signal.SIGINT, signal.default_int_handler)
    with pytest.raises(KeyboardInterrupt):
        env.reset()
    signal.signal(signal.SIGINT, previous)
    assert not alive(env._engine._process.pid)
    with pytest.raises(sandtable.EngineError, match="interrupted"):
        env.reset()


def test_the_engine_ends_with_its_environment():
    closed, dropped = sandtable.Env("pig"), sandtable.Env("pig")
    pids = [env._engine._process.pid for env in (closed, dropped)]
    assert all(map(alive, pids))
    closed.close()
    del dropped
    assert not any(map(alive, pids))
    with pytest.raises(sandtable.EngineError, match="closed"):
        closed.reset()


def test_the_engine_ends_when_python_is_killed_in_a_search():
    code = f"import sandtable; e = sandtable.Env(**{SLOW}); print(e._engine._process.pid, flush=True); e.reset()"
    with subprocess.Popen([sys.executable, "-c", code], stdout=subprocess.PIPE) as python:
        pid = int(python.stdout.readline())
        time.sleep(0.2)
        python.kill()
    deadline = time.monotonic() + 30
    while alive(pid):
        assert time.monotonic() < deadline
        time.sleep(0.05)


def test_a_users_own_game_is_registered(tmp_path):
    """Build the program of docs/add-a-game.md's kind: the commands, with Pig under another name."""
    source = tmp_path / "main.go"
    source.write_text(
        'package main\nimport ("M/cmd"; "M/env/pig")\n'
        'func main() { rules := pig.New(nil); rules.Name = "hog"; cmd.Main(rules) }\n'.replace(
            "M/", "github.com/sandtable/sandtable/"
        )
    )
    build = ["go", "build", "-ldflags=-w", "-o", tmp_path / "hog", source]
    subprocess.run(build, cwd=DOCS.parent, check=True)
    code = "e = gymnasium.make('sandtable/hog-v0', opponent='random'); e.reset(); print(*e.unwrapped.menu())"
    variables = os.environ | {"SANDTABLE_BINARY": str(tmp_path / "hog")}
    command = [sys.executable, "-c", f"import gymnasium, sandtable; {code}"]
    assert subprocess.check_output(command, env=variables, text=True) == "roll hold\n"


@pytest.mark.parametrize("place", ["--prefix", "--target"])
def test_the_engine_in_a_wheel_is_found_without_path(place, tmp_path):
    """Make this machine's wheel as a release does."""
    files, root, home = tmp_path / "files", DOCS.parent, tmp_path / "home"
    (files / "licences").mkdir(parents=True)
    source = shutil.copytree(root / "env/python", tmp_path / "source")
    pip, offline = [sys.executable, "-m", "pip", "--quiet"], ["--no-index", "--no-deps"]
    subprocess.run([*pip, "wheel", *offline, "--no-build-isolation", "-w", files / "python", source], check=True)
    engine = tmp_path / "sandtable"
    engine.write_text(f'#!/bin/sh\nexec "{shutil.which("sandtable")}" "$@"\n')
    system = "{}-{}".format(*run("--version")["platform"].split("/"))
    subprocess.run([root / ".release/wheel", system, engine, files, tmp_path], check=True)
    subprocess.run([*pip, "install", *offline, "--ignore-installed", place, home, *tmp_path.glob("*.whl")], check=True)

    site = next(home.rglob("sandtable-*.dist-info")).parent
    code = "import sandtable; e = sandtable.Env('pig'); e.reset(); print(e._engine._path)"
    found = subprocess.check_output([sys.executable, "-c", code], env={"PYTHONPATH": str(site), "PATH": ""}, text=True)
    assert found.strip() == str(home / "bin/sandtable")
