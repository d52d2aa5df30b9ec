import json
import os
import resource

from rig import FRAY, Case, run


class New(Case):
    def fray(self, *arguments, **options):
        return run(FRAY, *arguments, cwd=self.folder, **options)

    def must(self, *arguments):
        result = self.fray(*arguments)
        self.assertEqual(result.returncode, 0, result.stdout + result.stderr)
        return result.stdout

    def contents(self):
        return {path: path.is_file() and path.read_bytes() for path in self.folder.rglob("*")}

    def assert_refused(self, words, *arguments, **options):
        before = self.contents()
        result = self.fray("new", *arguments, **options)
        self.assertEqual(result.returncode, 2, result.stderr)
        self.assertIn(words, result.stderr)
        self.assertEqual(self.contents(), before)

    def test_its_test_and_its_recording_pass(self):
        self.must("new", "crypt")
        results = json.loads(self.must("test", "crypt", "--json"))["results"]
        self.assertEqual({result["file"]: result["result"] for result in results},
                         {"crypt/tests/duel.fray": "passed", "crypt/tests/duel.json": "passed"})
        self.assertIn("1 of 1 passed", self.must("replay", "verify", "crypt"))

    def test_each_kind_passes_its_tests_and_can_be_hosted(self):
        scenarios = {"duel": "duel", "dungeon": "caves", "deck": "bridge", "party": "ambush", "tactics": "outpost",
                     "creatures": "contest"}
        for kind, scenario in scenarios.items():
            with self.subTest(kind):
                self.assertIn(f"--create {scenario} ", self.must("new", kind, "--kind", kind, "--name", "mine"))
                self.assertIn("2 of 2 passed", self.must("test", kind))
                player = self.serve("--pack", self.folder / kind).player()
                player.start(f"mine/{scenario}")
                if player.snapshot()["state"]["seats"] > 1:
                    player.must("start", bots=True)
                self.assertEqual(player.snapshot()["state"]["status"], "running")

    def test_an_unknown_kind_gets_a_suggestion(self):
        self.assert_refused('unknown kind "dungoen"; did you mean "dungeon"?', "crypt", "--kind", "dungoen")
        self.assert_refused("duel, dungeon, deck, party, tactics, creatures", "crypt", "--kind", "racing")

    def test_both_notice_an_edit(self):
        self.must("new", "crypt")
        pack = self.folder / "crypt/pack.json"
        pack.write_text(pack.read_text().replace('"damage": 8', '"damage": 7'))
        results = json.loads(self.fray("test", "crypt", "--json").stdout)["results"]
        self.assertEqual([result["result"] for result in results], ["diverged", "failed"])

    def test_it_can_be_hosted(self):
        self.must("new", "crypt")
        player = self.serve("--pack", self.folder / "crypt").player()
        player.start("crypt/duel")
        self.assertEqual(player.snapshot()["state"]["status"], "running")

    def test_the_pack_is_named_after_its_folder(self):
        odd = ["My Game", 'say "hi"\\', "ゲーム🎲", "{} %s", "NAME", ".hidden", "v1.2", "x" * 64]
        cases = {"slash/": "slash", "deep/er/est": "est", "dot/.": "dot", "./-dash": "-dash"} | dict(zip(odd, odd))
        for folder, name in cases.items():
            with self.subTest(folder):
                self.must("new", folder)
                self.assertEqual(json.loads(self.must("check", folder, "--json"))["name"], name)
                self.assertIn("2 of 2 passed", self.must("test", folder))

    def test_a_folder_that_cannot_name_a_pack_needs_a_name(self):
        for folder in ["x" * 65, " spaced", "red\x1b[31m", os.fsdecode(b"latin-\xe9")]:
            with self.subTest(ascii(folder)):
                self.assert_refused("--name", folder)
                self.assertNotIn("\x1b", self.must("new", folder, "--name", "crypt"))
                self.assertIn("2 of 2 passed", self.must("test", folder))
        self.assert_refused("slash", "crypt", "--name", "a/b")
        self.assert_refused("1 to 64 characters", "crypt", "--name", "")
        self.assert_refused("empty", "")

    def test_it_keeps_what_a_folder_holds(self):
        readme = self.write("README.md", "mine")
        self.must("new", ".")
        self.assertEqual(readme.read_text(), "mine")
        self.assertEqual(json.loads(self.must("check", ".", "--json"))["name"], self.folder.name)

    def test_it_replaces_nothing(self):
        self.write("a/pack.json", "mine")
        self.assert_refused("a/pack.json: this exists already", "a")
        (self.folder / "b/tests").mkdir(parents=True)
        self.assert_refused("b/tests: this exists already", "b")
        (self.folder / "c").mkdir()
        (self.folder / "c/pack.json").symlink_to("elsewhere")
        self.assert_refused("c/pack.json: this exists already", "c")
        self.write("d/chart.csv", "mine")
        self.assert_refused("d/chart.csv: this exists already", "d", "--kind", "party")
        self.write("file", "mine")
        self.assert_refused("file: cannot make this folder", "file")

    def test_a_full_disk_leaves_no_half_of_a_pack(self):
        limit = (1500, 1500)
        self.assert_refused("duel.fray", ".", preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, limit))
