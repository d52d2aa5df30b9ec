"""A backend's side of the real server. Each exchange is checked against the OpenAPI description."""

import http.client
import json
from contextlib import closing

from rig import PATIENCE, PRIMER, Case
from schemas import ROOT, closed, published, validate

API = published("openapi.json")
STRICT = closed(API["components"])
QUEST = ROOT / "examples/quest"
TOKEN = "a-service-token-for-tests"
EAST = {"kind": "move", "dir": "e"}


def hunt(**hero):
    return {"scenario": "hunt", "setup": {"spawns": [{"index": 0, "ref": "hero-77", **hero}]}}


def fight(player, seq=1):
    """Walks east, into the wolf, for as long as it can. Returns the state then."""
    while (state := player.snapshot()["state"]).get("legal"):
        player.must("command", seq=seq, action=EAST)
        seq += 1
    return state


class BackendCase(Case):
    def launch(self, *flags):
        self.flags = flags
        self.server = self.serve("--service-token", TOKEN, "--store", self.folder / "fray.db", "--threads", 2,
                                 "--pack", PRIMER, "--pack", QUEST, *flags)

    def crash(self):
        self.server.process.kill()
        self.server.process.wait()

    def restart(self):
        self.crash()
        self.launch(*self.flags)

    def call(self, route, match="", body=None, key=None, query="", token=TOKEN):
        method, path = route.split()
        headers = {"Authorization": f"Bearer {token}"} | ({} if key is None else {"Idempotency-Key": key.encode()})
        text = json.dumps(body) if isinstance(body, dict) else body
        with closing(http.client.HTTPConnection(self.server.http, timeout=PATIENCE)) as link:
            link.request(method, path.format(match=match, player=match) + query, text, headers)
            response = link.getresponse()
            kind, text = response.getheader("Content-Type"), response.read().decode()
        answer = json.loads(text) if kind == "application/json" else text

        operation = API["paths"][path][method.lower()]
        described = operation["responses"][str(response.status)]
        if "$ref" in described:
            described = STRICT["responses"][described["$ref"].split("/")[-1]]
        validate(answer, described["content"][kind]["schema"], components=STRICT)
        if response.status == 200 and isinstance(body, dict):
            validate(body, operation["requestBody"]["content"]["application/json"]["schema"],
                     components=API["components"])
        return response.status, answer

    def must(self, *arguments, **options):
        status, answer = self.call(*arguments, **options)
        self.assertEqual(status, 200, answer)
        return answer

    def outcome(self, *arguments, **options):
        status, answer = self.call(*arguments, **options)
        return "ok" if status == 200 else f"{status} {answer['code']}"

    def create(self, order, key=None):
        return self.must("POST /v1/matches", body=order, key=key)

    def seated(self, created, seat=0):
        player = self.server.player()
        player.must("join", match=created["match"], ticket=created["tickets"][seat])
        return player
