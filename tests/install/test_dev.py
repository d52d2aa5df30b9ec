import os

from bots import ROOT
from rig import Case, run


class Packages(Case):
    def install_on(self, codename, command="install_packages ninja-build"):
        """With a package manager that has nothing installed, and only notes what it is asked."""
        for name, script in [("dpkg-query", "exit 1"), ("apt-get", 'echo apt-get "$@"'), ("sudo", 'exec "$@"')]:
            self.write(name, f"#!/bin/sh\n{script}\n").chmod(0o755)
        return run("bash", "-ec", f"source tools/packages.sh; codename={codename}; {command}",
                   cwd=ROOT, env={"PATH": f"{self.folder}:{os.environ['PATH']}"})

    def test_they_are_installed_on_debian_12_and_13(self):
        for codename in "bookworm", "trixie":
            result = self.install_on(codename)
            self.assertEqual(result.returncode, 0)
            self.assertRegex(result.stderr, "apt-get install .* ninja-build")

    def test_node_is_installed_unless_there_is_an_npm(self):
        self.assertRegex(self.install_on("bookworm", "command() { [[ $2 != npm ]]; }; install_node").stderr,
                         "apt-get install .* nodejs npm")
        self.write("npm", "").chmod(0o755)
        self.assertEqual(self.install_on("bookworm", "install_node").stderr, "")

    def test_another_system_is_told_what_it_lacks_and_left_alone(self):
        for codename in "bullseye", "jammy", "":
            result = self.install_on(codename)
            self.assertEqual(result.returncode, 2)
            self.assertIn("It lacks: ninja-build", result.stderr)
            self.assertNotIn("apt-get", result.stderr)
