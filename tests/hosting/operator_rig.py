"""The real server with an operator and a backend. What their routes answer is checked against openapi.json."""

import json
import os
from datetime import datetime

from backend_rig import TOKEN, BackendCase
from rig import FRAY, run

ADMIN_TOKEN = "correct-horse-battery"
TOKENS = ("--admin-token", ADMIN_TOKEN, "--service-token", TOKEN)


def seconds(date):
    return datetime.fromisoformat(date.replace("Z", "+00:00")).timestamp()


def own_matches(player):
    return player.must("matches", mine=True)["matches"]


class OperatorCase(BackendCase):
    def admin(self, *words, status=0):
        result = run(FRAY, "admin", *words, env={**os.environ, "FRAY_HTTP": self.server.http,
                                                 "FRAY_ADMIN_TOKEN": ADMIN_TOKEN})
        self.assertEqual(result.returncode, status, result.stderr)
        return result.stderr if status else result.stdout

    def ask(self, *words):
        return json.loads(self.admin(*words, "--json"))

    def found(self, *filters):
        return [match["match"] for match in self.ask("list", *filters)["matches"]]

    def route(self, route, match=""):
        method, path = route.split()
        return self.must(f"{method} /v1/admin{path}", match, token=ADMIN_TOKEN)

    def pair(self, scenario="cellar", **terms):
        """Aki has seat 0, and the first turn."""
        aki, bo = self.server.player("Aki"), self.server.player("Bo Peep")
        match = aki.must("create", scenario=scenario, **terms)["match"]
        for player in aki, bo:
            player.must("join", match=match)
        return match, aki, bo

    def back(self, player, **fields):
        return self.server.player(token=player.welcome["token"], **fields)
