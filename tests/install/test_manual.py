"""What the manual tells its reader to open or type is there."""

import json
import re
from functools import cache

from bots import ROOT
from rig import Case, run
from test_help import help_pages

PAGES = sorted([*ROOT.glob("*.md"), *ROOT.glob("docs/*.md")])


@cache
def anchors_of(page):
    headings = re.findall(r"(?m)^#+ (.*)", page.read_text())
    return {re.sub(r"[^\w -]", "", heading).lower().replace(" ", "-") for heading in headings}


def typed(page):
    """Each line of its shell blocks, and each piece of code in its text."""
    text = page.read_text().replace("\\\n", "")
    for block in re.findall(r"(?ms)^```sh\n(.*?)^```", text):
        yield from (line.partition("#")[0] for line in block.splitlines())
    yield from re.findall(r"(?<!`)`([^`\n]+)`", text)


class Manual(Case):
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

    def test_the_protocols_first_conversation_is_real(self):
        sample = (ROOT / "docs/protocol.md").read_text().split("```")[1]
        caller, match = self.serve().connect(), "K7Q2M9XA"
        for line in sample.strip().splitlines():
            if line.startswith("→"):
                caller.socket.sendall(line[2:].replace("K7Q2M9XA", match).encode() + b"\n")
                continue
            heard = caller.next()
            match = heard.get("match", match)
            pattern = ".*".join(map(re.escape, line[2:].replace("K7Q2M9XA", match).split("…")))
            self.assertRegex(json.dumps(heard, separators=(",", ":")), f"^{pattern}$")
