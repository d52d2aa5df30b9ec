#pragma once

#include <functional>
#include <span>

#include "fray/simulate/tune/design.hpp"

namespace fray::simulate {

enum class Stage : std::uint8_t { scouting, searching, confirming };

struct Batch {
  int fixture = 0;
  Choice choice;
  // Even, so that each class has each side equally often.
  int matches = 0;
};

// How a search stands after a round.
struct Standing {
  int round = 0;
  int rounds = 0;
  Choice leader;
  // That the leader will pass the confirmation, by the model.
  double chance = 0;
};

// What a search needs from outside.
class Trials {
 public:
  virtual ~Trials() = default;

  // The scores of each batch, on seeds that no earlier match had.
  virtual std::vector<Scores> play(Stage stage, std::span<const Batch> batches) = 0;
  // Values that a pack allows one by one may not go together.
  virtual bool is_valid(const Choice& choice) = 0;
  virtual bool is_stopped() const = 0;
  virtual void note(const Standing& standing) = 0;
};

// In matches.
struct Budget {
  // With the confirmation.
  int matches = 0;
  // Those of a cheaper bot, which show roughly what each number does.
  int scouting = 0;
};

// For each fixture.
inline constexpr int least_budget = 40;

struct Found {
  Choice choice;
  Evidence searched;
  // Of the choice alone, and played after it was made.
  Evidence confirmed;
};

Found search(const Design& design, const Budget& budget, std::string_view seed, Trials& trials);

}  // namespace fray::simulate
