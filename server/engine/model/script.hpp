#pragma once

#include "fray/engine/model/compass.hpp"
#include "fray/engine/model/definition.hpp"
#include "fray/engine/model/effect.hpp"
#include "fray/engine/model/events.hpp"
#include "fray/engine/model/grid.hpp"
#include "fray/engine/model/meter.hpp"
#include "fray/engine/model/script_budget.hpp"
#include "fray/engine/model/terrain_kind.hpp"

namespace fray::engine {

class Battle;

// What the engine asks of a script, whatever runs it. A script is a pure function: it reads the world and answers with
// requests, which the engine carries out only if it succeeded. So a failure leaves nothing to undo.

// A `condition` is given what an effect is, and says whether its action is allowed. It may not roll or request.
// A `bot` and a `judge` are asked in a bot's guess, and are no part of the rules.
enum class Role : std::uint8_t { effect, ai, victory, generator, condition, bot, judge };

struct ScriptCall {
  Role role = Role::effect;
  // Null for a generator.
  const World* world = nullptr;
  Effort* effort = nullptr;
  // The user of an effect, or the actor that an AI plays.
  const Entity* self = nullptr;
  const Use* use = nullptr;
  std::span<const Variable> arguments;
  // Of the floor to generate.
  Size size;
  int floor = 0;
  const TileKinds* tiles = nullptr;
  Compass compass;
  // For a bot: the battle whose world that is.
  const Battle* battle = nullptr;
  // For a judge: what the searching bot makes of the position.
  int judgement = 0;

  Roller roller;
  std::int64_t budget = 0;
  // Whose knowledge `read_the_unseen` goes by.
  std::optional<Team> team;
  // It is asked before its action is taken, as every condition is, and its requests are thrown away.
  bool is_question = false;
};

namespace request {

struct Affect {
  std::shared_ptr<const Effect> effect;
  // `none` for an effect on a place.
  EntityId target = EntityId::none;
  Cell aim;
  // Who does it, if not the script's user.
  EntityId by = EntityId::none;
  // What "item" means to the effect, if not the rule's own.
  std::optional<Reference> item;
};

struct Assign {
  // `none` for the match.
  EntityId owner = EntityId::none;
  Variable variable;
  // Of one of the owner's items, if the variable is that one's.
  int serial = 0;
};

}  // namespace request

using Request = std::variant<request::Affect, request::Assign, AddressedEvent>;

struct Decision {
  std::optional<Team> winner;
};

struct ScriptResult {
  std::int64_t work = 0;
  // Names the file and line.
  std::optional<std::string> error;
  bool read_the_unseen = false;
  // It refuses its action with this sentence or, if that is empty, with the pack's. Its requests do not count.
  std::optional<std::string> refusal;
  std::vector<Request> requests;
  // Even if it failed.
  std::vector<std::string> printed;
  // By its role. An AI may leave the choice to a built-in one.
  std::variant<std::monostate, Action, Ai, Decision, Grid<Tile>, int> answer;
};

// The first line beyond the limit says so, and the rest are dropped.
inline void add_printed(std::vector<std::string>& lines, std::string line) {
  constexpr std::size_t most = 64;
  if (lines.size() <= most)
    lines.push_back(lines.size() < most ? std::move(line) : "the rest of this step's lines are left out");
}

// Runs one of the calls that share `budget`. `call.budget` is the limit for all of them.
ScriptResult run_within(const Script& script, ScriptCall call, ScriptBudget& budget, Meter& meter);

}  // namespace fray::engine
