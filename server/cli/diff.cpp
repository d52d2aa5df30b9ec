#include <fmt/core.h>

#include "commands.hpp"
#include "fray/replay/compare.hpp"
#include "fray/support/files.hpp"

namespace fray::cli {
namespace {

struct Diff {
  std::string first;
  std::string second;
};

replay::Reader read_header(std::istream& in, const std::string& file) {
  try {
    return replay::Reader(in);
  } catch (const std::exception& fault) {
    throw FileError(file, fault.what());
  }
}

int run(const Diff& diff) {
  std::ifstream first_file = open_file(diff.first);
  std::ifstream second_file = open_file(diff.second);
  replay::Reader first = read_header(first_file, diff.first);
  replay::Reader second = read_header(second_file, diff.second);
  const replay::Comparison comparison = replay::compare(first, second);
  for (const std::string& line : comparison.lines) fmt::print("{}\n", line);
  return comparison.play_alike ? exit_status::success : exit_status::check_failed;
}

}  // namespace

void add_diff(const Commands& commands) {
  auto [command, flags] =
      commands.add<Diff>("diff", "Say where two recordings part", {"fray replay diff old.fray new.fray"}, run);
  command.add_option("FIRST", flags.first, "A recording")->required();
  command.add_option("SECOND", flags.second, "Another")->required();
}

}  // namespace fray::cli
