#pragma once

#include "fray/content/pack.hpp"
#include "fray/content/setup.hpp"
#include "fray/engine/battle.hpp"
#include "fray/kit/paths.hpp"

namespace fray::engine {

// A shipped scenario under a setup, played for seat 0 by the names in its pack.
class Game {
 public:
  Game(std::string_view pack, const std::string& scenario, std::string_view setup = "{}", const Start& start = {})
      : rules_(content::load_pack(kit::source_path("server/packs") / pack)->rules),
        battle_({rules_, content::apply_setup(*rules_, rules_->scenarios.at(scenario), setup), key_from_seed("game")}) {
    apply(start);
  }

  void apply(const Input& input) {
    if (const Verdict refusal = battle_.apply(input)) throw std::runtime_error(std::string(refusal->reason));
  }
  void act(const Action& action) { apply(Command{Seat{}, action}); }

  // By whoever knows the skill. It is its own target, if the skill needs one.
  void cast(std::string_view skill) { act(about(skill, ActionKind::cast)); }
  void cancel(std::string_view skill) { act(about(skill, ActionKind::cancel)); }

  const World& world() const { return battle_.world(); }
  const Entity& hero() const { return world().get(world()[Seat{}].actors.front()); }
  Hp hp() const { return hero().actor().ledger.hp(); }
  std::string winner() const {
    return world().outcome ? world().scenario().teams.at(number_of(world().outcome->winner.value())) : "nobody yet";
  }

 private:
  Action about(std::string_view skill, ActionKind kind) const {
    for (const EntityId id : world()[Seat{}].actors) {
      const std::vector<Slot>& slots = world().get(id).actor().slots;
      const auto slot = std::ranges::find_if(slots, [&](const Slot& one) { return one.skill->name == skill; });
      if (slot != slots.end())
        return {.kind = kind, .slot = static_cast<int>(slot - slots.begin()), .actor = id, .target = id};
    }
    throw std::invalid_argument("nobody knows " + std::string(skill));
  }

  std::shared_ptr<const Pack> rules_;
  Battle battle_;
};

}  // namespace fray::engine
