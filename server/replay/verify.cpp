#include "fray/replay/verify.hpp"

#include <fmt/core.h>

#include "fray/replay/inputs.hpp"
#include "fray/replay/reader.hpp"
#include "fray/replay/state_changes.hpp"
#include "fray/replay/update.hpp"
#include "fray/support/json_reading.hpp"
#include "fray/support/text.hpp"

namespace fray::replay {
namespace {

using Result = Report::Result;

constexpr std::size_t steps_of_context = 3;

// The match under its own pack. Most verifications never need it, so it is played only when it is asked for.
class RecordedMatch {
 public:
  explicit RecordedMatch(const Reader& reader) : reader_(reader) {}

  void add(const RecordedInput& input) {
    if (!is_lost_) waiting_.push_back(input);
  }

  // After all the inputs so far. Null if this program does not play it as it was recorded.
  const engine::Battle* with_digest(std::uint64_t digest) {
    try {
      if (!battle_ && !is_lost_) battle_.emplace(reader_.recorded_origin().setup());
      for (RecordedInput& input : waiting_) is_lost_ = is_lost_ || play_again(*battle_, input);
    } catch (const std::exception&) {
      is_lost_ = true;
    }
    waiting_.clear();
    return is_lost_ || battle_->digest() != digest ? nullptr : &*battle_;
  }

 private:
  const Reader& reader_;
  std::optional<engine::Battle> battle_;
  std::vector<RecordedInput> waiting_;
  bool is_lost_ = false;
};

class Verifier {
 public:
  Verifier(Reader& reader, Report& report, bool has_other_pack)
      : reader_(reader), report_(report), battle_(reader.origin().setup()) {
    if (has_other_pack) as_recorded_.emplace(reader);
  }

  void run() {
    while (auto step = reader_.next()) {
      std::string input = describe_input(step->input, battle_.world(), step->skills);
      if (as_recorded_ && !report_.divergence) as_recorded_->add(*step);
      std::optional<Difference> difference = play(*step);
      if (difference && !difference->is_only_in_state()) {
        if (unseen_ && !report_.divergence) tell(*unseen_);
        return tell({step->number, battle_.world().tick, input, *difference});
      }
      // A change in the state alone, such as a monster's maximum HP, is best explained by the event that it leads to.
      if (difference && !report_.divergence)
        judge_state({step->number, battle_.world().tick, input, *difference}, step->digest());
      if (!report_.divergence) ++report_.steps;
      context_.add(step->number, battle_.world().tick, std::move(input));
    }
  }

 private:
  // What no seat has seen is no divergence, unless an event comes to differ.
  void judge_state(Divergence found, std::uint64_t digest) {
    const engine::Battle* was = as_recorded_ ? as_recorded_->with_digest(digest) : nullptr;
    if (was == nullptr) return tell(found);
    if (auto seen = change_in_sight(*was, battle_)) {
      found.difference = std::move(*seen);
      tell(found);
    } else if (!unseen_) {
      found.difference = change_in_state(*was, battle_).value_or(found.difference);
      unseen_ = std::move(found);
    }
  }

  std::optional<Difference> play(RecordedStep& step) {
    names_.learn(battle_.world());
    try {
      if (const engine::Verdict refusal = play_again(battle_, step)) {
        const std::string_view code = name_of(refusal->code);
        return Difference{{"input", R"("accepted")", fmt::format(R"("{}")", code),
                           fmt::format("this input is now refused ({}): {}", code, refusal->reason)}};
      }
    } catch (const std::exception& fault) {
      return Difference{{.field = "input", .text = fmt::format("the engine fails: {}", fault.what())}};
    }
    write_step(line_, step.number, step.input, step.skills, battle_);
    if (line_ == step.line) return {};
    try {
      return first_difference(step.line, line_, names_);
    } catch (const std::exception& fault) {
      throw Damaged(fmt::format("the line of step {} is damaged: {}", step.number, json_complaint(fault)));
    }
  }

  void tell(const Divergence& found) {
    report_.result = Result::diverged;
    report_.reason +=
        fmt::format("{} at step {} (tick {}), {}\n  {}", report_.divergence ? "\n  it first shows" : "diverged",
                    found.step, found.tick, found.input, found.difference.text);
    for (const std::string& error : battle_.script_errors()) report_.reason += "\n  " + printable(error);
    if (!found.difference.is_only_in_state()) report_.reason += context_.text();
    if (report_.divergence) return;
    report_.divergence = found;
    report_.steps = found.step - 1;
  }

  Reader& reader_;
  Report& report_;
  engine::Battle battle_;
  std::optional<RecordedMatch> as_recorded_;
  // The first change of the state, while no seat has seen any.
  std::optional<Divergence> unseen_;
  Names names_;
  Context context_;
  std::string line_;
};

Report report_on(std::istream& recording, const std::shared_ptr<const content::Pack>& pack,
                 const std::function<void(Reader&, Report&)>& check) {
  Report report;
  const auto fail = [&](Result result, const std::exception& fault) {
    if (report.result == Result::passed) report = {result, report.steps, fault.what()};
  };
  try {
    Reader reader(recording, pack);
    report.rules = reader.origin().pack->rules->ruleset;
    try {
      check(reader, report);
    } catch (const Damaged&) {
      throw;
    } catch (const std::exception& fault) {
      fail(Result::diverged, fault);
    }
  } catch (const Damaged& fault) {
    fail(Result::damaged, fault);
  } catch (const content::InvalidPack& fault) {
    fail(Result::damaged, fault);
  } catch (const std::exception& fault) {
    fail(Result::unreadable, fault);
  }
  return report;
}

}  // namespace

void Context::add(std::int64_t step, engine::Tick tick, std::string input) {
  if (steps_.size() == steps_of_context) steps_.erase(steps_.begin());
  steps_.push_back({step, tick, std::move(input)});
}

std::string Context::text() const {
  std::string lines = steps_.empty() ? "" : "\n  before it:";
  for (const Divergence& step : steps_)
    lines += fmt::format("\n    step {} (tick {}), {}", step.step, step.tick, step.input);
  return lines;
}

Report verify(std::istream& recording, const std::shared_ptr<const content::Pack>& pack) {
  return report_on(recording, pack,
                   [&](Reader& reader, Report& report) { Verifier(reader, report, pack != nullptr).run(); });
}

Report verify_outcome(std::istream& recording, const std::shared_ptr<const content::Pack>& pack) {
  return report_on(recording, nullptr, [&](Reader& reader, Report& report) {
    const Updated played =
        update(reader, content::read_under(report.rules, pack ? pack : reader.origin().pack), Gaps::go_to_bots);
    report.outcomes = played.outcomes;
    report.steps = played.outcomes.now.steps;
    if (played.outcomes.has_same_winner()) return;
    report.result = Result::diverged;
    report.reason = played.outcomes.text();
  });
}

}  // namespace fray::replay
