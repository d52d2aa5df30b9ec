"""Real nodes on a private PostgreSQL, and HAProxy before them. All of it listens only on loopback."""

import json
import random
import select
import signal
import socket
import subprocess
import tempfile
import threading
from contextlib import suppress
from pathlib import Path

from rig import FRAY, PATIENCE, PRIMER, Case, run, until

TESTS = Path(__file__).parents[1]
WORKLOAD = TESTS / "bench/packs/workload"
PASSWORD = "hunter2"


def free_port():
    """Below the ports that the system hands out, so it stays free while its server restarts."""
    while True:
        with socket.socket() as probe, suppress(OSError):
            probe.bind(("127.0.0.1", port := random.randrange(10_000, 32_000)))
            return port


def url_at(*ports):
    return f"postgres://fray:{PASSWORD}@" + ",".join(f"127.0.0.1:{port}" for port in ports) + "/postgres"


class Postgres:
    def __init__(self, add_cleanup, *flags, standby_of=None):
        self.folder = tempfile.TemporaryDirectory()
        add_cleanup(self.folder.cleanup)
        self.port = free_port()
        self.url = url_at(self.port)
        self.flags = ["-c", "listen_addresses=127.0.0.1", "-p", str(self.port), *flags]
        if standby_of:
            data = Path(self.folder.name, "data")
            run("pg_basebackup", "--dbname", standby_of.url, "--pgdata", data, "--write-recovery-conf", "--no-sync",
                "--checkpoint", "fast", check=True)
            run("chown", "-R", "--reference", standby_of.folder.name, data, check=True)
        self.start()
        add_cleanup(self.crash)

    def set(self, name, value):
        self.rows(f"ALTER SYSTEM SET {name} = '{value}'")
        self.rows("SELECT pg_reload_conf()")
        until(lambda: self.rows(f"SHOW {name}") == [[value]])

    def start(self):
        with tempfile.TemporaryFile("w+") as log:
            self.process = subprocess.Popen([TESTS / "kit/postgres.sh", self.folder.name, *self.flags], stderr=log)
            until(lambda: self.process.poll() is not None or run("psql", "-X", self.url, "-c", "").returncode == 0)
            log.seek(0)
            assert self.process.poll() is None, log.read()

    def crash(self):
        """With no checkpoint, so that its next start is a recovery."""
        self.process.send_signal(signal.SIGQUIT)
        self.process.wait()

    def rows(self, sql):
        return [line.split("|") for line in run("psql", "-XAt", self.url, "-c", sql, check=True).stdout.splitlines()]


class Gate:
    """A way to the database that can hold all traffic back, as a network can, and deliver it late."""

    def __init__(self, case, database):
        self.database = database
        self.listener = socket.create_server(("127.0.0.1", 0))
        self.url = url_at(self.listener.getsockname()[1])
        self.is_open = threading.Event()
        self.is_open.set()
        self.held = b""
        self.carriers = []
        threading.Thread(target=self.accept, daemon=True).start()
        case.addCleanup(self.listener.close)
        case.addCleanup(self.listener.shutdown, socket.SHUT_RDWR)
        case.addCleanup(self.is_open.set)

    def accept(self):
        with suppress(OSError):
            while True:
                carrier = threading.Thread(target=self.carry, args=[self.listener.accept()[0]], daemon=True)
                carrier.start()
                self.carriers.append(carrier)

    def carry(self, near):
        with near, suppress(OSError), socket.create_connection(("127.0.0.1", self.database.port)) as far:
            while data := (source := select.select([near, far], [], [])[0][0]).recv(1 << 16):
                if not self.is_open.is_set():
                    self.held += data
                self.is_open.wait()
                (far if source is near else near).sendall(data)
            # The database closes its end once it has carried out all that it was sent.
            far.shutdown(socket.SHUT_WR)
            while far.recv(1 << 16):
                pass


class Load:
    """`fray load`, until it is told to finish."""

    def __init__(self, case, address, matches, *flags):
        self.acks = case.folder / "acks"
        command = [FRAY, "load", "--connect", address, "--scenario", "field", "--matches", matches, "--seconds", 300,
                   "--json", "--acks", self.acks, *flags]
        self.process = subprocess.Popen(list(map(str, command)), stdout=subprocess.PIPE, stderr=subprocess.PIPE,
                                        text=True)
        case.addCleanup(self.process.communicate)
        case.addCleanup(self.process.kill)
        assert self.process.stderr is not None
        case.assertRegex(self.process.stderr.readline(), "^measuring")

    def finish(self):
        self.process.send_signal(signal.SIGINT)
        return json.loads(self.process.communicate(timeout=PATIENCE)[0])


class ClusterCase(Case):
    database: Postgres
    # What it has written outlives the end of its processes without a sync.
    fsync = "off"

    @classmethod
    def setUpClass(cls):
        cls.database = Postgres(cls.addClassCleanup, "-c", f"fsync={cls.fsync}")

    def setUp(self):
        super().setUp()
        self.empty_database()

    def empty_database(self):
        self.database.rows("DROP SCHEMA IF EXISTS fray CASCADE")

    def node(self, *flags, store=None, replacing=None, program=FRAY):
        listen, http = (replacing.address, replacing.http) if replacing else (f"127.0.0.1:{free_port()}" for _ in "ab")
        return self.serve("--store", store or self.database.url, "--pack", PRIMER, "--pack", WORKLOAD,
                          "--rate-limit", 0, *flags, listen=listen, http=http, program=program)

    def balance(self, nodes):
        """Returns the address of an HAProxy before them."""
        with socket.create_server(("127.0.0.1", 0)) as listener:
            servers = "".join(f"  server node{nth} {node.address} port {node.http.split(':')[1]}\n"
                              for nth, node in enumerate(nodes))
            config = self.write("haproxy.cfg", f"""
global
  maxconn 4000
  # A container may allow too few descriptors for that many, which only the benchmark needs.
  no strict-limits
  nbthread 1
listen game
  bind fd@{listener.fileno()}
  balance roundrobin
  option redispatch
  option httpchk GET /readyz
  timeout connect 2s
  timeout check 2s
  timeout client 10m
  timeout server 10m
  default-server check inter 250ms fall 2 rise 1
{servers}""")
            process = subprocess.Popen(["/usr/sbin/haproxy", "-q", "-f", config], pass_fds=[listener.fileno()])
            self.addCleanup(process.wait)
            self.addCleanup(process.kill)
            return f"127.0.0.1:{listener.getsockname()[1]}"

    def steps(self):
        return {match: int(steps) for match, steps in self.database.rows("SELECT match, steps FROM fray.heads")}

    def owners(self):
        """The address of each owned match's node."""
        return dict(self.database.rows("SELECT match, address FROM fray.heads JOIN fray.nodes ON id = owner"))

    def export(self, match):
        """Returns the recording's file, and its inputs."""
        file = self.folder / f"{match}.fray"
        run(FRAY, "export", match, "--store", self.database.url, "-o", file, check=True)
        return file, [json.loads(line)["input"] for line in file.read_text().splitlines()[1:-1]]
