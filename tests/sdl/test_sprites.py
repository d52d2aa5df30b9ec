"""A tileset's way from a pack's folder, through the server and the cache, to the screen."""

import base64
import hashlib
import json
import random

from desktop import DesktopCase, Window
from PIL import Image
from rig import until

FLOOR, HERO = (10, 90, 200), (250, 130, 5)
PACK = {
    "format": 1, "name": "art",
    "tileset": {"image": "tiles.png", "tile": 16, "terrain": {"floor": 0}},
    "actors": {"hero": {"hp": 9, "sprite": 1}},
    "scenarios": {"room": {"map": ["..."], "victory": "none",
                           "spawns": [{"actor": "hero", "team": "a", "at": [1, 0], "seat": 0}]}},
}


class Sprites(DesktopCase):
    def setUp(self):
        super().setUp()
        pack = self.write("art/pack.json", json.dumps(PACK)).parent
        # Noise does not compress, so the file takes several parts.
        image = Image.frombytes("RGBA", (256, 128), random.Random(1).randbytes(256 * 128 * 4))
        image.paste((*FLOOR, 255), (0, 0, 16, 16))
        image.paste((255, 0, 255, 0), (16, 0, 32, 16))
        image.paste((*HERO, 255), (20, 4, 28, 12))
        image.save(pack / "tiles.png")
        self.png = (pack / "tiles.png").read_bytes()
        self.cached = self.folder / "XDG_CACHE_HOME/fray/tilesets" / f"{hashlib.sha256(self.png).hexdigest()}.png"
        self.server = self.serve("--pack", pack)

    def see_sprites(self):
        window = Window(self, "--connect", self.server.address, "--create", "room")
        until(lambda: window.places_of(HERO) and window.places_of(FLOOR))
        self.assertEqual(window.places_of((255, 0, 255)), [])

    def test_the_wire_gives_the_image_in_parts_that_fit_a_line(self):
        player = self.server.player()
        player.start("room")
        self.assertEqual(player.snapshot()["state"]["tileset"],
                         {"hash": self.cached.stem, "tile": [16, 16], "terrain": {".": 0}})
        parts = [player.must("tileset")]
        while "next" in parts[-1]:
            parts.append(player.must("tileset", after=parts[-1]["next"]))
        self.assertGreater(len(parts), 2)
        self.assertLess(max(len(json.dumps(part)) for part in parts), 64 * 1024)
        self.assertEqual(base64.b64decode("".join(part["text"] for part in parts), validate=True), self.png)
        self.assertEqual(player.outcome("tileset", after="999999999"), "bad_request")

    def test_a_pack_without_one_says_so(self):
        player = self.serve().player()
        player.start()
        self.assertEqual(player.outcome("tileset"), "not_found")

    def test_it_is_fetched_once_and_again_only_if_the_cache_is_damaged(self):
        self.see_sprites()
        self.assertEqual(self.cached.read_bytes(), self.png)
        first_file = self.cached.stat().st_ino
        self.see_sprites()
        self.assertEqual(self.cached.stat().st_ino, first_file)
        self.cached.write_bytes(self.png[:100])
        self.see_sprites()
        self.assertEqual(self.cached.read_bytes(), self.png)
