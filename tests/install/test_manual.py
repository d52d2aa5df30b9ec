"""What the manual tells its reader to open or type is there."""

import json
import re
from functools import cache

from bots import ROOT
from rig import FRAY, Case, run
from test_help import help_pages

PAGES = sorted([*ROOT.glob("*.md"), *ROOT.glob("docs/**/*.md")])
GUIDES = ROOT / "docs/packs"
HOW_TO_PAGES = ["formulas", "modifiers", "triggers", "legality", "items", "cards", "reserve", "tables",
                "phases", "terrain", "secret-choices", "companions", "required-prompts"]


@cache
def anchors_of(page):
    text = page.read_text()
    headings = re.findall(r"(?m)^#+ (.*)", text) + re.findall(r'<a id="(.*?)">', text)
    return {re.sub(r"[^\w -]", "", heading).lower().replace(" ", "-") for heading in headings}


def typed(page):
    """Each line of its shell blocks, and each piece of code in its text."""
    text = page.read_text().replace("\\\n", "")
    for block in re.findall(r"(?ms)^```sh\n(.*?)^```", text):
        yield from (line.partition("#")[0] for line in block.splitlines())
    yield from re.findall(r"(?<!`)`([^`\n]+)`", text)


def files_of(page):
    """A JSON block is named by its opening comment, and a CSV block by the line before it."""
    text = page.read_text()
    yield from re.findall(r"(?ms)^```jsonc\n// (\S+)\n(.*?)^```", text)
    yield from re.findall(r"(?ms)^`(\S+)`:\n\n```csv\n(.*?)^```", text)


def exchange_under(heading):
    page = (ROOT / "docs/protocol.md").read_text()
    return page[page.index(f"# {heading}\n"):].split("```")[1].strip().splitlines()


class Manual(Case):
    def write_example(self, page):
        """Returns the pack's folder, or None if the page has no pack. The last block of a name counts."""
        pack = None
        for name, text in files_of(page):
            pack = self.folder / name.partition("/")[0]
            self.write(name, text)
        return pack

    def assert_fray_accepts(self, *command):
        result = run(FRAY, *command)
        self.assertEqual(result.returncode, 0, result.stdout + result.stderr)

    def assert_exchange(self, caller, lines):
        match = "K7Q2M9XA"
        for line in lines:
            if line.startswith("→"):
                caller.socket.sendall(line[2:].replace("K7Q2M9XA", match).encode() + b"\n")
                continue
            heard = caller.next()
            match = heard.get("match", match)
            pattern = ".*".join(map(re.escape, line[2:].replace("K7Q2M9XA", match).split("…")))
            self.assertRegex(json.dumps(heard, separators=(",", ":")), f"^{pattern}$")

    def test_every_link_leads_somewhere(self):
        for page in PAGES:
            for path, anchor in re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", page.read_text()):
                target = page.parent / (path or page.name)
                self.assertTrue(target.exists(), f"{page.name}: {path}")
                if anchor:
                    self.assertIn(anchor, anchors_of(target), f"{page.name}: {path}")

    def test_every_path_in_the_checkout_exists(self):
        for page in PAGES:
            for code in typed(page):
                if re.fullmatch(r"(server|clients|protocol|tests|tools|docs|docker|cmake|examples)/[\w./-]+", code):
                    self.assertTrue((ROOT / code).exists(), f"{page.name}: {code}")

    def test_every_command_and_flag_exists(self):
        helps = dict(help_pages())
        dev_commands = re.findall(r"(?m)^  ([a-z-]+)", run(ROOT / "dev", "help").stdout)
        for page in PAGES:
            for code in typed(page):
                if dev := re.match(r"\./dev ([a-z-]+)", code):
                    self.assertIn(dev[1], dev_commands, page.name)
                program, *words = re.sub(r"^\./dev (fray )?(?(1)|(?=serve))", "fray ", code).split() or [""]
                if program == "fray" and words and words[0].islower():
                    command = max((known for known in helps if tuple(words[:len(known)]) == known), key=len)
                    self.assertTrue(command or words[0].startswith("-"), f"{page.name}: {code}")
                    for flag in re.findall(r"--[a-z-]+", code):
                        self.assertRegex(helps[command], rf"{flag}(?![\w-])", f"{page.name}: {code}")

    def test_every_example_pack_is_valid_and_passes_its_tests(self):
        for name in ["tutorial", *HOW_TO_PAGES]:
            with self.subTest(name):
                pack = self.write_example(GUIDES / f"{name}.md")
                self.assert_fray_accepts("check", pack)
                if name != "tutorial":
                    self.assertTrue(list(pack.glob("tests/*.json")))
                    self.assert_fray_accepts("test", pack)

    def test_every_recipe_is_valid(self):
        statuses, scenarios = {}, {}
        spawns = [{"actor": "hero", "team": "a", "seat": 0}]
        for name in HOW_TO_PAGES:
            text = (GUIDES / f"{name}.md").read_text()
            for owner, table in re.findall(r"(?s)\| Give a (status|scenario) \|(.*?)\n\n", text):
                for recipe in re.findall(r"\| `(.*)` \|", table):
                    fields = json.loads(f"{{{recipe}}}")
                    if owner == "status":
                        statuses[f"recipe{len(statuses)}"] = fields
                    else:
                        scenarios[f"recipe{len(scenarios)}"] = {**fields, "spawns": spawns, "victory": "none"}
        self.assertTrue(statuses and scenarios)
        pack = {"format": 1, "name": "all", "actors": {"hero": {"hp": 1}}, "statuses": statuses, "scenarios": scenarios}
        self.assert_fray_accepts("check", self.write("all/pack.json", json.dumps(pack)).parent)

    def test_the_protocols_first_conversation_is_real(self):
        self.assert_exchange(self.serve().connect(), exchange_under("Protocol"))

    def test_the_protocols_previews_are_real(self):
        caller = self.serve("--pack", self.write_example(GUIDES / "legality.md")).player()
        caller.start("gate")
        self.assert_exchange(caller, exchange_under("Previews"))

    def test_the_protocols_threats_are_real(self):
        caller = self.serve("--pack", self.write_example(GUIDES / "phases.md")).player()
        caller.start("charge")
        self.assert_exchange(caller, exchange_under("Threats"))
