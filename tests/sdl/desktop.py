"""The real fray-sdl on an X server of its own, with real keys and a real pointer."""

import itertools
import os
import subprocess

from PIL import ImageGrab
from rig import Case, run, until

FRAY_SDL = os.environ["FRAY_SDL_PROGRAM"]


class Window:
    """One client, alone on its display, which it fills."""

    def __init__(self, case, *flags, size="960x600"):
        # SDL must never reach the desktop of whoever runs the tests.
        self.environment = case.environment(DISPLAY=case.start_display(size), SDL_VIDEODRIVER="x11")
        self.process = subprocess.Popen([FRAY_SDL, "--software", *map(str, flags)], env=self.environment,
                                        stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True)
        case.addCleanup(self.process.communicate)
        case.addCleanup(self.process.kill)
        self.id = until(lambda: self.xdotool("search", "--onlyvisible", "--name", "Fray"))
        self.xdotool("windowfocus", "--sync", self.id)

    def xdotool(self, *words):
        assert self.process.poll() is None, self.process.stderr.read()
        return run("xdotool", *map(str, words), env=self.environment).stdout.strip()

    def press(self, *keys):
        self.xdotool("key", *keys)

    def type(self, text):
        for is_plain, part in itertools.groupby(text, str.isascii):
            # xdotool maps a key that the layout lacks only for the delay, and a busy client would look too late.
            self.xdotool("type", "--delay", 12 if is_plain else 2000, "--", "".join(part))

    def click(self, point, button=1):
        self.xdotool("mousemove", *point, "click", button)

    def title(self):
        return self.xdotool("getwindowname", self.id)

    def see(self, words):
        """The title names the screen, and in a match says whose turn it is."""
        try:
            until(lambda: words in self.title())
        except TimeoutError:
            raise AssertionError(f"the title never had {words!r}, and is {self.title()!r}") from None

    def picture(self):
        return ImageGrab.grab(xdisplay=self.environment["DISPLAY"]).convert("RGB")

    def places_of(self, color):
        """Those on the map: the sidebar, which shows the fighters again, is left out."""
        picture = self.picture()
        picture = picture.crop((0, 0, picture.width * 6 // 10, picture.height))
        return [divmod(index, picture.width)[::-1] for index, pixel in enumerate(picture.getdata()) if pixel == color]


class DesktopCase(Case):
    def environment(self, **more):
        names = ("HOME", "XDG_STATE_HOME", "XDG_CACHE_HOME", "XDG_RUNTIME_DIR")
        folders = {name: str(self.folder / name) for name in names}
        inherited = {name: os.environ[name] for name in ("PATH", "LSAN_OPTIONS") if name in os.environ}
        return {**inherited, "LC_ALL": "C.UTF-8", **folders, **more}

    def start_display(self, size="960x600"):
        command = ["Xvfb", "-displayfd", "1", "-nolisten", "tcp", "-noreset", "-screen", "0", f"{size}x24"]
        display = subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, text=True)
        self.addCleanup(display.communicate)
        self.addCleanup(display.terminate)
        number = display.stdout.readline().strip()
        self.assertTrue(number, "Xvfb did not start")
        return f":{number}"
