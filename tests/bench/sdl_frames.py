"""What a frame of fray-sdl costs while a live server runs barrage/swarm with 1,000, 5,000 and 10,000 objects.

Usage: sdl_frames.py FRAY FRAY_SDL [FLAGS FOR FRAY_SDL]
"""

import json
import os
import re
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

BARRAGE = Path(__file__).parents[2] / "server/packs/barrage"
SHIPPED_OBJECTS = 10_000
SECONDS = 10


def write_pack(folder: Path, objects: int) -> Path:
    pack = Path(shutil.copytree(BARRAGE, folder / "barrage"))
    text = (pack / "swarm.json").read_text()
    text = re.sub(r'"count": (\d+)', lambda count: f'"count": {int(count[1]) * objects // SHIPPED_OBJECTS}', text)
    # Nobody steers, and the match must outlast the measurement.
    (pack / "swarm.json").write_text(re.sub(r'"hp": \d+', '"hp": 1000000', text))
    return pack


def measure(fray: str, client: list[str], objects: int) -> dict[str, object]:
    with tempfile.TemporaryDirectory() as folder:
        serve = [fray, "serve", "--listen", "127.0.0.1:0", "--store", "memory", "--log-level", "error",
                 "--pack", str(write_pack(Path(folder), objects))]
        with subprocess.Popen(serve, stdout=subprocess.PIPE, text=True) as server:
            try:
                assert server.stdout is not None
                address = server.stdout.readline().removeprefix("listening on ").strip()
                flags = ["--connect", address, "--create", "swarm", "--benchmark", str(SECONDS)]
                report = subprocess.check_output(client + flags, env={**os.environ, "XDG_STATE_HOME": folder})
            finally:
                server.terminate()
    return dict(json.loads(report))


def main() -> None:
    if len(sys.argv) < 3:
        sys.exit(__doc__)
    fray, *client = sys.argv[1:]
    for objects in (1_000, 5_000, 10_000):
        print(json.dumps(measure(fray, client, objects)), flush=True)


if __name__ == "__main__":
    main()
