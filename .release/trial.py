"""Try builds of the program as their users would, and give each the files that the others made.

    python3 .release/trial.py [--long] PROGRAM...

On Linux a Windows program is run by wine. It needs Go, to build the starter bot for each program's system.
"""

import argparse
import contextlib
import json
import os
import re
import sqlite3
import subprocess
import sys
import tempfile
import time
import urllib.request
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any

STARTER = Path(__file__).resolve().parents[1] / "docs/bots/starter.go"
PATIENCE_SECONDS = 1200
SMALL_RUN = "method: ppo\nnetwork: {entity: 16, trunk: 16, entry: 16}\nbatch: 64\nppo: {decisions: 256}\n"


def want(holds: object, fault: object) -> None:
    """End the trial unless something holds."""
    if not holds:
        raise AssertionError(fault)


def await_progress(process: "subprocess.Popen[bytes]", reached: Callable[[], object]) -> None:
    """Wait for a command that is still running to get somewhere."""
    deadline = time.monotonic() + PATIENCE_SECONDS
    while not reached():
        want(process.poll() is None and time.monotonic() < deadline, f"{process.args!r} gets nowhere")
        time.sleep(0.05)


class Build:
    """A program, with a folder in which it works."""

    def __init__(self, program: Path, folder: Path, long: bool) -> None:
        emulated = program.suffix == ".exe" and sys.platform == "linux"
        self.command = ["wine"] * emulated + [str(program.resolve())]
        self.folder, self.long = folder, long
        folder.mkdir()
        version = self.ask("--version")
        want(version["cgo"], f"{program} has no SQLite")
        self.platform: str = version["platform"]
        self.bot = r"exec:.\starter.exe" if program.suffix == ".exe" else "exec:./starter"
        system, processor = self.platform.split("/")
        subprocess.run(
            ["go", "build", "-trimpath", "-o", folder, STARTER],
            env=os.environ | {"GOOS": system, "GOARCH": processor, "CGO_ENABLED": "0"},
            check=True,
        )

    def run(self, words: str) -> str:
        """Return what a command prints."""
        # A pipe would be held open by the services that wine starts.
        with tempfile.TemporaryFile() as output, tempfile.TemporaryFile() as log:
            status = subprocess.call(
                self.command + words.split(),
                cwd=self.folder,
                stdin=subprocess.DEVNULL,
                stdout=output,
                stderr=log,
                timeout=PATIENCE_SECONDS,
            )
            output.seek(0)
            log.seek(0)
            text = output.read().decode()
            want(status == 0, f"{words}: exit status {status}\n{text}\n{log.read().decode()}")
        return text

    def ask(self, words: str) -> Any:
        """Return what a command prints under --json."""
        return json.loads(self.run(words + " --json"))

    @contextlib.contextmanager
    def killed(self, words: str) -> Iterator["subprocess.Popen[bytes]"]:
        """Start a command, which prints to the file "printed", and kill it at the end of the block."""
        with (self.folder / "printed").open("wb") as output:
            command = [*self.command, *words.split(), "--log-level", "warn"]
            process = subprocess.Popen(command, cwd=self.folder, stdin=subprocess.DEVNULL, stdout=output)
        try:
            yield process
            want(process.poll() is None, f"{words} had ended before it was killed")
        finally:
            process.kill()
            process.wait()

    def train(self) -> None:
        """Learn Pig, and come to the same weights through a kill."""
        (self.folder / "small.yaml").write_text(SMALL_RUN)
        words = "train pig --settings small.yaml --seed 1 --workers 2 --out "
        log = self.folder / "broken/metrics.jsonl"
        with self.killed(words + "broken") as process:
            await_progress(process, lambda: log.exists() and log.read_bytes().count(b"\n") > 3)
        played = max(map(int, re.findall(r'"games":(\d+)', log.read_text())))
        for folder in "broken", "whole":
            self.run(f"{words}{folder} --games {played + 300}")
        whole, broken = (self.folder / name / "model.safetensors" for name in ("whole", "broken"))
        want(whole.read_bytes() == broken.read_bytes(), "a killed run comes to other weights")
        if self.long:
            want(self.ask("train evolution --games 20 --seed 1")["games"] == 20, "evolution is not trained")

    def play_a_bot(self) -> None:
        """Check the starter bot, and let it beat random play."""
        self.run(f"check-bot pig {self.bot}")
        match = self.ask(f"match pig {self.bot} random --games 20 --seed 1")
        want(match["score"] > 0.8 and match["forfeits"] == [0, 0], match)

    def keep_a_league(self) -> None:
        """Keep through a kill each game that a reader has seen, and then play the rest."""
        for name, spec in ("bot", self.bot), ("script", "scripted"), ("random", "random"):
            self.run(f"league add {name} {spec}")
        self.run("league run pig --games 6")
        with self.killed("league run pig --workers 2") as process:
            await_progress(process, lambda: self.ask("league table pig")["games"] > 30)
            seen = self.run("league export pig --format csv").splitlines()
        kept = self.run("league export pig --format csv").splitlines()
        want(set(seen) <= set(kept) and len(kept) >= len(seen), f"of {len(seen)} lines, {len(kept)} are left")
        table = self.ask(f"league run pig --games {len(kept) + 11}")
        want(table["games"] == len(kept) + 11 and not any(row["forfeits"] for row in table["entrants"]), table)
        self.run("league backup backup.db")
        with contextlib.closing(sqlite3.connect(self.folder / "league.db")) as league:
            want(league.execute("PRAGMA integrity_check").fetchall() == [("ok",)], "the league is damaged")

    @contextlib.contextmanager
    def page(self) -> Iterator[Callable[..., Any]]:
        """Serve the page, and give a function that gets a path or posts to it."""
        printed = self.folder / "printed"
        with self.killed("serve --addr 127.0.0.1:0 --saves saves --json") as process:
            await_progress(process, lambda: printed.read_bytes().endswith(b"\n"))
            site, token = json.loads(printed.read_bytes())["url"].split("/?token=")

            def visit(path: str, order: object = None) -> Any:
                headers = {"Authorization": "Bearer " + token, "Content-Type": "application/json"}
                request = urllib.request.Request(site + path, json.dumps(order).encode() if order else None, headers)
                with urllib.request.build_opener(urllib.request.ProxyHandler({})).open(request) as answer:
                    kind = answer.headers.get_content_type()
                    return json.load(answer) if kind == "application/json" else kind

            yield visit

    def serve_the_page(self) -> None:
        """Start a game in the page, and after a kill play it to a rated end."""
        with self.page() as visit:
            kinds = [visit(path) for path in ("/", "/main.js", "/page.css")]
            want(kinds == ["text/html", "text/javascript", "text/css"], kinds)
            form = {"scenario": {"name": "pig"}, "seats": ["person", "level1"], "seconds": 1}
            game = "/api/games/" + visit("/api/games", form)["id"]
        with self.page() as visit:
            seen = visit(game)
            while not seen.get("result"):
                if seen["people"][seen["seat"]]:
                    seen = visit(game + "/play", {"token": seen["token"], "action": seen["menu"][-1]["action"]})
                else:
                    seen = visit(game + "/advance", {"token": seen["token"]})
            want(seen["rating"].startswith("Your rating"), seen["rating"])

    def record_games(self) -> None:
        """Record each game, for the others to replay."""
        for game in self.ask("games"):
            name, players = game["name"], "scripted neural:sims=0"
            self.run(f"match {name} {players} --games 2 --seed 1 --records records/{name}")
            if self.long and "wild" in game["scenarios"]:
                self.run(f"match {name}/wild {players} --games 4 --seed 1 --records records/{name}-wild")

    def use_files_of(self, other: "Build") -> int:
        """Replay another build's records, play its model and read its league. Return how many records there were."""
        there = f"../{other.folder.name}"
        pattern = "records/*/*.json" if self.long else "records/*/*1.json"
        records = [path.relative_to(other.folder).as_posix() for path in other.folder.glob(pattern)]
        want(len(records) >= 7, records)
        for record in records:
            want("The record holds." in self.run(f"replay {there}/{record}"), record)
        match = self.ask(f"match pig neural:sims=0,model={there}/whole/model.safetensors random --games 100 --seed 1")
        want(match["score"] > 0.7, match)
        export = "league export pig --format csv --db "
        want(self.run(f"{export}{there}/backup.db") == other.run(export + "league.db"), "the league reads differently")
        return len(records)


def main() -> None:
    """Try each program, and then each with the files of every other."""
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--long", action="store_true", help="also train a wargame, and replay wild scenarios")
    parser.add_argument("programs", nargs="+", type=Path)
    arguments = parser.parse_args()
    # People's folders have spaces and accents in their names.
    with tempfile.TemporaryDirectory(prefix="Zoë's 100% trial ") as work:
        builds = [Build(path, Path(work, str(i)), arguments.long) for i, path in enumerate(arguments.programs)]
        for build in builds:
            for step in build.train, build.play_a_bot, build.keep_a_league, build.serve_the_page, build.record_games:
                start = time.monotonic()
                step()
                print(f"ok  {build.platform}: {step.__name__} ({time.monotonic() - start:.0f} s)", flush=True)
        for build in builds:
            for other in [other for other in builds if other is not build] or builds:
                records = build.use_files_of(other)
                print(f"ok  {build.platform}: {records} records, a model and a league of {other.platform}", flush=True)


if __name__ == "__main__":
    main()
