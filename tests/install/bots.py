"""Building the example bot, and playing a match with the examples."""

import subprocess
import sys
from pathlib import Path

from rig import PATIENCE

ROOT = Path(__file__).parents[2]
PYTHON_BOT = [sys.executable, ROOT / "examples/bot.py"]


def output_of(*command, **options):
    result = subprocess.run(command, capture_output=True, text=True, **options)
    assert result.returncode == 0, f"{command}\n{result.stdout}{result.stderr}"
    return result.stdout


def play_match(case, address, bot=PYTHON_BOT, within=()):
    """`bot` and the Python one play to the end, and agree on the winner. Gives the match's code."""
    players = [subprocess.Popen([*within, *program, address, "cellar"], stdout=subprocess.PIPE, text=True)
               for program in (bot, PYTHON_BOT)]
    for player in players:
        case.addCleanup(player.kill)
    said = [player.communicate(timeout=PATIENCE)[0] for player in players]
    case.assertEqual([player.returncode for player in players], [0, 0])
    case.assertEqual(said[0].lower(), said[1].lower())
    case.assertIn("winner:", said[0])
    return said[0].split()[1]
