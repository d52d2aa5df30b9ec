#include <vector>

#include <fmt/core.h>

#include "commands.hpp"
#include "fray/content/pack.hpp"
#include "fray/replay/scripted/script.hpp"
#include "fray/support/files.hpp"
#include "fray/support/json_writer.hpp"
#include "fray/support/text.hpp"
#include "starters/creatures.hpp"
#include "starters/deck.hpp"
#include "starters/duel.hpp"
#include "starters/dungeon.hpp"
#include "starters/party.hpp"
#include "starters/tactics.hpp"

namespace fray::cli {
namespace {

namespace fs = std::filesystem;

struct New {
  std::string folder;
  std::optional<std::string> name;
  std::string kind = "duel";
};

constexpr std::string_view next_steps = R"(In that folder:
  fray test .                          run the test, and verify the recording
  fray serve --pack .                  host it
  fray-tui --create {:<19}play it, from a second terminal
  fray replay update tests --pack .    after an edit, accept how the recording now plays
)";

starters::Starter starter_of(std::string_view kind) {
  std::vector<std::string_view> kinds;
  for (const starters::Starter& starter : {starters::duel(), starters::dungeon(), starters::deck(), starters::party(),
                                           starters::tactics(), starters::creatures()}) {
    if (starter.kind == kind) return starter;
    kinds.push_back(starter.kind);
  }
  throw std::invalid_argument(unknown_name("kind", kind, kinds));
}

// Also of `mygame/` and `.`.
std::string own_name_of(const fs::path& folder) {
  const fs::path whole = absolute(folder).lexically_normal();
  return (whole.has_filename() ? whole : whole.parent_path()).filename();
}

std::shared_ptr<const content::Pack> starter_named(const starters::Starter& starter, const std::string& name) {
  const auto refusal = [&](std::string_view cause) {
    return std::invalid_argument(fmt::format("{}; give the pack another name with --name", cause));
  };
  if (!is_utf8(name)) throw refusal(fmt::format("the name {} is not UTF-8", quote(name)));
  std::string as_string;
  JsonWriter(as_string).value(name);
  std::string text(starter.pack);
  text.replace(text.find(starters::name_mark), starters::name_mark.size(), as_string);
  content::Files files = starter.sheets;
  files["pack.json"] = text;
  try {
    return content::load_pack(files, "");
  } catch (const content::InvalidPack& invalid) {
    throw refusal(invalid.problems().front().message);
  }
}

// It is played now, so that it is of this program's rules and of the pack under its new name.
std::string record_a_match(const std::shared_ptr<const content::Pack>& pack, std::string_view scenario) {
  const std::string script = fmt::format(
      R"({{"name": "a bot wins", "scenario": "{}", "steps": [{{"bots": 1000, "state": {{"winner": "heroes"}}}}]}})",
      scenario);
  const replay::TestResult played = replay::run_script("", script, pack).at(0);
  if (played.report.result != replay::Report::Result::passed) throw std::logic_error(played.report.reason);
  return played.recording;
}

void refuse_to_replace_anything(const fs::path& folder, const content::Files& files) {
  for (const auto& [path, text] : files) {
    const fs::path entry = path.substr(0, path.find('/'));
    std::error_code absent;
    if (exists(symlink_status(folder / entry, absent)))
      throw FileError(folder / entry, "this exists already; nothing was written");
  }
}

void make_folder(const fs::path& folder) {
  std::error_code fault;
  create_directories(folder, fault);
  if (fault) throw FileError(folder, "cannot make this folder: " + fault.message());
}

// Half a pack would stand in the way of the next try.
void write_whole_pack(const fs::path& folder, const content::Files& files) {
  make_folder(folder);
  refuse_to_replace_anything(folder, files);
  make_folder(folder / "tests");
  try {
    for (const auto& [path, text] : files) replace_file(folder / path, text);
  } catch (const FileError&) {
    std::error_code ignored;
    for (const auto& [path, text] : files) remove(folder / path, ignored);
    remove(folder / "tests", ignored);
    throw;
  }
}

int run(const New& flags) {
  if (flags.folder.empty()) throw std::invalid_argument("the folder's name is empty");
  const starters::Starter starter = starter_of(flags.kind);
  const auto pack = starter_named(starter, flags.name ? *flags.name : own_name_of(flags.folder));
  content::Files files = pack->files;
  files[fmt::format("tests/{}.json", starter.scenario)] = starter.tests;
  files[fmt::format("tests/{}.fray", starter.scenario)] = record_a_match(pack, starter.scenario);
  write_whole_pack(flags.folder, files);
  for (const auto& [path, text] : files) fmt::print("wrote {}\n", printable((fs::path(flags.folder) / path).string()));
  fmt::print("\n{}", fmt::format(next_steps, starter.scenario));
  return exit_status::success;
}

}  // namespace

void add_new(const Commands& commands) {
  auto [command, flags] =
      commands.add<New>("new", "Start a pack, with a test and a recording",
                        {"fray new crypt", "fray new . --name crypt", "fray new cards --kind deck"}, run);
  command.add_option("DIR", flags.folder, "It may exist, but nothing in it is replaced")->required();
  command.add_option("--name", flags.name, "The pack's name; the folder's by default");
  command.add_option("--kind", flags.kind,
                     "The kind of game: duel, the default, or dungeon, deck, party, tactics or creatures");
}

}  // namespace fray::cli
