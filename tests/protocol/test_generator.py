"""./dev generate, on the checkout and on edited copies of it."""

import json
import os
import shutil
import subprocess
import sys
import tempfile
import unittest
from contextlib import contextmanager
from pathlib import Path

import jsonschema

ROOT = Path(__file__).resolve().parents[2]
SCHEMA = "protocol/wire.schema.json"
PHRASES = "protocol/phrases.json"
TYPESCRIPT = "clients/typescript/src/generated"
TAUNTED = {
    "description": "It is jeered at.", "type": "object", "allOf": [{"$ref": "#/$defs/of_entity"}],
    "properties": {"event": {"const": "taunted"}, "by": {"type": "integer", "x-optional": True}}, "required": ["event"],
}


def generate(root, *flags):
    return subprocess.run([sys.executable, "-B", "-m", "wire", "--root", root, *flags], capture_output=True, text=True,
                          env={**os.environ, "PYTHONPATH": str(ROOT / "tools")})


class Checkout(unittest.TestCase):
    def test_no_generated_file_is_stale(self):
        result = generate(ROOT, "--check")
        self.assertEqual(result.returncode, 0, result.stderr)


class EditedCopy(unittest.TestCase):
    def setUp(self):
        self.root = Path(self.enterContext(tempfile.TemporaryDirectory()))
        shutil.copytree(ROOT / "protocol", self.root / "protocol")
        shutil.copytree(ROOT / TYPESCRIPT, self.root / TYPESCRIPT)
        shutil.copytree(ROOT / "docs", self.root / "docs", ignore=shutil.ignore_patterns("images"))

    def text(self, path):
        return (self.root / path).read_text("utf-8")

    @contextmanager
    def editing(self, path, section):
        document = json.loads(self.text(path))
        yield document[section]
        (self.root / path).write_text(json.dumps(document))

    def must_generate(self):
        result = generate(self.root)
        self.assertEqual(result.returncode, 0, result.stderr)

    def assert_refused(self, complaint):
        result = generate(self.root)
        self.assertEqual(result.returncode, 2, result.stderr)
        self.assertIn(complaint, result.stderr)

    def test_a_check_names_each_stale_file_and_changes_none(self):
        for path in ["protocol/events.hpp", f"{TYPESCRIPT}/wire.ts", f"{TYPESCRIPT}/phrases.ts", "docs/state.md"]:
            (self.root / path).write_text(self.text(path).replace("door_opened", "door_shut"), "utf-8")
        (self.root / "protocol/patches.hpp").unlink()
        result = generate(self.root, "--check")
        self.assertEqual(result.returncode, 1)
        self.assertEqual([line.split()[0] for line in result.stderr.splitlines()],
                         ["protocol/events.hpp", "protocol/patches.hpp", f"{TYPESCRIPT}/wire.ts",
                          f"{TYPESCRIPT}/phrases.ts", "docs/state.md"])
        self.assertIn("door_shut", self.text("protocol/events.hpp"))

    def test_one_entry_makes_an_event(self):
        with self.editing(SCHEMA, "$defs") as definitions:
            definitions["event.taunted"] = TAUNTED
        self.must_generate()
        self.assertRegex(self.text("protocol/events.hpp"), r"(?s)struct Taunted : OfEntity.*Event = .* Taunted>;")
        self.assertIn("MessageFields<event::Taunted>", self.text("protocol/detail/message_fields.hpp"))
        self.assertIn("| `taunted` | `id`, `by?` | It is jeered at. |", self.text("docs/state.md"))
        self.assertIn('TauntedEvent extends OfEntity {\n  event: "taunted";\n  by?: number;\n}',
                      self.text(f"{TYPESCRIPT}/wire.ts"))
        update = {"type": "update", "match": "A", "rev": 1}
        validator = jsonschema.Draft202012Validator(json.loads(self.text(SCHEMA)))
        self.assertTrue(validator.is_valid({**update, "events": [{"event": "taunted", "id": 1}]}))
        self.assertFalse(validator.is_valid({**update, "events": [{"event": "taunted"}]}))
        self.assertEqual(generate(self.root, "--check").returncode, 0)

    def test_one_property_makes_a_field_that_an_actor_has_and_changed_replaces(self):
        with self.editing(SCHEMA, "$defs") as definitions:
            definitions["actor_fields"]["properties"]["morale"] = {"type": "integer", "default": 3}
        self.must_generate()
        self.assertIn("  int morale = 3;", self.text("protocol/entity.hpp"))
        self.assertIn("  std::optional<int> morale;", self.text("protocol/events.hpp"))
        self.assertIn("replace(target.morale, patch.morale);", self.text("protocol/patches.hpp"))
        self.assertIn("| `morale?` | actors | integer |", self.text("docs/state.md"))

    def test_mistakes_in_the_schema_are_named(self):
        for mistake, complaint in [
            ({"x-optinal": True}, 'unknown keyword "x-optinal"'),
            ({"allOf": [{"$ref": "#/$defs/of_nothing"}]}, 'nothing is defined at "#/$defs/of_nothing"'),
            ({"required": ["event", "whom"]}, 'it requires "whom"'),
            ({"properties": {"event": {"const": "teased"}}}, 'it must require the property "event"'),
            ({"x-cpp-header": "taunts"}, '"x-cpp-header" must be one of'),
        ]:
            with self.subTest(complaint):
                with self.editing(SCHEMA, "$defs") as definitions:
                    definitions["event.taunted"] = {**TAUNTED, **mistake}
                self.assert_refused(f"event.taunted: {complaint}")

    def test_a_request_must_have_a_place_in_the_manual(self):
        with self.editing(SCHEMA, "$defs") as definitions:
            definitions["request.ping"]["x-section"] = "nowhere"
        self.assert_refused('request.ping: "x-section" must be one of')

    def test_mistakes_in_a_phrase_are_named(self):
        for phrase, complaint in [
            ("{id:subject} reaches {levl}.", 'no field "levl"; there are: id, level'),
            ("{id:you?{skill}}", 'no field "skill"'),
            ([{"if": "!critical", "say": "Up."}], 'no field "critical"'),
            ("{@items}", '@items: no field "count"'),
            ("{level.high}", 'no field "high"'),
            ("{id:subjekt}", 'unknown function "subjekt"'),
            ("{@nothing}", 'unknown part "nothing"'),
            ("{level?up", 'a "{" is not closed'),
            ("{level?a|b|c}", 'a stray "|"'),
            ([{"say": "Up.", "tone": "happy"}], 'unknown tone "happy"'),
            ([{"when": "level", "say": "Up."}], 'a case has "say"'),
        ]:
            with self.subTest(complaint):
                with self.editing(PHRASES, "events") as events:
                    events["level_up"] = phrase
                self.assert_refused(f"phrases.json: level_up: {complaint}")

    def test_a_phrase_cannot_wait_for_a_value_that_never_comes(self):
        with self.editing(PHRASES, "events") as events:
            events["halted"] = [{"if": "reason='tired'", "say": "Rest."}]
        self.assert_refused("reason is never 'tired'")
