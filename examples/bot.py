#!/usr/bin/env python3
"""Plays one turn-based match of Fray: bot.py 127.0.0.1:7777 cellar"""

import argparse
import json
import random
import socket
import sys
import time
from typing import Any

Json = dict[str, Any]
STEPS = {"n": (0, -1), "ne": (1, -1), "e": (1, 0), "se": (1, 1),
         "s": (0, 1), "sw": (-1, 1), "w": (-1, 0), "nw": (-1, -1)}
# Where several turns are open, another may act between a look and a command.
OVERTAKEN = ("not_your_turn", "illegal_action", "cancel_refused")


class Client:
    def __init__(self, address: str) -> None:
        host, _, port = address.rpartition(":")
        link = socket.create_connection((host.strip("[]"), int(port)))
        self.lines = link.makefile("rwb")
        self.state: Json = {}

    def read(self) -> Json:
        line = self.lines.readline()
        if not line:
            sys.exit("the server closed the connection")
        message: Json = json.loads(line)
        if message["type"] == "snapshot":
            self.state = message["state"]
        return message

    def ask(self, **request: Any) -> Json:
        """Both errors that it retries are safe to retry, thanks to seq."""
        while True:
            self.lines.write(json.dumps(request).encode() + b"\n")
            self.lines.flush()
            while (answer := self.read())["type"] not in ("ok", "error"):
                pass
            if answer["type"] == "ok" or answer["code"] in OVERTAKEN:
                return answer
            if answer["code"] not in ("rate_limited", "unavailable"):
                sys.exit(answer["message"])
            time.sleep(0.1)


def choose(state: Json) -> Json:
    """Mostly a step or a march towards the nearest foe, and a blow once there."""
    actor = state["turn"]["actor"]
    me = next(e for e in state["entities"] if e["id"] == actor)
    foes = [e["at"] for e in state["entities"]
            if e.get("alive") and e["team"] != me["team"] and "at" in e]
    mine = [a for a in state["legal"] if a.get("actor", actor) == actor and a["kind"] != "cancel"]
    # An action with "cells" needs one of them as its "at". They come as runs along a row.
    legal: list[Json] = [a for a in mine if "cells" not in a]
    marches = [{"kind": "march", "actor": actor, "at": [x + east, y]}
               for a in mine if a["kind"] == "march" for x, y, length in a["cells"] for east in range(length)]
    blows = [a for a in legal if a["kind"] == "attack"]
    moves = marches or [a for a in legal if a["kind"] == "move"]
    if blows and random.random() < 0.8:
        return random.choice(blows)
    if not foes or not moves or random.random() < 0.2:
        return random.choice(moves or legal)

    def distance(move: Json) -> int:
        east, south = STEPS.get(move.get("dir", ""), (0, 0))
        x, y = move.get("at") or (me["at"][0] + east, me["at"][1] + south)
        return int(min((x - fx) ** 2 + (y - fy) ** 2 for fx, fy in foes))

    return min(moves, key=distance)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("address", metavar="HOST:PORT")
    wanted = parser.add_mutually_exclusive_group(required=True)
    wanted.add_argument("scenario", nargs="?", help="for a quick match")
    wanted.add_argument("--join", metavar="MATCH")
    parser.add_argument("--ticket", help="for a seat that a backend reserved")
    flags = parser.parse_args()

    client = Client(flags.address)
    client.ask(type="hello", protocol=1, name="Python bot")
    if flags.join:
        seated = client.ask(type="join", match=flags.join, ticket=flags.ticket)
    else:
        seated = client.ask(type="quick_match", scenario=flags.scenario)
    print("playing", seated.get("match", flags.join), flush=True)
    seq = seated["next_seq"]
    while client.state["status"] != "finished":
        if client.state.get("legal"):
            action = choose(client.state)
            if client.ask(type="command", seq=seq, action=action)["type"] == "ok":
                seq += 1
        elif client.state.get("awaits_continue"):
            client.ask(type="resign")
        else:
            client.read()
        # Simple, not frugal: a real client applies each update's events.
        client.ask(type="view")
    print("winner:", client.state["winner"])


if __name__ == "__main__":
    try:
        main()
    except (OSError, ValueError) as fault:
        sys.exit(f"bot.py: {fault}")
