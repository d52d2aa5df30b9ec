"""The real server on loopback ports, and a client that speaks its wire format."""

import http.client
import json
import os
import socket
import subprocess
import tempfile
import time
import unittest
from pathlib import Path

FRAY = os.environ["FRAY_PROGRAM"]
PRIMER = Path(__file__).parents[2] / "server/packs/primer"
PATIENCE = 60
WAIT = {"kind": "wait"}


def run(*command, **options):
    return subprocess.run(command, capture_output=True, text=True, timeout=PATIENCE, **options)


def until(condition, patience=PATIENCE):
    deadline = time.monotonic() + patience
    while not (result := condition()):
        if time.monotonic() > deadline:
            raise TimeoutError("the condition never held")
        time.sleep(0.01)
    return result


def endpoint(address):
    host, port = address.rsplit(":", 1)
    return host, int(port)


class Server:
    def __init__(self, case, flags, listen="127.0.0.1:0", http="127.0.0.1:0", program=FRAY, **options):
        self.case = case
        descriptor, self.log_file = tempfile.mkstemp(dir=case.folder)
        store = [] if "--store" in flags else ["--store", "memory"]
        # An unoptimised search would take up most of a test's time.
        bots = [] if "--bot-kind" in flags or program != FRAY else ["--bot-kind", "basic"]
        command = [program, "serve", "--listen", listen, "--http", http, *store, *bots, *map(str, flags)]
        self.process = subprocess.Popen(command, stdout=subprocess.PIPE, stderr=descriptor, text=True, **options)
        os.close(descriptor)
        case.addCleanup(lambda: case.assertNotRegex(self.log(), r"\w+Sanitizer|: runtime error: "))
        case.addCleanup(self.process.communicate)
        case.addCleanup(self.process.kill)
        self.address = self.announced("listening on ")
        self.http = self.announced("http on ")

    def announced(self, opening):
        line = self.process.stdout.readline()
        self.case.assertTrue(line.startswith(opening), self.log())
        return line[len(opening):].strip()

    def log(self):
        return Path(self.log_file).read_text()

    def fetch(self, path, method="GET", on_game_port=False, **request):
        link = http.client.HTTPConnection(self.address if on_game_port else self.http, timeout=PATIENCE)
        try:
            link.request(method, path, **request)
            response = link.getresponse()
            return response.status, response.read().decode()
        finally:
            link.close()

    def metric(self, series):
        lines = self.fetch("/metrics")[1].splitlines()
        return next((float(line.split()[-1]) for line in lines if line.startswith(series + " ")), 0)

    def connect(self, **options):
        return Caller(self, **options)

    def player(self, name="Aki", **fields):
        caller = self.connect()
        caller.welcome = caller.must("hello", protocol=1, name=name, **fields)
        return caller


class Caller:
    def __init__(self, server, source="127.0.0.1", receive_buffer=None):
        self.socket = socket.socket()
        self.socket.settimeout(PATIENCE)
        if receive_buffer:
            self.socket.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, receive_buffer)
        self.socket.bind((source, 0))
        self.socket.connect(endpoint(server.address))
        self.lines = self.socket.makefile("rb")
        self.heard = []
        server.case.addCleanup(self.close)

    def close(self):
        self.lines.close()
        self.socket.close()

    def send(self, type_, **fields):
        self.socket.sendall(json.dumps({"type": type_, **fields}).encode() + b"\n")

    def next(self):
        return json.loads(self.lines.readline())

    def rest(self):
        return [json.loads(line) for line in self.lines]

    def answer(self):
        while (message := self.next())["type"] not in ("ok", "error"):
            self.heard.append(message)
        return message

    def ask(self, type_, **fields):
        self.send(type_, **fields)
        return self.answer()

    def outcome(self, type_, **fields):
        return self.ask(type_, **fields).get("code", "ok")

    def must(self, type_, **fields):
        answer = self.ask(type_, **fields)
        assert answer["type"] == "ok", answer
        return answer

    def start(self, scenario="shrine"):
        match = self.must("create", scenario=scenario)["match"]
        self.must("join", match=match)
        return match

    def snapshot(self):
        self.must("view")
        return [message for message in self.heard if message["type"] == "snapshot"][-1]


class Case(unittest.TestCase):
    def setUp(self):
        folder = tempfile.TemporaryDirectory()
        self.addCleanup(folder.cleanup)
        self.folder = Path(folder.name)

    def serve(self, *flags, **options):
        return Server(self, flags, **options)

    def write(self, name, text):
        file = self.folder / name
        file.parent.mkdir(exist_ok=True)
        file.write_bytes(text.encode())
        return file

    def certificate(self, name="server"):
        certificate, key = self.folder / f"{name}.crt", self.folder / f"{name}.key"
        run("openssl", "req", "-x509", "-newkey", "ec", "-pkeyopt", "ec_paramgen_curve:P-256", "-noenc", "-subj",
            f"/CN={name}", "-addext", "subjectAltName=IP:127.0.0.1", "-out", certificate, "-keyout", key, check=True)
        return certificate, key

    def assert_will_not_start(self, words, *flags, **options):
        result = run(FRAY, "serve", "--listen", "127.0.0.1:0", "--store", "memory", *flags, **options)
        self.assertEqual(result.returncode, 2, result.stderr)
        self.assertIn(words, result.stderr)
        return result.stderr
