#include <fmt/core.h>

#include "commands.hpp"
#include "fray/content/pack.hpp"
#include "fray/replay/scripted/script.hpp"
#include "fray/support/files.hpp"
#include "fray/support/json_writer.hpp"
#include "fray/support/text.hpp"
#include "starter_pack.hpp"

namespace fray::cli {
namespace {

namespace fs = std::filesystem;

struct New {
  std::string folder;
  std::optional<std::string> name;
};

// Also of `mygame/` and `.`.
std::string own_name_of(const fs::path& folder) {
  const fs::path whole = absolute(folder).lexically_normal();
  return (whole.has_filename() ? whole : whole.parent_path()).filename();
}

std::shared_ptr<const content::Pack> starter_named(const std::string& name) {
  const auto refusal = [&](std::string_view cause) {
    return std::invalid_argument(fmt::format("{}; give the pack another name with --name", cause));
  };
  if (!is_utf8(name)) throw refusal(fmt::format("the name {} is not UTF-8", quote(name)));
  std::string as_string;
  JsonWriter(as_string).value(name);
  std::string text(starter::pack);
  text.replace(text.find(starter::name_mark), starter::name_mark.size(), as_string);
  try {
    return content::load_pack(content::Files{{"pack.json", text}}, "");
  } catch (const content::InvalidPack& invalid) {
    throw refusal(invalid.problems().front().message);
  }
}

// It is played now, so that it is of this program's rules and of the pack under its new name.
std::string record_a_match(const std::shared_ptr<const content::Pack>& pack) {
  const replay::TestResult played = replay::run_script("", starter::recorded_match, pack).at(0);
  if (played.report.result != replay::Report::Result::passed) throw std::logic_error(played.report.reason);
  return played.recording;
}

void refuse_to_replace_anything(const fs::path& folder) {
  for (const char* entry : {"pack.json", "tests"}) {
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
  refuse_to_replace_anything(folder);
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
  const auto pack = starter_named(flags.name ? *flags.name : own_name_of(flags.folder));
  content::Files files = pack->files;
  files["tests/duel.json"] = starter::tests;
  files["tests/duel.fray"] = record_a_match(pack);
  write_whole_pack(flags.folder, files);
  for (const auto& [path, text] : files) fmt::print("wrote {}\n", printable((fs::path(flags.folder) / path).string()));
  fmt::print("\n{}", starter::next_steps);
  return exit_status::success;
}

}  // namespace

void add_new(const Commands& commands) {
  auto [command, flags] = commands.add<New>("new", "Start a pack, with a test and a recording",
                                            {"fray new crypt", "fray new . --name crypt"}, run);
  command.add_option("DIR", flags.folder, "It may exist, but must not hold pack.json or tests")->required();
  command.add_option("--name", flags.name, "The pack's name; the folder's by default");
}

}  // namespace fray::cli
