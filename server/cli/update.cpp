#include "fray/replay/update.hpp"

#include <fmt/core.h>

#include "batch.hpp"
#include "checks.hpp"
#include "commands.hpp"
#include "fray/replay/reader.hpp"
#include "fray/support/files.hpp"
#include "fray/support/text.hpp"
#include "recordings.hpp"

namespace fray::cli {
namespace {

namespace fs = std::filesystem;

struct Update {
  std::vector<std::string> paths;
  std::string pack;
  bool cut = false;
  bool bots = false;
  int threads = 0;
};

struct Outcome {
  int status = exit_status::success;
  bool is_rewritten = false;
  // Whole lines, for stdout and for stderr.
  std::string news;
  std::string complaint;
};

// That of an earlier update may hold inputs that exist nowhere else.
fs::path unused_side_file(const fs::path& file) {
  fs::path side = file.string() + ".rest";
  for (int number = 2; exists(symlink_status(side)); ++number) side = fmt::format("{}.{}.rest", file.string(), number);
  return side;
}

// Empty if it loses nothing, or only what was asked for.
std::string objection_to(const replay::Updated& updated, const Update& flags) {
  const replay::Outcomes& outcomes = updated.outcomes;
  if (flags.cut || (!updated.loses_its_ending() && (flags.bots || updated.rest.empty()))) return {};
  if (flags.bots) {
    return fmt::format(
        "it would lose its ending: bots do not finish the match in {} steps\n  --cut keeps what still applies",
        outcomes.now.steps);
  }
  const std::string loss =
      updated.rest.empty()
          ? "it would lose its ending: the match no longer ends with its last step"
          : fmt::format("it would lose {} of its {} steps{}: {}", outcomes.inputs_replaced, outcomes.was.steps,
                        updated.loses_its_ending() ? ", and its ending" : "", updated.refusal);
  return loss + "\n  --cut ends it there, and --bots lets bots play on; fray replay cut makes a test that lasts";
}

Outcome rewrite(const fs::path& file, const std::shared_ptr<const content::Pack>& pack, const Update& flags) {
  const std::string name = printable(file.string());
  const replay::Report report = verify_file(file, pack).report;
  const bool passes = report.result == replay::Report::Result::passed;
  if (passes && report.rules == engine::latest_rules) return {};
  std::ifstream in = open_file(file);
  const auto stays = [&](std::string_view cause) {
    return Outcome{.complaint = fmt::format(
                       "{}: warning: it passes, and stays at its older rules. Under the latest, {}\n", name, cause)};
  };
  replay::Updated updated;
  try {
    updated = replay::update(in, pack, flags.bots ? replay::Gaps::go_to_bots : replay::Gaps::end_it);
  } catch (const content::InvalidPack& invalid) {
    if (!passes) throw;
    return stays(fmt::format("its pack or setup is refused: {}", invalid.what()));
  }
  if (passes && !updated.rest.empty()) return stays(updated.refusal);
  if (passes && updated.loses_its_ending()) return stays("the match does not end");
  if (const std::string objection = objection_to(updated, flags); !objection.empty()) {
    return {.status = exit_status::check_failed, .complaint = fmt::format("{}: not updated: {}\n", name, objection)};
  }
  const replay::Outcomes& outcomes = updated.outcomes;

  Outcome outcome{
      .is_rewritten = true,
      .news = fmt::format("{}: updated, from {} steps to {}", name, outcomes.was.steps, outcomes.now.steps)};
  if (!outcomes.has_same_winner()) outcome.news += "; " + outcomes.result_text();
  if (passes && updated.first_change > 0) {
    outcome.news += fmt::format("; the latest rules play it differently from step {}", updated.first_change);
  }
  if (updated.inputs_passed_over > 0) {
    outcome.news += fmt::format("; {} inputs of bots or the clock are no longer needed", updated.inputs_passed_over);
  }
  outcome.news += '\n';
  // First, so that a crash between the two writes loses nothing.
  if (!updated.rest.empty()) {
    const fs::path side = unused_side_file(file);
    replace_file(side, updated.rest);
    outcome.complaint =
        fmt::format("{}: warning: {}\n  {}; the {} steps that it has lost are kept in {}\n", name, updated.refusal,
                    flags.bots ? "bots play in place of such inputs" : "the recording now ends there",
                    outcomes.inputs_replaced, printable(side.string()));
  }
  replace_file(canonical(file), updated.recording);
  return outcome;
}

Outcome rewrite_safely(const fs::path& file, const std::shared_ptr<const content::Pack>& pack, const Update& flags) {
  const auto failure = [&](int status, const std::exception& fault) {
    return Outcome{.status = status,
                   .complaint = fmt::format("{}: not updated: {}\n", printable(file.string()), fault.what())};
  };
  try {
    return rewrite(file, pack, flags);
  } catch (const replay::Damaged& fault) {
    return failure(exit_status::check_failed, fault);
  } catch (const std::exception& fault) {
    return failure(exit_status::job_failed, fault);
  }
}

int run(const Update& update) {
  const auto pack = update.pack.empty() ? nullptr : content::load_pack(update.pack);
  const std::vector<fs::path> files = find_recordings(update.paths);
  std::vector<Outcome> outcomes(files.size());
  run_batch(
      files.size(), update.threads,
      [&](std::size_t index) { outcomes[index] = rewrite_safely(files[index], pack, update); },
      [&](std::size_t index) {
        std::fputs(outcomes[index].news.c_str(), stdout);
        std::fflush(stdout);
        std::fputs(outcomes[index].complaint.c_str(), stderr);
      });
  fmt::print("{} of {} updated\n", std::ranges::count(outcomes, true, &Outcome::is_rewritten), outcomes.size());
  return std::ranges::max(outcomes, {}, &Outcome::status).status;
}

}  // namespace

void add_update(const Commands& commands) {
  auto [command, flags] =
      commands.add<Update>("update", "Accept how recordings play under a changed pack and the latest rules",
                           {"fray replay update recordings --pack mygame"}, run);
  command.add_option("PATH", flags.paths, "Recordings, or folders with *.fray files")->required()->default_str("");
  command.add_option("--pack", flags.pack, "The changed pack; by default, the recorded one")->type_name("DIR");
  CLI::Option* cut = command.add_flag("--cut", flags.cut, "End a recording where a player's input no longer applies");
  command.add_flag("--bots", flags.bots, "Let bots play in place of such inputs, and on to the end")->excludes(cut);
  add_threads(command, flags.threads);
}

}  // namespace fray::cli
