#pragma once

#include <functional>
#include <span>

#include "fray/replay/verify.hpp"
#include "replay_commands.hpp"

namespace fray::cli {

// A recording, or one scripted test.
struct Checked {
  std::string file;
  // Empty for a whole file.
  std::string name;
  replay::Report report;
  double seconds = 0;
};

using Checker = std::function<std::vector<Checked>(const std::filesystem::path& file)>;

// Checks the files in parallel, reports on them as asked, and returns the exit status.
int run_checks(std::span<const std::filesystem::path> files, const Checker& check, const Reporting& reporting);

Checked verify_file(const std::filesystem::path& file, const std::shared_ptr<const content::Pack>& pack);

std::string as_junit(std::span<const Checked> checks);
std::string as_json(std::span<const Checked> checks);

}  // namespace fray::cli
