#include <fmt/format.h>

#include "fray/engine/actions/actions.hpp"
#include "fray/engine/sight/fog.hpp"
#include "fray/replay/inputs.hpp"
#include "fray/support/text.hpp"

namespace fray::replay {
namespace {

using engine::ActionKind;
using engine::World;

std::string skill_name(const engine::Command& command, const World& world) {
  if (number_of(command.seat) < std::ssize(world.seats) && !world[command.seat].actors.empty()) {
    const bool is_on_turn = world.turn && world.turn->seat == command.seat;
    const engine::EntityId named = id_behind(world, world.team_of(command.seat), command.action.actor);
    const engine::EntityId first = is_on_turn ? world.turn->actor : world[command.seat].actors.front();
    const engine::Entity* actor = world.find(named != engine::EntityId::none ? named : first);
    if (actor != nullptr && actor->is_actor()) {
      if (const engine::Ability* skill = ability_of(*actor, command.action)) return skill->name;
    }
  }
  return fmt::format("slot {}", command.action.slot);
}

std::string aim_of(const engine::Action& action) {
  if (action.at) return fmt::format(" at [{},{}]", action.at->x, action.at->y);
  if (action.target != engine::EntityId::none) return fmt::format(" at #{}", number_of(action.target));
  return action.direction ? fmt::format(" to the {}", name_of(*action.direction)) : "";
}

std::string describe_action(const engine::Command& command, const World& world) {
  const engine::Action& action = command.action;
  switch (action.kind) {
    case ActionKind::move:
      return fmt::format("moves {}", name_of(action.direction.value()));
    case ActionKind::cast:
      return "casts " + skill_name(command, world) + aim_of(action);
    case ActionKind::cancel:
      return "cancels " + skill_name(command, world);
    case ActionKind::use:
      return "uses " + printable(action.item) + aim_of(action);
    case ActionKind::attack:
      return fmt::format("attacks #{}", number_of(action.target));
    case ActionKind::pick_up:
      return "picks up what lies there";
    case ActionKind::drop:
      return "drops " + printable(action.item);
    case ActionKind::stairs:
      return "takes the stairs";
    case ActionKind::choose:
      return fmt::format("chooses option {}", action.option);
    case ActionKind::end_turn:
      return "ends the turn";
    case ActionKind::travel:
      return fmt::format("travels to [{},{}]", action.at.value().x, action.at.value().y);
    default:
      return fmt::format("{}s{}", name_of(action.kind), aim_of(action));
  }
}

struct Describer {
  std::string operator()(const engine::Start& /*start*/) const { return "the match starts"; }
  std::string operator()(const engine::Advance& /*advance*/) const { return "time advances"; }
  std::string operator()(const engine::End& /*end*/) const { return "the match is ended from outside"; }
  std::string operator()(const engine::Timeout& timeout) const { return by(timeout.seat, "runs out of time"); }
  std::string operator()(const engine::Resign& resign) const { return by(resign.seat, "resigns"); }

  std::string operator()(const engine::Command& command) const {
    return by(command.seat, describe_action(command, world)) + (command.queue ? " (queued)" : "");
  }

  std::string operator()(const engine::Enter& enter) const {
    return by(enter.seat, enter.actor_class.empty() ? "enters" : "enters as " + printable(enter.actor_class));
  }

  std::string operator()(const engine::Control& control) const {
    return by(control.seat, control.bot ? "goes to a bot" : "goes back to its player");
  }

  std::string operator()(const engine::Boon& boon) const {
    return fmt::format("{} is given {}", quote(boon.ref), printable(boon.skill));
  }

  static std::string by(engine::Seat seat, std::string_view deed) {
    return fmt::format("seat {} {}", number_of(seat), deed);
  }

  const World& world;
};

}  // namespace

std::string describe_input(const engine::Input& input, const World& world) {
  return std::visit(Describer{world}, input);
}

}  // namespace fray::replay
