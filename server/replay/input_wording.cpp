#include <fmt/format.h>

#include "fray/engine/space/fog.hpp"
#include "fray/replay/inputs.hpp"
#include "fray/replay/skill_names.hpp"
#include "fray/support/text.hpp"

namespace fray::replay {
namespace {

using engine::ActionKind;

std::string skill_name(const engine::Action& action, std::span<const std::string> skills) {
  if (skills.empty() || skills.front().empty()) return fmt::format("slot {}", action.slot);
  return printable(skills.front());
}

// A command has its team's ids, and a log has the true ones.
std::string true_id_of(engine::EntityId alias, engine::Seat seat, const engine::World& world) {
  if (alias == engine::EntityId::none || number_of(seat) >= std::ssize(world.seats)) return "something";
  const engine::EntityId id = id_behind(world, world.team_of(seat), alias);
  return id > engine::EntityId::none ? fmt::format("#{}", number_of(id)) : "something";
}

std::string aim_of(const engine::Action& action, const std::string& target) {
  if (action.at) return fmt::format(" at [{},{}]", action.at->x, action.at->y);
  if (action.target != engine::EntityId::none) return " at " + target;
  return action.direction ? fmt::format(" to the {}", name_of(*action.direction)) : "";
}

std::string item_of(const engine::Action& action) {
  return printable(action.item) + (action.zone.empty() ? "" : " from " + printable(action.zone));
}

std::string describe_action(const engine::Action& action, std::span<const std::string> skills,
                            const std::string& target) {
  switch (action.kind) {
    case ActionKind::move:
      return fmt::format("moves {}", name_of(action.direction.value()));
    case ActionKind::cast:
      return "casts " + skill_name(action, skills) + aim_of(action, target);
    case ActionKind::cancel:
      if (action.slot == engine::slot_of_march) return "takes back the march";
      return "cancels " + skill_name(action, skills);
    case ActionKind::use:
      return "uses " + item_of(action) + aim_of(action, target);
    case ActionKind::attack:
      return "attacks " + target;
    case ActionKind::pick_up:
      return "picks up what lies there";
    case ActionKind::drop:
      return "drops " + item_of(action);
    case ActionKind::put:
      return fmt::format("puts {} into {}", item_of(action), printable(action.into));
    case ActionKind::give:
      return fmt::format("gives {} to {}", item_of(action), target);
    case ActionKind::stairs:
      return "takes the stairs";
    case ActionKind::choose:
      return fmt::format("chooses option {}", action.option);
    case ActionKind::end_turn:
      return "ends the turn";
    case ActionKind::follow:
      return "follows " + target;
    case ActionKind::march:
      return fmt::format("marches to [{},{}]", action.at.value().x, action.at.value().y);
    case ActionKind::travel:
      return fmt::format("travels to [{},{}]", action.at.value().x, action.at.value().y);
    default:
      return fmt::format("{}s{}", name_of(action.kind), aim_of(action, target));
  }
}

struct InputWords {
  std::string operator()(const engine::Start& /*start*/) const { return "the match starts"; }
  std::string operator()(const engine::Advance& /*advance*/) const { return "time advances"; }
  std::string operator()(const engine::End& /*end*/) const { return "the match is ended from outside"; }
  std::string operator()(const engine::Timeout& timeout) const { return by(timeout.seat, "runs out of time"); }
  std::string operator()(const engine::Resign& resign) const { return by(resign.seat, "resigns"); }

  std::string operator()(const engine::Command& command) const {
    const engine::Action& action = command.action;
    std::string text =
        by(command.seat, describe_action(action, skills, true_id_of(action.target, command.seat, world)));
    const bool takes_back = action.kind == ActionKind::withdraw || action.kind == ActionKind::cancel;
    const bool is_sealed = world.seals_choices() && !takes_back;
    // No event says yet who is to do it.
    if (is_sealed && action.actor != engine::EntityId::none)
      text += " with " + true_id_of(action.actor, command.seat, world);
    if (command.queue) return text + " (queued)";
    return is_sealed ? text + " (sealed)" : text;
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

  std::span<const std::string> skills;
  const engine::World& world;
};

}  // namespace

std::string describe_input(const engine::Input& input, const engine::World& world,
                           std::span<const std::string> skills) {
  if (!skills.empty()) return std::visit(InputWords{skills, world}, input);
  return std::visit(InputWords{skills_in(input, world), world}, input);
}

}  // namespace fray::replay
