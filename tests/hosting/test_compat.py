"""What each release stored and said, in tests/compat. When one of these fails, mend the program and never the files."""

import json
import shutil
from pathlib import Path

from cluster_rig import TESTS, Postgres
from rig import FRAY, Case, run
from transcript import ADMIN_TOKEN, SERVICE_TOKEN, Transcript


class Version1(Case):
    frozen = TESTS / "compat/v1"
    matches = 4

    def sqlite(self):
        return shutil.copy(self.frozen / "fray.db", self.folder)

    def assert_goes_on(self, store):
        recordings = sorted((self.frozen / "stored").iterdir())
        self.assertEqual(len(recordings), self.matches)
        for recording in recordings:
            exported = run(FRAY, "export", recording.stem, "--store", store, "-o", self.folder / recording.name)
            self.assertEqual(exported.returncode, 0, exported.stderr)
            self.assertEqual((self.folder / recording.name).read_bytes(), recording.read_bytes())
        server = self.serve("--store", store, "--pack", self.frozen / "pack", "--rate-limit", 0, "--threads", 1,
                            "--service-token", SERVICE_TOKEN, "--admin-token", ADMIN_TOKEN)
        Transcript(self, server).play(self.frozen / "transcript.jsonl")

    def test_the_files_are_as_they_were_released(self):
        result = run("sha256sum", "--check", "--quiet", "SHA256SUMS", cwd=self.frozen)
        self.assertEqual((result.returncode, result.stdout), (0, ""))

    def test_the_sqlite_store_opens_and_its_matches_go_on(self):
        self.assert_goes_on(self.sqlite())

    def test_the_postgres_store_opens_and_its_matches_go_on(self):
        database = Postgres(self.addCleanup, "-c", "fsync=off")
        run("psql", "-X", "--set", "ON_ERROR_STOP=1", database.url, "--file", self.frozen / "postgres.sql", check=True)
        self.assert_goes_on(database.url)

    def test_the_recordings_verify(self):
        result = run(FRAY, "replay", "verify", self.frozen / "stored", self.frozen / "games", "--json")
        self.assertEqual(json.loads(result.stdout)["passed"], len(list(self.frozen.glob("*/*.fray"))), result.stdout)

    def test_the_pack_passes_its_tests(self):
        result = run(FRAY, "test", self.frozen / "pack")
        self.assertEqual(result.returncode, 0, result.stdout)

    def test_every_flag_is_still_there(self):
        for line in (self.frozen / "flags.txt").read_text().splitlines():
            command, flags = line.split(":")
            name, *words = command.split()
            program = Path(FRAY).with_name(name)
            # A build may leave the clients out.
            if name != "fray" and not program.exists():
                continue
            page = run(program, *words, "--help", check=True).stdout
            for flag in flags.split():
                self.assertRegex(page, rf"(?m)^  (\S+,)?{flag}(?![\w-])", command)


class Version2(Version1):
    frozen = TESTS / "compat/v2"
    matches = 5
