"""Whatever stops the client from starting is told in one sentence."""

import socket

from desktop import FRAY_SDL, DesktopCase
from rig import run


class Starting(DesktopCase):
    def assert_says(self, words, *flags, **environment):
        result = run(FRAY_SDL, "--software", *flags, env=self.environment(**environment))
        self.assertEqual(result.returncode, 2, result.stderr)
        self.assertRegex(result.stderr, r"\A[A-Z][^\n]*\.\n\Z")
        self.assertIn(words, result.stderr)

    def test_no_display(self):
        self.assert_says("There is no display")

    def test_no_font(self):
        self.assert_says("No font is installed", FONTCONFIG_FILE=str(self.write(
            "fonts.conf", f"<fontconfig><cachedir>{self.folder}</cachedir></fontconfig>")))

    def test_no_server(self):
        with socket.socket() as unanswered:
            unanswered.bind(("127.0.0.1", 0))
            address = f"127.0.0.1:{unanswered.getsockname()[1]}"
            self.assert_says(address, "--connect", address, "--name", "Aki", DISPLAY=self.start_display())

    def test_a_wrong_ticket(self):
        server = self.serve()
        match = server.player().must("create", scenario="duel")["match"]
        self.assert_says("ticket", "--connect", server.address, "--join", match, "--ticket", "0-forged",
                         DISPLAY=self.start_display())

    def test_a_wrong_code(self):
        self.assert_says("NOSUCH22", "--connect", self.serve().address, "--join", "NOSUCH22",
                         DISPLAY=self.start_display())
