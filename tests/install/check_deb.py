import subprocess
from pathlib import Path

from bots import ROOT, output_of, play_match
from roots import DEFAULT_ADDRESS, RootCase, Service

PACKAGES = ROOT / "build/packages"
# What Debian's own archive would ask for: a licence of our own, a maintainer's address and a changelog.
LACKS = "no-copyright-file,malformed-contact,no-phrase,no-changelog"


class Deb(RootCase):
    @classmethod
    def setUpClass(cls):
        subprocess.run([ROOT / "dev", "package"], check=True)
        super().setUpClass()

    def system(self):
        container = self.container()
        output_of(*self.buildah, "copy", container, *PACKAGES.glob("*.deb"), "/packages/")
        return container

    def test_lintian_finds_nothing_else(self):
        output_of("lintian", "--allow-root", "--fail-on", "error,warning", "--suppress-tags", LACKS,
                  *PACKAGES.glob("*.deb"))

    def test_the_server_hosts_a_match_with_no_checkout(self):
        container = self.system()
        as_root = self.inside(container)
        self.apt_install(as_root, "/packages/fray-server_*.deb")
        self.assertNotIn("libsdl", output_of(*as_root, "dpkg-query", "--show"))
        network = self.private_network()
        as_nobody = [*network, *self.inside(container, "--user", "nobody", "--workingdir", "/tmp")]
        server = Service(self, [*as_nobody, "fray", "serve"])
        match = play_match(self, DEFAULT_ADDRESS, within=network)
        said = output_of(*as_nobody, "sh", "-c", f"fray export {match} && fray replay verify {match}.fray"
                         " && fray new crypt && fray test crypt")
        self.assertRegex(said, r"(?s)1 of 1 passed.*2 of 2 passed")
        self.assertEqual(server.stop(), 0)

    def test_the_service_runs_under_systemd(self):
        container = self.system()
        as_root = self.inside(container)
        # The machine has no network, so the libraries go in now.
        self.apt_install(as_root, "systemd-sysv linux-image-cloud-amd64 openssl python3 /packages/fray-server_*.deb")
        self.assertEqual(output_of(*as_root, "sh", "-c", "systemd-analyze verify fray.service 2>&1"), "")
        output_of(*as_root, "dpkg", "--purge", "fray-server")
        files = ["tests/install/service.sh", "examples/bot.py", "docs/install.md"]
        output_of(*self.buildah, "copy", container, *files, "/", cwd=ROOT)
        root = Path(output_of(*self.buildah, "mount", container).strip())
        disk = self.folder / "disk"
        output_of("mke2fs", "-q", "-t", "ext4", "-d", root, disk, "2G")
        console = output_of(
            "qemu-system-x86_64", "-m", "1024", "-nodefaults", "-display", "none", "-serial", "stdio", "-no-reboot",
            "-drive", f"file={disk},format=raw,if=virtio", "-kernel", root / "vmlinuz", "-initrd", root / "initrd.img",
            "-append", "root=/dev/vda rw console=ttyS0 quiet panic=-1 systemd.run=/service.sh",
            stdin=subprocess.DEVNULL, timeout=900, errors="replace")
        self.assertTrue("every step passed" in console, console)

    def test_the_clients_install_without_the_server(self):
        as_root = self.inside(self.system())
        self.apt_install(as_root, "/packages/fray-clients_*.deb")
        self.assertNotIn("fray-server", output_of(*as_root, "dpkg-query", "--show"))
        for client in ["fray-tui", "fray-sdl"]:
            self.assertIn("--connect", output_of(*as_root, client, "--help"))

    def test_the_example_bot_builds_against_the_library(self):
        container = self.system()
        as_root = self.inside(container)
        self.apt_install(as_root, "g++ cmake make /packages/libfray-dev_*.deb /packages/fray-server_*.deb")
        output_of(*self.buildah, "copy", container, ROOT / "examples/bot", "/bot")
        output_of(*as_root, "sh", "-c", "cmake -S /bot -B /built && cmake --build /built")
        network = self.private_network()
        Service(self, [*network, *as_root, "fray", "serve"])
        play_match(self, DEFAULT_ADDRESS, [*as_root, "/built/bot"], within=network)
