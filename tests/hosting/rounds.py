"""The pack `rounds`, and a table of three players and a spectator. Aki and Cy are teammates against Bo."""

from pathlib import Path

from rig import Caller

ROUNDS = Path(__file__).parent / "rounds"
FOCUS, FAINT, GUARD = ({"kind": "cast", "slot": slot} for slot in range(3))
WITHDRAW = {"kind": "withdraw"}


def attack(target):
    return {"kind": "attack", "target": target}


def choose(option):
    return {"kind": "choose", "option": option}


class Guest(Caller):
    """Counts its own commands, and keeps every byte that it is sent."""

    def __init__(self, server, **hello):
        super().__init__(server)
        self.seq = 1
        self.lines = Copied(self.lines)
        self.welcome = self.must("hello", protocol=1, **hello)

    def join(self, match):
        self.seq = self.must("join", match=match)["next_seq"]
        return self

    def attempt(self, action, **fields):
        outcome = self.outcome("command", seq=self.seq, action=action, **fields)
        self.seq += outcome == "ok"
        return outcome

    def act(self, *actions, **fields):
        for action in actions:
            outcome = self.attempt(action, **fields)
            assert outcome == "ok", (action, outcome)

    def state(self):
        return self.snapshot()["state"]

    def choices(self):
        orders, = self.state()["orders"]
        return orders.get("choices", [])

    def events(self, name):
        self.must("ping")
        return [event for message in self.heard for event in message.get("events", []) if event["event"] == name]


class Copied:
    def __init__(self, lines):
        self.close = lines.close
        self.source = lines
        self.copy = b""

    def readline(self):
        line = self.source.readline()
        self.copy += line
        return line


class Table:
    def __init__(self, server, scenario, **terms):
        self.aki, self.bo, self.cy, self.watcher = (Guest(server, name=name) for name in ("Aki", "Bo", "Cy", "Di"))
        self.match = self.aki.must("create", scenario=scenario, seed=7, **terms)["match"]
        for player in self.aki, self.bo, self.cy:
            player.join(self.match)
        self.watcher.must("spectate", match=self.match)

    def move_to(self, server):
        """The players come back on new connections."""
        self.aki, self.bo, self.cy = (Guest(server, token=player.welcome["token"]).join(self.match)
                                      for player in (self.aki, self.bo, self.cy))

    def fell_both_foxes(self):
        """Aki and Bo must then each send in another."""
        self.aki.act(FAINT)
        self.bo.act(FAINT)
        self.cy.act(GUARD)
