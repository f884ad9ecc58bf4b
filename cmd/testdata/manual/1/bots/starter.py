#!/usr/bin/env python3
"""A starter bot for Sandtable. Copy it, and put your ideas in Bot.act.

    sandtable check-bot pig "exec:python3 starter.py"
    sandtable match pig "exec:python3 starter.py" random --games 100

Standard output is for replies only. Print anything else to sys.stderr.
"""

import json
import random
import sys
from typing import Any

Message = dict[str, Any]


class Bot:
    """Plays one game: Pig by a rule of thumb, and any other at random."""

    def __init__(self, start: Message) -> None:
        self.game: str = start["game"]
        self.seat: int = start["seat"]
        self.scenario: Message = start["scenario"]
        # With no other source of chance, a match's --seed repeats its games.
        self.rng = random.Random(start["seed"])

    def act(self, request: Message) -> str:
        """Return a text from the menu, or any other legal action."""
        if self.game == "pig":
            return "hold" if request["view"]["turn_total"] >= 20 else "roll"
        menu: list[str] = request["menu"]
        return self.rng.choice(menu)


def main() -> None:
    # The loop ends when the input closes. Bytes are read, as requests are UTF-8 on every system.
    for line in sys.stdin.buffer:
        request = json.loads(line)
        # The id alone answers "end", and any type that a later release adds.
        reply: Message = {"id": request["id"]}
        if request["type"] == "hello":
            reply["name"] = "python-starter"
        elif request["type"] == "start":
            bot = Bot(request)
        elif request["type"] == "act":
            reply["action"] = bot.act(request)
        print(json.dumps(reply), flush=True)


if __name__ == "__main__":
    main()
