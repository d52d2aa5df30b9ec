#include "checks.hpp"

#include <chrono>

#include <fmt/core.h>

#include "batch.hpp"
#include "fray/support/files.hpp"
#include "fray/support/text.hpp"

namespace fray::cli {
namespace {

using Result = replay::Report::Result;

std::vector<Checked> check_safely(const Checker& check, const std::filesystem::path& file) {
  const auto start = std::chrono::steady_clock::now();
  std::vector<Checked> checks;
  try {
    checks = check(file);
  } catch (const std::exception& fault) {
    // A FileError names the file, as the report does.
    const std::string opening = printable(file.string()) + ": ";
    const std::string_view cause = fault.what();
    checks = {{file,
               "",
               {Result::unreadable, 0, std::string(cause.substr(cause.starts_with(opening) ? opening.size() : 0))}}};
  }
  const std::chrono::duration<double> time = std::chrono::steady_clock::now() - start;
  for (Checked& checked : checks) checked.seconds = time.count() / static_cast<double>(checks.size());
  return checks;
}

void print(const Checked& checked, bool quiet) {
  const replay::Report& report = checked.report;
  if (quiet && report.result == Result::passed) return;
  const std::string success =
      "ok, " + (report.outcomes ? report.outcomes->text() : fmt::format("{} steps", report.steps));
  const std::string line =
      fmt::format("{}: {}{}{}\n", printable(checked.file), printable(checked.name), checked.name.empty() ? "" : ": ",
                  report.result == Result::passed ? success : report.reason);
  std::fputs(line.c_str(), report.result == Result::unreadable ? stderr : stdout);
  for (const std::string& printed : checked.printed) fmt::print("  | {}\n", printed);
}

// Empty unless outcomes were compared.
std::string tally_of_outcomes(std::span<const Checked> checks) {
  int compared = 0;
  int winners = 0;
  int lengths = 0;
  int hp = 0;
  for (const Checked& checked : checks) {
    const std::optional<replay::Outcomes>& outcomes = checked.report.outcomes;
    if (!outcomes) continue;
    ++compared;
    winners += outcomes->has_same_winner() ? 0 : 1;
    lengths += outcomes->has_same_length() ? 0 : 1;
    hp += outcomes->was.hp == outcomes->now.hp ? 0 : 1;
  }
  if (compared == 0) return {};
  return fmt::format("the winner changed in {}, the length in {}, and the HP left in {}\n", winners, lengths, hp);
}

// As in `--junit recordings/*.fray`, where the report's name was forgotten.
void refuse_to_replace_input(const std::filesystem::path& junit, std::span<const std::filesystem::path> files) {
  std::error_code absent;
  const auto is_junit = [&](const std::filesystem::path& file) { return equivalent(junit, file, absent); };
  if (junit.extension() == ".fray" || std::ranges::any_of(files, is_junit)) {
    throw FileError(junit, "--junit takes the name of a report to write, not of a file to check");
  }
}

}  // namespace

void add_threads(CLI::App& command, int& threads) {
  command.add_option("--threads", threads, "0 for one on each core")->check(CLI::Range(0, 256).description(""));
}

void add_reporting(CLI::App& command, Reporting& flags) {
  command.add_option("--junit", flags.junit, "Also write a JUnit XML report")->type_name("FILE");
  command.add_flag("--json", flags.json, "Print the results as JSON");
  command.add_flag("-q,--quiet", flags.quiet, "Print only what does not pass");
  add_threads(command, flags.threads);
}

Checked verify_file(const std::filesystem::path& file, const std::shared_ptr<const content::Pack>& pack) {
  std::ifstream in = open_file(file);
  return {file, "", replay::verify(in, pack)};
}

int run_checks(std::span<const std::filesystem::path> files, const Checker& check, const Reporting& reporting) {
  if (!reporting.junit.empty()) refuse_to_replace_input(reporting.junit, files);
  std::vector<std::vector<Checked>> by_file(files.size());
  std::vector<Checked> all;
  run_batch(
      files.size(), reporting.threads, [&](std::size_t index) { by_file[index] = check_safely(check, files[index]); },
      [&](std::size_t index) {
        for (Checked& checked : by_file[index]) {
          if (!reporting.json) print(checked, reporting.quiet);
          all.push_back(std::move(checked));
        }
      });
  if (all.empty()) throw std::runtime_error("no test has that in its name");
  const auto count = [&](Result result) {
    return std::ranges::count(all, result, [](const Checked& checked) { return checked.report.result; });
  };
  fmt::print("{}", reporting.json
                       ? as_json(all)
                       : fmt::format("{}{} of {} passed\n", tally_of_outcomes(all), count(Result::passed), all.size()));
  if (!reporting.junit.empty()) replace_file(reporting.junit, as_junit(all));
  if (count(Result::passed) == std::ssize(all)) return exit_status::success;
  return count(Result::unreadable) > 0 ? exit_status::job_failed : exit_status::check_failed;
}

}  // namespace fray::cli
