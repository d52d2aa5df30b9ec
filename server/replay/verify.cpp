#include "fray/replay/verify.hpp"

#include <fmt/core.h>
#include <nlohmann/json.hpp>

#include "fray/replay/difference.hpp"
#include "fray/replay/inputs.hpp"
#include "fray/replay/reader.hpp"
#include "fray/support/json_reading.hpp"

namespace fray::replay {
namespace {

using Result = Report::Result;

class Verifier {
 public:
  Verifier(Reader& reader, Report& report) : reader_(reader), report_(report), battle_(reader.origin().setup()) {}

  void run() {
    while (const auto step = reader_.next()) {
      const std::optional<Difference> difference = play(*step);
      if (!difference) {
        if (report_.result == Result::passed) ++report_.steps;
        continue;
      }
      const bool is_first = report_.result == Result::passed;
      if (is_first || !difference->only_in_state) tell(*step, *difference, is_first);
      // A change in the state alone, such as a monster's maximum HP, is best explained by the event that it leads to.
      if (!difference->only_in_state) return;
    }
  }

 private:
  std::optional<Difference> play(const RecordedStep& step) {
    if (const engine::Verdict refusal = battle_.apply(step.input)) {
      return Difference{fmt::format("this input is now refused ({}): {}", name_of(refusal->code), refusal->reason)};
    }
    write_step(line_, step.number, step.input, battle_);
    if (line_ == step.line) return {};
    try {
      return first_difference(step.line, line_, battle_.world());
    } catch (const std::exception& fault) {
      throw Damaged(fmt::format("the line of step {} is damaged: {}", step.number, json_complaint(fault)));
    }
  }

  void tell(const RecordedStep& step, const Difference& difference, bool is_first) {
    report_.result = Result::diverged;
    report_.reason +=
        fmt::format("{} at step {} (tick {}), {}\n  {}", is_first ? "diverged" : "\n  it first shows", step.number,
                    battle_.world().tick, describe_input(step.input, battle_.world()), difference.text);
  }

  Reader& reader_;
  Report& report_;
  engine::Battle battle_;
  std::string line_;
};

}  // namespace

Report verify(std::istream& recording, const std::shared_ptr<const content::Pack>& pack) {
  Report report;
  const auto fail = [&](Result result, const std::exception& fault) {
    if (report.result == Result::passed) report = {result, report.steps, fault.what()};
  };
  try {
    Reader reader(recording, pack);
    try {
      Verifier(reader, report).run();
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

}  // namespace fray::replay
