#include <CLI/CLI.hpp>
#include <spdlog/spdlog.h>

#include "fray/kit/paths.hpp"
#include "rogue.hpp"
#include "run.hpp"

namespace {

using namespace fray;

struct Options {
  std::uint64_t first = 1;
  std::uint64_t seeds = 1;
  bool traces = false;
};

// A seed is worth printing only if it gives the same run again.
constexpr std::uint64_t one_repeated_in = 50;
constexpr std::uint64_t seeds_to_try_everything = 100;

constexpr std::uint64_t one_without_required_prompts_in = 3;

auto without_required_prompts(const content::Pack& pack) {
  content::Files files = pack.files;
  files.at("required.json") = "{}";
  return content::load_pack(files, "the simulation's pack");
}

int simulate(const Options& options) {
  spdlog::set_level(options.traces ? spdlog::level::info : spdlog::level::critical);
  const auto whole_pack = content::load_pack(kit::source_path("tests/simulation/pack"));
  const auto plain_pack = without_required_prompts(*whole_pack);
  simulation::Counts counts;
  std::uint64_t failures = 0;
  std::uint64_t done = 0;
  for (; done < options.seeds && failures < 10; ++done) {
    const std::uint64_t seed = options.first + done;
    const auto& pack = seed % one_without_required_prompts_in == 0 ? plain_pack : whole_pack;
    simulation::Verdict verdict = simulation::run(seed, pack, counts, options.traces);
    simulation::Counts uncounted;
    if (seed % one_repeated_in == 0 && simulation::run(seed, pack, uncounted, false).digest != verdict.digest) {
      verdict.failure = "a second run of it went another way";
    }
    if (verdict.failure.empty()) continue;
    ++failures;
    fmt::print("seed {}: {}\n", seed, verdict.failure);
    // A later seed may crash.
    std::fflush(stdout);
  }
  if (failures > 0) {
    fmt::print("{} of {} seeds failed. To see one: ./dev simulate-servers --first SEED --trace\n", failures, done);
    return 1;
  }
  if (done >= seeds_to_try_everything) {
    if (const std::string type = simulation::type_never_accepted(counts); !type.empty()) {
      fmt::print("no rogue's {} was ever accepted, so its answer went unchecked\n", type);
      return 1;
    }
  }
  for (const auto& [what, count] : counts) fmt::print("{:>10} {}\n", count, what);
  fmt::print("{} seeds passed\n", done);
  return 0;
}

}  // namespace

int main(int argc, char** argv) try {
  Options options;
  CLI::App app("Runs whole servers and their players on a fake clock, store and network, with faults.");
  app.add_option("--first", options.first, "The first seed");
  app.add_option("--seeds", options.seeds, "How many seeds to run");
  app.add_flag("--trace", options.traces, "Prints every line, commit and fault");
  CLI11_PARSE(app, argc, argv);
  return simulate(options);
} catch (const std::exception& fault) {
  std::fputs(fault.what(), stderr);
  return 2;
}
