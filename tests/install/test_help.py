import json
import re
import shlex
import shutil

from rig import FRAY, Case, run

# The other subcommands listen or connect on fixed ports, or need a match's code, so their examples are only parsed.
OFFLINE = {"new", "check", "simulate", "tune", "test", "replay"}


def help_pages(*command):
    page = run(FRAY, *command, "--help", check=True).stdout
    yield command, page
    listing = page.partition("\nSubcommands:\n")[2].partition("\n\n")[0]
    for name in re.findall(r"^  (\S+)", listing, re.MULTILINE):
        yield from help_pages(*command, name)


def examples_in(page):
    return [shlex.split(line) for line in page.partition("\nExamples:\n")[2].splitlines() if line.strip()]


class Help(Case):
    def examples(self):
        return [example[1:] for _, page in help_pages() for example in examples_in(page) if "--help" not in example]

    def test_every_subcommand_has_examples_of_itself(self):
        pages = dict(help_pages())
        self.assertLessEqual({("serve",), ("new",), ("admin", "kick"), ("replay", "verify")}, set(pages))
        for command, page in pages.items():
            openings = {tuple(example[:len(command) + 1]) for example in examples_in(page)}
            self.assertEqual(openings, {("fray", *command)})

    def test_every_example_parses(self):
        self.write("fray.json", "{}")
        for example in self.examples():
            # The parser complains of strays last, and names them all. Nothing runs.
            complaint = run(FRAY, *example, "--stray", cwd=self.folder).stderr
            self.assertEqual(complaint.splitlines()[0], "The following argument was not expected: --stray", example)

    def test_the_examples_that_need_no_server_work(self):
        sample = self.folder / "sample"
        run(FRAY, "new", sample / "mygame", check=True)
        (sample / "recordings").mkdir()
        for name in ["boss.fray", "old.fray", "new.fray", "recordings/first.fray"]:
            shutil.copy(sample / "mygame/tests/duel.fray", sample / name)
        offline = [example for example in self.examples() if example[0] in OFFLINE]
        self.assertEqual({example[0] for example in offline}, OFFLINE)
        for number, example in enumerate(offline):
            result = run(FRAY, *example, cwd=shutil.copytree(sample, self.folder / str(number)), input="")
            self.assertEqual(result.returncode, 0, (example, result.stderr))

    def test_the_versions_are_those_on_the_wire_and_in_a_recording(self):
        run(FRAY, "new", self.folder, check=True)
        header = json.loads((self.folder / "tests/duel.fray").read_text().splitlines()[0])
        protocol = self.serve().player().welcome["protocol"]
        self.assertRegex(run(FRAY, "--version").stdout,
                         rf"^fray \d+\.\d+\.\d+\nprotocol {protocol}\n"
                         rf"rules {header['rules']}\nrecording format {header['format']}\n$")
