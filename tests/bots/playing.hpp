#pragma once

#include <fmt/format.h>

#include "fray/bots/bot.hpp"
#include "fray/kit/scene.hpp"

namespace fray::bots {

inline std::string text_of(const engine::Action& action) {
  std::string text(name_of(action.kind));
  using enum engine::ActionKind;
  if (action.kind == cast || action.kind == cancel) text += fmt::format(" {}", action.slot);
  if (action.kind == choose) text += fmt::format(" {}", action.option);
  if (!action.item.empty()) text += ' ' + action.item;
  if (action.direction) text += fmt::format(" {}", name_of(*action.direction));
  if (action.target != engine::EntityId::none) text += fmt::format(" at {}", number_of(action.target));
  if (action.at) text += fmt::format(" at {},{}", action.at->x, action.at->y);
  return text;
}

// What a new bot would do for seat 0.
inline std::string choice_in(kit::Scene& scene, Kind kind = Kind::quick) {
  return text_of(Bot(kind, engine::Seat{}, "bot").choose(scene.battle()).action);
}

// Has the bot play seat 0 to the end of its turn, and gives what it did.
inline std::string play_turn(kit::Scene& scene, Bot& bot) {
  std::vector<std::string> actions;
  const int turns = scene.world().seat_turns;
  while (scene.battle().turn_of(engine::Seat{}) != nullptr && scene.world().seat_turns == turns) {
    const engine::Command command = bot.choose(scene.battle());
    actions.push_back(text_of(command.action));
    scene.apply(command);
    bot.watch(scene.battle());
  }
  return fmt::format("{}", fmt::join(actions, ", "));
}

inline std::string play_turn(kit::Scene& scene, Kind kind = Kind::quick) {
  Bot bot(kind, engine::Seat{}, "bot");
  return play_turn(scene, bot);
}

}  // namespace fray::bots
