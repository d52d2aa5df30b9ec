import gzip
import os
import re

from bots import ROOT, output_of, play_match
from rig import Case, run
from test_help import help_pages

# What the server and the reference clients need, and a bot does not.
OTHER_PACKAGES = ["CLI11", "cpp-jwt", "spdlog", "SQLite3", "ZLIB", "SDL2"]
WITHOUT_OTHERS = [f"-DCMAKE_DISABLE_FIND_PACKAGE_{name}=ON" for name in OTHER_PACKAGES]


class Installed(Case):
    def install(self, component):
        """It is moved afterwards, since nothing may depend on the prefix."""
        output_of("cmake", "--install", os.environ["FRAY_BUILD"], "--component", component,
                  "--prefix", self.folder / "first")
        return (self.folder / "first").rename(self.folder / "moved here")

    def configure_bot(self, *options, source="examples/bot"):
        build = self.folder / source
        output_of("cmake", "-G", "Ninja", "-S", ROOT / source, "-B", build, *WITHOUT_OTHERS, *options)
        return build

    def test_the_server_finds_its_own_packs_from_any_folder_and_through_a_link(self):
        prefix = self.install("server")
        pack = prefix / "share/fray/packs/primer/pack.json"
        self.assertTrue(pack.resolve().is_relative_to(prefix.resolve()))
        pack.write_text(pack.read_text().replace('"shrine"', '"installed"'))
        (self.folder / "link").symlink_to(prefix / "bin/fray")
        player = self.serve(executable=self.folder / "link", cwd="/").player()
        for scenario in ["primer/installed", "dungeon/delve"]:
            self.assertEqual(player.outcome("create", scenario=scenario), "ok")

    def test_each_subcommand_has_a_manual_page_with_every_word_of_its_help(self):
        folder = self.install("server") / "share/man/man1"
        pages = {"-".join(["fray", *command]) + ".1.gz": page for command, page in help_pages()}
        self.assertEqual({file.name for file in folder.iterdir()}, set(pages))
        for name, page in pages.items():
            shown = run("groff", "-man", "-Tascii", "-P-cbou", "-ww", "-rLL=500n",
                        input=gzip.decompress((folder / name).read_bytes()).decode())
            self.assertEqual(shown.stderr, "", name)
            self.assertRegex(shown.stdout, r"\n +-h,--help\n +Print this help")
            body = re.sub(r"(?m)^\S.*:$", "", page.partition("Usage: ")[2])
            self.assertLessEqual(set(body.split()), set(shown.stdout.split()), name)

    def test_the_server_comes_with_the_licences_of_what_its_page_bundles(self):
        notices = self.install("server") / "share/doc/fray-server/copyright"
        status, served = self.serve().fetch("/licenses.txt", on_game_port=True)
        self.assertEqual(notices.exists(), status == 200)
        if notices.exists():
            self.assertEqual(notices.read_text(), served)
            self.assertRegex(served, r"(?s)\npreact \d.*Permission is hereby granted")

    def test_each_installed_header_compiles_alone(self):
        include = self.install("library") / "include"
        headers = sorted(include.rglob("*.hpp"))
        self.assertEqual({header.parent.name for header in headers}, {"client", "protocol"})
        for header in headers:
            output_of(os.environ["CXX"], "-std=c++20", "-fsyntax-only", "-Wall", "-Wextra", "-Werror", "-I", include,
                      "-x", "c++", "-", input=f"#include <{header.relative_to(include)}>\n")

    def test_the_example_bot_and_those_of_each_release_build_with_find_package_and_play(self):
        prefix = self.install("library")
        for source in ["examples/bot", "tests/compat/v1/bot", "tests/compat/v2/bot"]:
            build = self.configure_bot(f"-DCMAKE_PREFIX_PATH={prefix}", source=source)
            output_of("cmake", "--build", build)
            play_match(self, self.serve().address, [build / "bot"])

    def test_fetching_fray_brings_in_the_library_and_nothing_else(self):
        # Compiling it all again is left to check_clone.py, which also fetches from a Git URL.
        build = self.configure_bot("-DFRAY_GIT_URL=unused", f"-DFETCHCONTENT_SOURCE_DIR_FRAY={ROOT}")
        commands = output_of("ninja", "-C", build, "-t", "commands", "all")
        self.assertIn(f"{ROOT}/clients/core/client.cpp", commands)
        for folder in ["server", "tests", "clients/core/ui", "clients/sdl", "clients/terminal"]:
            self.assertNotIn(f"{ROOT}/{folder}/", commands)
        self.assertNotIn("fray_app", commands)
        self.assertNotIn("Installing", output_of("cmake", "--install", build, "--prefix", self.folder / "prefix"))
