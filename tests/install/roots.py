"""Fresh Debian systems, made by debootstrap and entered with buildah. No image is pulled."""

import os
import platform
import shutil
import signal
import subprocess
import tempfile
from pathlib import Path

from bots import ROOT, output_of
from rig import PATIENCE, Case

OWN_SUITE = platform.freedesktop_os_release()["VERSION_CODENAME"]
BASE = "localhost/fresh-debian"
CACHE = "/ccache"
DEFAULT_ADDRESS = "127.0.0.1:7777"


def share_npm_settings(root):
    settings = "registry=" + output_of("npm", "config", "get", "registry")
    if authorities := os.environ.get("NODE_EXTRA_CA_CERTS"):
        shutil.copy(authorities, root / "root/npm-authorities.pem")
        settings += "cafile=/root/npm-authorities.pem\n"
    (root / "root/.npmrc").write_text(settings)


def bootstrap(root, suite):
    """With this machine's own mirrors, and its way of reaching them."""
    def apt_lists(layout, *filters):
        return output_of("apt-get", "indextargets", "--format", layout, "Origin: Debian", "Created-By: Packages",
                         *filters).splitlines()

    mirror = apt_lists("$(REPO_URI)", f"Codename: {OWN_SUITE}")[0]
    # What debootstrap mounts ends with the namespace.
    output_of("unshare", "--mount", "debootstrap", "--variant=minbase", suite, root, mirror)
    sources = {line.replace(OWN_SUITE, suite) + "\n" for line in apt_lists("deb $(REPO_URI) $(RELEASE) $(COMPONENT)")
               if OWN_SUITE in line}
    (root / "etc/apt/sources.list").write_text("".join(sorted(sources)))
    settings = ["Acquire::http", "Acquire::Check-Date", "Acquire::Check-Valid-Until"]
    (root / "etc/apt/apt.conf.d/50host").write_text(output_of("apt-config", "dump", "--no-empty", *settings))
    share_npm_settings(root)
    output_of("chroot", root, "sh", "-c", "apt-get clean && rm -r /var/lib/apt/lists/*")


def base_archive(suite):
    archive = ROOT / f"build/fresh-{suite}.tar"
    if not archive.exists():
        archive.parent.mkdir(exist_ok=True)
        with tempfile.TemporaryDirectory(dir=archive.parent) as folder:
            bootstrap(Path(folder, "root"), suite)
            output_of("tar", "-C", f"{folder}/root", "-cf", f"{folder}/draft", ".")
            Path(folder, "draft").rename(archive)
    return archive


def descendants(process_id):
    for thread in Path(f"/proc/{process_id}/task").iterdir():
        for child in map(int, (thread / "children").read_text().split()):
            yield child
            yield from descendants(child)


class Service:
    """A `fray serve` that `command` starts, some processes down."""

    def __init__(self, case, command):
        self.process = subprocess.Popen(command, stdin=subprocess.DEVNULL, stdout=subprocess.PIPE, text=True)
        case.addCleanup(self.stop)
        self.announcement = self.process.stdout.readline().strip()
        case.assertIn("listening on", self.announcement)

    def server_id(self):
        return next(child for child in descendants(self.process.pid)
                    if Path(f"/proc/{child}/comm").read_text() == "fray\n")

    def stop(self):
        if self.announcement and self.process.poll() is None:
            os.kill(self.server_id(), signal.SIGTERM)
        self.process.communicate(timeout=PATIENCE)
        return self.process.returncode


class RootCase(Case):
    # Packages suit the release on which they were built.
    suite = OWN_SUITE

    @classmethod
    def setUpClass(cls):
        assert os.geteuid() == 0, "debootstrap needs root"
        cls.storage = Path(tempfile.mkdtemp(prefix="fray-roots-", dir="/var/tmp"))
        # Users other than root must get into the roots.
        cls.storage.chmod(0o711)
        cls.addClassCleanup(cls.remove_storage)
        cls.buildah = ["buildah", "--storage-driver", "vfs", "--root", cls.storage / "store",
                       "--runroot", cls.storage / "run"]
        blank = cls.container("scratch")
        output_of(*cls.buildah, "add", blank, base_archive(cls.suite), "/")
        output_of(*cls.buildah, "commit", "--rm", "--disable-compression", blank, BASE)
        # Builds there share this machine's compiler cache.
        cache = Path(output_of("ccache", "--get-config", "cache_dir").strip())
        cache.mkdir(parents=True, exist_ok=True)
        cls.cache_volume = ["--volume", f"{cache}:{CACHE}"]

    @classmethod
    def remove_storage(cls):
        # Deleting through a mount would delete what was mounted.
        assert str(cls.storage) not in Path("/proc/self/mountinfo").read_text()
        output_of("rm", "-rf", cls.storage)

    @classmethod
    def container(cls, image=BASE):
        return output_of(*cls.buildah, "from", "--pull-never", image).strip()

    def inside(self, container, *options):
        """What goes before a command to run it there."""
        return [*self.buildah, "run", "--isolation", "chroot", "--terminal=false", *options, container, "--"]

    def apt_install(self, inside, packages):
        output_of(*inside, "sh", "-c", "apt-get update -qq && DEBIAN_FRONTEND=noninteractive "
                  f"apt-get install -y -qq --no-install-recommends {packages}")

    def private_network(self):
        """What goes before a command to give it nothing but a loopback, on which the default ports are free.

        The last word is a process in that network, by which `ip` can name it."""
        holder = subprocess.Popen(["unshare", "--net", "sh", "-c", "ip link set lo up && echo up && cat"],
                                  stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True)
        self.addCleanup(holder.communicate)
        self.assertEqual(holder.stdout.readline(), "up\n")
        return ["nsenter", "--net", "--target", str(holder.pid)]
