"""Talks to a server as a transcript says, and holds it to the answers there.

A line is a request `on` a named connection and what it must `hear`, or an `http` request and its `answer`. A text that
opens with `$` is random: it stands for whatever the server first gives in its place.
"""

import json

SERVICE_TOKEN = "the-service-token-of-version-1"
ADMIN_TOKEN = "the-admin-token-of-version-1"


class Transcript:
    def __init__(self, case, server):
        self.case, self.server = case, server
        self.callers = {}
        self.randoms = {}

    def filled(self, value):
        text = json.dumps(value)
        for name, random in self.randoms.items():
            text = text.replace(f'"{name}"', json.dumps(random))
        return json.loads(text)

    def perform(self, line):
        """What the server says to the line's request."""
        if "http" in line:
            method, path = line["http"].split()
            headers = {"Authorization": "Bearer " + (ADMIN_TOKEN if "/admin/" in path else SERVICE_TOKEN),
                       **line.get("headers", {})}
            body = json.dumps(self.filled(line["body"])) if "body" in line else None
            status, text = self.server.fetch(path, method, headers=headers, body=body)
            return {"status": status, "answer": json.loads(text)}
        if line["on"] not in self.callers:
            self.callers[line["on"]] = self.server.connect()
        caller = self.callers[line["on"]]
        caller.socket.sendall(json.dumps(self.filled(line["send"])).encode() + b"\n")
        answer = caller.answer()
        heard, caller.heard = caller.heard, []
        return {"hear": [*heard, answer]}

    def hold_to(self, expected, said, place):
        """A later version may add fields, and word a message differently."""
        if isinstance(expected, dict) and isinstance(said, dict):
            for field in expected.keys() - {"message"}:
                self.case.assertIn(field, said, place)
                self.hold_to(expected[field], said[field], f"{place}/{field}")
        elif isinstance(expected, list) and isinstance(said, list) and len(expected) == len(said):
            for index, pair in enumerate(zip(expected, said)):
                self.hold_to(*pair, f"{place}/{index}")
        elif isinstance(expected, str) and expected.startswith("$"):
            self.case.assertEqual(said, self.randoms.setdefault(expected, said), place)
        else:
            self.case.assertEqual(said, expected, place)

    def play(self, file):
        for number, line in enumerate(map(json.loads, file.read_text().splitlines()), 1):
            said = self.perform(line)
            self.hold_to({field: line[field] for field in said}, said, f"{file.name}:{number}")
