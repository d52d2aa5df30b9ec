#include "fray/replay/inputs.hpp"

#include <fmt/core.h>
#include <nlohmann/json.hpp>

#include "fray/engine/actions.hpp"
#include "fray/protocol/requests.hpp"
#include "fray/support/text.hpp"
#include "fray/view/actions.hpp"

namespace fray::replay {
namespace {

using engine::ActionKind;

engine::Seat read_seat(const nlohmann::json& input) {
  const std::int64_t seat = input.at("seat");
  if (seat < 0 || seat >= engine::limits::seats) throw std::runtime_error(fmt::format("there is no seat {}", seat));
  return static_cast<engine::Seat>(seat);
}

std::string skill_name(const engine::Command& command, const engine::World& world) {
  const auto actor = std::ranges::find(world.entities, command.seat, &engine::Entity::seat);
  const engine::Ability* skill = actor == world.entities.end() ? nullptr : ability_of(*actor, command.action);
  return skill != nullptr ? skill->name : fmt::format("slot {}", command.action.slot);
}

std::string describe_action(const engine::Command& command, const engine::World& world) {
  const engine::Action& action = command.action;
  switch (action.kind) {
    case ActionKind::move:
      return fmt::format("moves {}", name_of(action.direction));
    case ActionKind::cast:
      return "casts " + skill_name(command, world);
    case ActionKind::cancel:
      return "cancels " + skill_name(command, world);
    case ActionKind::use:
      return "uses " + printable(action.item);
    case ActionKind::wait:
      break;
  }
  return "waits";
}

}  // namespace

void write_input(JsonWriter& out, const engine::Input& input) {
  out.object([&] {
    const auto* command = std::get_if<engine::Command>(&input);
    if (command == nullptr)
      return out.field("type", std::holds_alternative<engine::Start>(input) ? "start" : "advance");
    out.field("type", "command");
    out.field("seat", number_of(command->seat));
    view::write_action(out.key("action"), command->action);
  });
}

engine::Input read_input(const nlohmann::json& input) {
  const auto& type = input.at("type").get_ref<const std::string&>();
  if (type == "command") {
    return engine::Command{read_seat(input), view::read_action(protocol::parse_action(input.at("action")))};
  }
  if (type == "advance") return engine::Advance{};
  if (type == "start") return engine::Start{};
  throw std::runtime_error(unknown_name("input", type, {}));
}

std::string describe_input(const engine::Input& input, const engine::World& world) {
  if (const auto* command = std::get_if<engine::Command>(&input)) {
    return fmt::format("seat {} {}", number_of(command->seat), describe_action(*command, world));
  }
  return std::holds_alternative<engine::Start>(input) ? "the match starts" : "time advances";
}

}  // namespace fray::replay
