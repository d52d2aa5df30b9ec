#pragma once

#include <functional>
#include <span>

#include "commands.hpp"
#include "fray/replay/verify.hpp"

namespace fray::cli {

struct Reporting {
  std::string junit;
  bool json = false;
  bool quiet = false;
  // 0 for one on each core.
  int threads = 0;
};

void add_threads(CLI::App& command, int& threads);
void add_reporting(CLI::App& command, Reporting& flags);

// A recording, or one scripted test.
struct Checked {
  std::string file;
  // Empty for a whole file.
  std::string name;
  replay::Report report;
  // By a scripted test's Lua.
  std::vector<std::string> printed;
  double seconds = 0;
};

using Checker = std::function<std::vector<Checked>(const std::filesystem::path& file)>;

// Checks the files in parallel, reports on them as asked, and returns the exit status.
int run_checks(std::span<const std::filesystem::path> files, const Checker& check, const Reporting& reporting);

Checked verify_file(const std::filesystem::path& file, const std::shared_ptr<const content::Pack>& pack);

std::string as_junit(std::span<const Checked> checks);
std::string as_json(std::span<const Checked> checks);

}  // namespace fray::cli
