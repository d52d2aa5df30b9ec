#include "fray/simulate/study.hpp"

#include "fray/simulate/edits/pack_text.hpp"
#include "fray/simulate/flag_errors.hpp"

namespace fray::simulate {
namespace {

constexpr int usual_checked_matches = 1000;

void add_swept_runs(Study& study, const Plan& plan, const PackText& text, const std::vector<Change>& changes) {
  const std::vector<std::string>& values = study.sweep->values;
  for (const std::string& value : values) {
    Run run{.changes = changes};
    run.changes.push_back({study.sweep->pointer, value});
    run.plan = with_pack(plan, text.with(run.changes).load());
    if (plan.record)
      *run.plan.record /= fmt::format("run-{:0{}}", study.runs.size() + 1, std::to_string(values.size()).size());
    study.runs.push_back(std::move(run));
  }
}

// The basic bot costs little beside the others, so it replays their matches unasked. The reverse would be slow.
void plan_bot_check(Study& study, std::optional<int> asked) {
  const Plan& plan = study.runs[0].plan;
  const std::vector<bots::Kind> kinds = plan.bots_by_seat();
  const bool are_all_basic = std::ranges::count(kinds, bots::Kind::basic) == std::ssize(kinds);
  study.check_bot = are_all_basic ? bots::Kind::quick : bots::Kind::basic;
  study.checked_matches = std::min(asked.value_or(are_all_basic ? 0 : usual_checked_matches), plan.matches);
  // No bot searches in real time.
  if (plan.rules()->tick_rate > 0) study.checked_matches = 0;
}

}  // namespace

std::set<RateName> rates_in(const Study& study) {
  std::set<RateName> names;
  for (const Run& run : study.runs) {
    for (const auto& [name, score] : run.summary.scores()) {
      if (!name.is_reversed()) names.insert(name);
    }
  }
  return names;
}

std::vector<Change> read_changes(const std::vector<std::string>& typed) {
  std::vector<Change> changes;
  changes.reserve(typed.size());
  for (const std::string& one : typed) changes.push_back(reading_flag("--set", one, [&] { return read_change(one); }));
  return changes;
}

Plan with_pack(Plan plan, std::shared_ptr<const content::Pack> pack) {
  plan.pack = std::move(pack);
  if (const std::string prefix = plan.pack->rules->name + "/"; plan.scenario.starts_with(prefix))
    plan.scenario.erase(0, prefix.size());
  plan.check();
  return plan;
}

Study plan_study(const Plan& plan, const StudyFlags& flags) {
  Study study;
  const std::vector<Change> changes = read_changes(flags.set);
  const PackText text(flags.pack);
  if (flags.sweep.empty()) {
    study.runs.push_back({with_pack(plan, text.with(changes).load()), changes});
  } else {
    study.sweep = reading_flag("--sweep", flags.sweep, [&] { return read_range(flags.sweep, limits::swept_values); });
    add_swept_runs(study, plan, text, changes);
  }
  if (!flags.against.empty()) {
    Plan other = study.runs[0].plan;
    other.bots = other.bots_by_seat();
    other.record.reset();
    study.against =
        reading_flag("--against", flags.against, [&] { return with_pack(other, content::load_pack(flags.against)); });
  }
  plan_bot_check(study, flags.checked_matches);
  return study;
}

}  // namespace fray::simulate
