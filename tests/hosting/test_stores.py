"""An SQLite store in an operator's hands: backups, crashes, full disks, locks and read-only folders."""

import os
import re
import shlex
import shutil
import signal
import sqlite3
import subprocess
import sys
from contextlib import closing
from pathlib import Path

from rig import FRAY, PATIENCE, WAIT, Case, run, until

DAY_MS = 86_400_000


def stop(server, how=signal.SIGTERM):
    server.process.send_signal(how)
    return server.process.wait(PATIENCE)


def change(store, sql):
    with closing(sqlite3.connect(store)) as database, database:
        database.executescript(sql)


class StoreCase(Case):
    def setUp(self):
        super().setUp()
        self.data = self.folder / "data"
        self.data.mkdir()
        self.store = self.data / "fray.db"

    def serve(self, *flags, **options):
        return super().serve("--store", self.store, "--rate-limit", 0, *flags, **options)

    def own_mounts(self, *mount):
        """What goes before a command to let it see this mount, which the rest of the machine does not."""
        become_root = [] if os.geteuid() == 0 else ["--map-root-user"]
        holder = subprocess.Popen(["unshare", "--mount", *become_root, "sh", "-c", 'mount "$@" && echo up && cat', "sh",
                                   *mount], stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True)
        self.addCleanup(holder.communicate)
        if holder.stdout.readline() != "up\n":
            self.skipTest("this system allows no private mounts")
        as_there = ["--user", "--preserve-credentials"] if become_root else []
        return ["nsenter", "--mount", *as_there, "--target", str(holder.pid)]


class Backups(StoreCase):
    def play(self, player, seqs):
        for seq in seqs:
            player.must("command", seq=seq, action=WAIT)

    def test_a_backup_is_restored_after_a_crash_but_never_mixed_with_the_old_wal(self):
        server = self.serve()
        aki = server.player()
        match, backup = aki.start(), self.folder / "monday.db"
        self.play(aki, [1, 2])
        run(FRAY, "backup", "--store", self.store, "-o", backup, check=True)
        self.play(aki, [3, 4])
        self.assertIn("another Fray server", run(FRAY, "restore", backup, "--store", self.store).stderr)
        stop(server, signal.SIGKILL)

        shutil.copy(backup, self.store)
        refusal = run(FRAY, "serve", "--listen", "127.0.0.1:0", "--store", self.store)
        self.assertEqual(refusal.returncode, 2)
        self.assertIn("fray.db-wal was written for another file", refusal.stderr)
        advice = refusal.stderr.split("run: fray ")[1].split()
        for command in [advice, ["restore", backup, "--store", self.store]]:
            run(FRAY, *command, check=True)
            server = self.serve()
            self.assertEqual(server.player(token=aki.welcome["token"]).must("join", match=match)["next_seq"], 3)
            stop(server, signal.SIGKILL)

    def test_a_killed_backup_leaves_nothing(self):
        stop(self.serve())
        change(self.store, "INSERT INTO pack_files VALUES ('large', 'a', hex(zeroblob(30000000)))")
        copies = self.folder / "copies"
        copies.mkdir()

        def kill_while_it_writes():
            with subprocess.Popen([FRAY, "backup", "--store", self.store, "-o", copies / "copy.db"]) as backup:
                counts = Path(f"/proc/{backup.pid}/io")
                until(lambda: int(counts.read_text().split()[3]) > 1 << 20)
                backup.kill()
            if (copies / "copy.db").exists():
                return (copies / "copy.db").unlink()
            return True

        until(kill_while_it_writes)
        self.assertEqual(list(copies.iterdir()), [])

    def test_export_and_backup_read_a_read_only_folder(self):
        read_only = self.own_mounts("--bind", "-o", "ro", self.data, self.data)

        def assert_holds(steps):
            copy = self.folder / "copy.db"
            run(*read_only, FRAY, "backup", "--store", self.store, "-o", copy, check=True)
            for store in [self.store, copy]:
                recording = run(*read_only, FRAY, "export", match, "--store", store, "-o", "-", check=True).stdout
                self.assertEqual(recording.count('"kind":"wait"'), steps)
            copy.unlink()

        server = self.serve()
        aki = server.player()
        match = aki.start()
        self.play(aki, [1, 2])
        assert_holds(2)
        stop(server, signal.SIGKILL)
        assert_holds(2)
        (self.data / "fray.db-shm").unlink()
        assert_holds(2)
        stop(self.serve())
        self.assertFalse((self.data / "fray.db-wal").exists())
        assert_holds(2)


class OutsideLock(StoreCase):
    def lock_out(self, server, count):
        players = [server.player() for _ in range(count)]
        for player in players:
            player.start()
        outsider = sqlite3.connect(self.store, isolation_level=None)
        self.addCleanup(outsider.close)
        outsider.execute("BEGIN IMMEDIATE")
        for player in players:
            player.send("command", seq=1, action=WAIT)
        return players, outsider

    def test_it_is_waited_for_once_and_play_goes_on_after_it(self):
        server = self.serve()
        # More than could wait one after another within a caller's patience.
        players, outsider = self.lock_out(server, 40)
        for player in reversed(players):
            self.assertEqual(player.answer()["code"], "unavailable")
        self.assertEqual(len(players[0].must("matches", mine=True)["matches"]), 1)
        self.assertIn("locked by another program", server.log())
        outsider.close()
        for player in players:
            player.must("command", seq=1, action=WAIT)

    def test_it_cannot_keep_a_server_from_stopping(self):
        server = self.serve("--drain-timeout", 0.05)
        players, outsider = self.lock_out(server, 2)
        server.player().must("ping")
        self.assertEqual(stop(server), 0)
        self.assertIn("stopped with work still under way", server.log())
        outsider.close()
        again = self.serve().player(token=players[0].welcome["token"])
        self.assertEqual(len(again.must("matches", mine=True)["matches"]), 1)


class Retention(StoreCase):
    def test_it_frees_a_full_disk_and_gives_the_room_back(self):
        within = self.own_mounts("-t", "tmpfs", "-o", "size=3m", "tmpfs", self.data)

        program = self.write("fray-within", f'#!/bin/sh\nexec {shlex.join([*within, FRAY])} "$@"')
        program.chmod(0o755)

        def free_bytes():
            return int(run(*within, "df", "-B1", "--output=avail", self.data, check=True).stdout.split()[1])

        def file_bytes():
            return int(run(*within, "stat", "-c", "%s", self.store, check=True).stdout)

        stop(self.serve(executable=program))
        born_old = ("CREATE TRIGGER aging AFTER UPDATE ON heads BEGIN "
                    "UPDATE heads SET changed = 0 WHERE match = new.match; END")
        run(*within, sys.executable, "-c", f"import sqlite3; sqlite3.connect('{self.store}').execute('{born_old}')",
            check=True)
        for ending in signal.SIGTERM, signal.SIGKILL:
            server = self.serve(executable=program)
            aki = server.player()
            made = next(made for made in range(10_000) if aki.outcome("create", scenario="cellar") != "ok")
            self.assertGreater(made, 100)
            stop(server, ending)
            full = file_bytes()
            # Another program takes whatever the server has left.
            run(*within, "dd", "if=/dev/zero", f"of={self.data}/other", "bs=4k")
            self.assertEqual(free_bytes(), 0)

            server = self.serve("--retention-days", 1, executable=program)
            again = server.player(token=aki.welcome["token"])
            until(lambda: sum(map(int, re.findall(r"old matches removed: (\d+)", server.log()))) >= made)
            until(lambda: file_bytes() < full / 2)
            again.must("create", scenario="cellar")
            self.assertNotIn("cannot remove", server.log())
            stop(server)
            run(*within, "rm", f"{self.data}/other", check=True)

    def test_it_keeps_a_match_whose_turn_clock_runs(self):
        server = self.serve()
        aki = server.player()
        matches = {}
        for days in 14, 1, 2:
            matches[days] = aki.must("create", scenario="shrine", timer={"turn_ms": days * DAY_MS})["match"]
            aki.must("join", match=matches[days])
        stop(server)
        change(self.store, "UPDATE heads SET changed = changed - 9 * 86400")
        # The first two are abandoned. The third has its deadline ahead, as after a long outage.
        change(self.store, "UPDATE heads SET alarm = 0 WHERE match < 3")
        server = self.serve("--retention-days", 1)
        until(lambda: "old matches removed" in server.log())
        again = server.player(token=aki.welcome["token"])
        self.assertEqual([match["match"] for match in again.must("matches", mine=True)["matches"]],
                         [matches[2], matches[14]])
