"""Input far past a limit is refused for that reason, by a program that has too little memory to take it in."""

import os
import resource

from rig import FRAY, Case, run
from sizes import MEMORY_CAP_MIB, OVERSIZE


def cap_memory():
    # A sanitizer reserves terabytes.
    if "FRAY_SANITIZED" not in os.environ:
        resource.setrlimit(resource.RLIMIT_DATA, (MEMORY_CAP_MIB << 20,) * 2)


class Limits(Case):
    def test_files(self):
        for make, size, complaint in OVERSIZE:
            with self.subTest(make.__name__):
                (folder := self.folder / make.__name__).mkdir()
                result = run(FRAY, *make(folder, size), preexec_fn=cap_memory)
                self.assertRegex((result.stdout + result.stderr).replace(str(folder), ""), complaint)
                self.assertIn(result.returncode, (1, 2))

    def test_a_request_that_is_longer_than_all_the_servers_memory(self):
        caller = self.serve("--threads", 1, preexec_fn=cap_memory).player()
        for _ in range(MEMORY_CAP_MIB + 1):
            caller.socket.sendall(b"x" * (1 << 20))
        caller.socket.sendall(b"\n")
        self.assertEqual(caller.answer()["code"], "too_large")
        caller.must("ping")
