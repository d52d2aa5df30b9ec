#pragma once

#include <algorithm>
#include <memory>
#include <optional>
#include <stdexcept>
#include <vector>

#include "fray/engine/model/acting.hpp"
#include "fray/engine/model/event_parts.hpp"
#include "fray/engine/model/knowledge.hpp"
#include "fray/engine/model/meter.hpp"
#include "fray/engine/model/script_budget.hpp"
#include "fray/engine/model/seat.hpp"
#include "fray/engine/model/seat_clock.hpp"

namespace fray::engine {

enum class Phase : std::uint8_t { waiting, running, finished };
constexpr auto names_of(Phase) { return name_list("waiting", "running", "finished"); }

// All that a battle starts from.
struct Setup {
  const Ruleset& rules() const { return pack->ruleset; }

  std::shared_ptr<const Pack> pack;
  std::shared_ptr<const Scenario> scenario;
  DiceKey key{};
  // Of the scripts that drew its floors. Empty for a new match, whose battle fills it in.
  std::optional<Facts> facts;
  // The battle is a bot's guess at another. Nothing that happens in it may depend on true ids, which count the unseen,
  // on the machine, or on the hints that a pack gives to seats.
  bool is_a_guess = false;
};

// A floor that was generated from the setup's seed is too small for its actors.
class NoRoomToStart : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

struct Outcome {
  std::optional<Team> winner;
  Ending reason = Ending::stalemate;
};

// How much has been used of what one turn, or one action, may set off. No digest covers it, or making a script faster
// would change a recording.
struct TurnUsage {
  ScriptBudget scripts;
  int reactions = 0;
  int items_moved = 0;
};

// The small part of the state. Trying an action restores all of it, so a new field of the match belongs here.
struct Progress {
  Phase phase = Phase::waiting;
  // Under loose turns it is that of whatever is being played, and otherwise `furthest_tick`.
  Tick tick = 0;
  // Under loose turns, the latest that any seat has been shown.
  Tick furthest_tick = 0;
  // In real time, how far the battle may run.
  Tick clock = 0;
  bool cut_off = false;
  // Every seated actor is dead, and the battle waits for a `Boon`.
  bool awaits_continue = false;
  std::optional<Outcome> outcome;
  std::optional<Team> at_goal;
  std::optional<Outcome> scripted_outcome;
  // The match's own.
  Variables variables;
  std::int64_t draws = 0;
  int seat_turns = 0;
  int waves_called = 0;
  // Counted only in a pack that has triggers for rounds.
  int rounds_begun = 0;
  // Its `round_end` triggers have run early, as they do when a simultaneous round has resolved.
  bool is_round_over = false;
  // The latest phase or simultaneous round that everyone was told of, and the phase's team.
  Tick opened_at = 0;
  Team opened_for = no_team;
  // When a wave or a late seat last found no room. It tries again in the next tick, or after a seat's turn.
  std::optional<Tick> crowded_at;
  EntityId last_id = EntityId::none;
  TurnUsage usage;
};

// The part that a cancel leaves as it is.
struct Seating {
  // Null if the battle does not wait for that seat.
  const OpenTurn* turn_of(Seat seat) const {
    const auto found = std::ranges::find(open_turns, seat, &OpenTurn::seat);
    return found == open_turns.end() ? nullptr : &*found;
  }

  std::vector<SeatState> seats;
  // The choices that the battle waits for: at most one for each seat, in seat order.
  std::vector<OpenTurn> open_turns;
  int unattended_steps = 0;
};

struct ChangedCell {
  Cell at;
  // Not its tile, whose number would change with the pack's other terrain.
  std::string glyph;

  friend bool operator==(const ChangedCell&, const ChangedCell&) = default;
};

// All that a save holds. codec/state_fields.hpp lists it.
struct State : Progress, Seating {
  Progress& progress() { return *this; }
  const Progress& progress() const { return *this; }
  Seating& seating() { return *this; }
  const Seating& seating() const { return *this; }

  Acting acting;
  // Those whose ledgers the turn has touched.
  std::vector<EntityId> unsettled;
  // One of each for each seat under loose turns, and otherwise none.
  std::vector<SeatClock> clocks;
  std::vector<TurnUsage> set_aside_usage;
  std::vector<Cell> opened_doors;
  // In the order of their cells. None of them is a door.
  std::vector<ChangedCell> changed_cells;
  std::vector<Knowledge> knowledge;
  // In id order.
  std::vector<Entity> entities;
  // These join when the tick's pass is over.
  std::vector<Entity> arriving;
};

}  // namespace fray::engine
