#include "fray/replay/verify.hpp"

#include <fmt/core.h>

#include "commands.hpp"
#include "fray/support/files.hpp"
#include "fray/support/text.hpp"
#include "recordings.hpp"

namespace fray::cli {
namespace {

using Result = replay::Report::Result;

Result verify_file(const std::filesystem::path& path, const std::shared_ptr<const content::Pack>& pack) {
  try {
    std::ifstream file = open_file(path);
    const replay::Report report = replay::verify(file, pack);
    if (report.result == Result::unreadable) throw FileError(path, report.reason);
    fmt::print("{}: {}\n", printable(path.string()),
               report.result == Result::passed ? fmt::format("ok, {} steps", report.steps) : report.reason);
    return report.result;
  } catch (const FileError& fault) {
    fmt::print(stderr, "{}\n", fault.what());
    return Result::unreadable;
  }
}

}  // namespace

int run(const Verify& verify) {
  const auto pack = verify.pack.empty() ? nullptr : content::load_pack(verify.pack);
  std::vector<Result> results;
  for (const auto& path : find_recordings(verify.paths)) results.push_back(verify_file(path, pack));
  const auto passed = std::ranges::count(results, Result::passed);
  fmt::print("{} of {} passed\n", passed, results.size());
  if (passed == std::ssize(results)) return exit_status::success;
  return std::ranges::count(results, Result::unreadable) > 0 ? exit_status::job_failed : exit_status::check_failed;
}

}  // namespace fray::cli
