"""Whole games in the window. What the keys did is read from the server, and from the screen."""

import json
import signal
from pathlib import Path

from desktop import DesktopCase, Window
from rig import until

KNIGHT = (0x12, 0xfe, 0x34)
# No dice, so that every number is known.
PACK = {
    "format": 1, "name": "lists",
    "actors": {
        "knight": {"glyph": "█", "color": "#12fe34", "hp": 30, "attack": "20", "skills": ["pact", "zap"]},
        "dummy": {"glyph": "█", "color": "#fe12dc", "hp": 40, "ai": "idle"},
    },
    "skills": {
        "pact": {"cost": 0, "cancellable": True, "effects": [{"drain": "7"}]},
        "zap": {"target": "cell", "range": 9, "effects": [{"damage": "5"}]},
    },
    "scenarios": {
        "joust": {"title": "Joust", "map": ["######", "#....#", "######"], "spawns": [
            {"actor": "knight", "team": "blue", "at": [1, 1], "seat": 0},
            {"actor": "knight", "team": "red", "at": [4, 1], "seat": 1, "energy": 500}]},
        "race": {"title": "Race", "map": ["." * 200], "tick_rate": 20, "victory": "none", "spawns": [
            {"actor": "knight", "team": "blue", "at": [0, 0], "seat": 0}]},
        "zenith": {"title": "Zenith", "map": ["..."] * 12, "victory": "none", "spawns": [
            {"actor": "knight", "team": "blue", "at": [1, 11], "seat": 0}]},
        "yard": {"title": "Yard", "map": ["." * 9] * 5, "spawns": [
            {"actor": "knight", "team": "blue", "at": [2, 2], "seat": 0},
            {"actor": "dummy", "team": "red", "at": [7, 2]}]},
    },
}
DUMMY = (0xfe, 0x12, 0xdc)
GOLD = (0xf2, 0xc1, 0x4e)
REFUSAL = (0xf0, 0x64, 0x5a)
# In pixels, in a window of the tests' usual size.
CELL = 64
BAR_START, BAR_END = (18, 492), (650, 492)
FIRST_CARD, FIRST_FOE, DISCARD_PILE, END_TURN = (260, 430), (365, 170), (914, 460), (914, 377)


def middle_of(places):
    return tuple(sorted(axis)[len(axis) // 2] for axis in zip(*places))


class Playing(DesktopCase):
    def setUp(self):
        super().setUp()
        self.flags = ["--pack", self.write("lists/pack.json", json.dumps(PACK)).parent, "--rate-limit", "0",
                      "--store", self.folder / "fray.db"]
        self.server = self.serve(*self.flags)

    def open(self, name, *flags, **options):
        return Window(self, "--connect", self.server.address, "--name", name, *flags, **options)

    def watch(self, match):
        self.watcher = self.server.player("Watcher")
        self.watcher.must("spectate", match=match)

    def play(self, scenario, *flags, **options):
        self.match = self.server.player("Host").must("create", scenario=scenario)["match"]
        self.watch(self.match)
        window = self.open("Aki", "--join", self.match, *flags, **options)
        window.see(scenario.capitalize())
        return window

    def actor(self, index):
        return self.watcher.snapshot()["state"]["entities"][index]

    def wait_for(self, index, **fields):
        until(lambda: fields.items() <= self.actor(index).items())

    def test_an_actor_marches_goes_back_and_strikes_with_the_pointer_alone(self):
        self.server = self.serve("--pack", Path(__file__).parents[1] / "clients/rounds", "--store", "memory")
        aki = self.play("field")
        x, y = middle_of(until(lambda: aki.places_of(KNIGHT)))
        beside_the_guard, guard = (x + 2 * CELL, y + CELL), (x + 3 * CELL, y + CELL)
        aki.click(beside_the_guard)
        self.wait_for(0, at=[2, 1])
        aki.click(beside_the_guard, button=3)
        self.wait_for(0, at=[0, 0])
        for point in beside_the_guard, guard, guard:
            aki.click(point)
        self.wait_for(2, hp=6)

    def test_a_card_battle_is_played_with_the_pointer_alone(self):
        self.server = self.serve("--pack", Path(__file__).parents[1] / "clients/belongings", "--store", "memory")
        aki = self.play("cards")
        aki.click(FIRST_CARD)
        aki.click(FIRST_FOE)
        self.wait_for(1, hp=3)
        aki.click(DISCARD_PILE)
        aki.see("Discard (1)")
        aki.click(DISCARD_PILE, button=3)
        aki.see("Your turn")
        tick = self.watcher.snapshot()["state"]["tick"]
        aki.click(END_TURN)
        until(lambda: self.watcher.snapshot()["state"]["tick"] > tick)

    def test_two_players_go_from_the_lobby_through_a_server_restart_to_a_rematch(self):
        aki = Window(self)
        aki.type("Aki")
        aki.press("Down", *["BackSpace"] * len("127.0.0.1:7777"))
        aki.type(self.server.address)
        aki.press("Return")
        aki.see("Lobby")
        aki.press("Down", "Down", "Down", "Down", "Return")
        aki.see("Joust")
        # Who may join: anyone.
        aki.press("Down", "Down", "Right", "Up", "Up", "Return")
        browser = self.server.player("Browser")
        match = until(lambda: [one for one in browser.must("matches")["matches"] if one["players"]])[0]["match"]
        self.watch(match)

        bo = self.open("波 %s{}")
        bo.see("Lobby")
        bo.press("c")
        bo.type(match)
        bo.press("Return")
        aki.see("Your turn")
        bo.see("Aki's turn")

        aki.press("1")
        self.wait_for(0, hp=23)
        aki.press("c")
        self.wait_for(0, hp=30, ledger=[])
        aki.press("Right")
        aki.see("波 %s{}'s turn")
        self.assertEqual(aki.xdotool("search", "--onlyvisible", "--name", "Fray"), aki.id)

        self.server.process.send_signal(signal.SIGKILL)
        self.server.process.wait()
        for window in (aki, bo):
            window.see("Reconnecting")
        self.server = self.serve(*self.flags, listen=self.server.address)
        self.watch(match)
        for window in (aki, bo):
            until(lambda: "Reconnecting" not in window.title())

        bo.press("h")
        aki.see("Your turn")
        aki.press("KP_Right")
        self.wait_for(1, hp=10)
        bo.see("Your turn")
        bo.press("Left")
        self.wait_for(0, hp=10)
        aki.see("Your turn")
        aki.press("l")
        aki.see("Victory")
        bo.see("Defeat")

        for window in (aki, bo):
            window.press("R")
        aki.see("Your turn")
        aki.press("q")
        self.assertEqual(aki.process.wait(), 0)

    def test_a_restarted_client_returns_to_its_seat(self):
        first = self.play("yard")
        first.press("Down")
        self.wait_for(0, at=[2, 3])
        first.process.kill()
        again = self.open("Aki", "--join", self.match)
        again.see("Your turn")
        again.press("KP_9")
        self.wait_for(0, at=[3, 2])

    def test_the_mouse_aims_and_walks_on_a_dense_display(self):
        window = self.play("yard", "--scale", "2", size="1600x1100")
        dummy = middle_of(until(lambda: window.places_of(DUMMY)))
        window.press("2")
        window.click(dummy)
        self.wait_for(1, hp=35)
        knight = middle_of(until(lambda: window.places_of(KNIGHT)))
        window.click(((knight[0] * 4 + dummy[0]) // 5, dummy[1]))
        self.wait_for(0, at=[3, 2])

    def test_zooming_and_resizing_redraw_the_map(self):
        window = self.play("yard")
        usual = until(lambda: window.places_of(KNIGHT))
        window.press("ctrl+minus", "ctrl+minus")
        until(lambda: 0 < len(window.places_of(KNIGHT)) < len(usual) * 0.8)
        window.press("ctrl+0")
        until(lambda: window.places_of(KNIGHT) == usual)
        window.xdotool("windowsize", window.id, 800, 560)
        until(lambda: 0 < len(places := window.places_of(KNIGHT)) and middle_of(places)[0] < middle_of(usual)[0] - 30)

    def test_a_held_key_moves_until_it_is_let_go(self):
        window = self.play("race")
        window.xdotool("keydown", "l")
        until(lambda: self.actor(0)["at"][0] >= 3)
        self.assertEqual(self.watcher.snapshot()["state"]["status"], "running")
        window.xdotool("keyup", "l")
        places = []

        def has_stood_for_three_turns():
            state = self.watcher.snapshot()["state"]
            places.append((state["tick"], state["entities"][0]["at"]))
            return any(tick <= state["tick"] - 30 and at == places[-1][1] for tick, at in places)

        until(has_stood_for_three_turns)
        self.assertLess(places[-1][1][0], 199)

    def test_a_recording_is_scrubbed_by_clicking_and_dragging_its_bar(self):
        window = self.play("yard")
        window.press("Down", "Up", "Right", "Right")
        self.wait_for(0, at=[4, 2])
        window.press("Escape", "R", "y")
        window.see("Defeat")
        window.press("W")
        window.see("Match over")

        def gap_in_cells():
            knight, dummy = window.places_of(KNIGHT), window.places_of(DUMMY)
            return knight and dummy and round((middle_of(dummy)[0] - middle_of(knight)[0]) / CELL)

        window.xdotool("mousemove", *BAR_START, "mousedown", 1)
        until(lambda: gap_in_cells() == 5)
        # A drag goes on though the pointer leaves the bar.
        window.xdotool("mousemove", BAR_END[0], 5)
        window.see("Match over")
        window.xdotool("mouseup", 1)
        window.click(BAR_START)
        until(lambda: gap_in_cells() == 5)

    def test_even_one_word_about_a_cell_shows_below_the_top_bar(self):
        window = self.play("yard")

        def corner_has_gold():
            return GOLD in window.picture().crop((0, 52, 100, 100)).getdata()

        self.assertFalse(corner_has_gold())
        window.press("x", "Right")
        until(corner_has_gold)

    def test_a_notice_does_not_hide_a_player_at_the_foot_of_the_map(self):
        window = self.play("zenith")
        usual = until(lambda: window.places_of(KNIGHT))
        self.assertFalse(window.places_of(REFUSAL))
        window.press("9")
        until(lambda: window.places_of(REFUSAL))
        self.assertEqual(window.places_of(KNIGHT), usual)

    def test_an_invitation_is_copied_to_the_clipboard(self):
        window = self.play("joust")
        window.press("c", "t", "ctrl+v", "Return")
        said = until(lambda: self.watcher.snapshot() and [one for one in self.watcher.heard if one["type"] == "chat"])
        self.assertEqual(said[0]["text"], self.match)

    def test_chat_is_typed_not_obeyed(self):
        window = self.play("yard")
        window.press("t")
        window.type("hjkl q 1? é")
        window.press("Return")
        said = until(lambda: self.watcher.snapshot() and [one for one in self.watcher.heard if one["type"] == "chat"])
        self.assertEqual(said[0]["text"], "hjkl q 1? é")
        self.wait_for(0, at=[2, 2], hp=30)
