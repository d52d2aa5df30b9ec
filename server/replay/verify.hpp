#pragma once

#include <cstdint>
#include <istream>
#include <memory>
#include <string>

#include "fray/content/pack.hpp"
#include "fray/replay/difference.hpp"
#include "fray/replay/outcomes.hpp"

namespace fray::replay {

struct Divergence {
  std::int64_t step = 0;
  engine::Tick tick = 0;
  // In words.
  std::string input;
  Difference difference;
};

struct Report {
  // `failed` is for scripted tests.
  enum class Result : std::uint8_t { passed, diverged, failed, damaged, unreadable };

  Result result = Result::passed;
  // How many steps agreed.
  std::int64_t steps = 0;
  // Where and how, unless it passed. Lines after the first are indented.
  std::string reason;
  std::optional<Divergence> divergence;
  // Those of a recording that passed.
  engine::Ruleset rules;
  std::optional<Outcomes> outcomes;
};

constexpr auto names_of(Report::Result) {
  return engine::name_list("passed", "diverged", "failed", "damaged", "unreadable");
}

// Applies a recording's inputs again, under `pack` if there is one, and compares every step. Under a `pack`, a
// change of the state that no seat saw does not count while the events agree.
Report verify(std::istream& recording, const std::shared_ptr<const content::Pack>& pack = nullptr);

// Plays its inputs where they still apply and bots where they do not, and compares only who wins.
Report verify_outcome(std::istream& recording, const std::shared_ptr<const content::Pack>& pack);

// The few steps before the one that a report is about.
class Context {
 public:
  void add(std::int64_t step, engine::Tick tick, std::string input);
  // Lines to append to a reason.
  std::string text() const;

 private:
  std::vector<Divergence> steps_;
};

}  // namespace fray::replay
