#include "fray/view/actions.hpp"

#include <fmt/format.h>

#include "fray/engine/model/limits.hpp"
#include "fray/protocol/error.hpp"
#include "fray/support/text.hpp"

namespace fray::view {
namespace {

using engine::ActionKind;
using engine::Direction;

// Both are far past what any pack allows, and keep a queued action small.
constexpr std::size_t longest_item_name = 256;
constexpr int furthest_cell = 1'000'000;

[[noreturn]] void refuse(const std::string& why) { throw protocol::Error(protocol::code::bad_request, why); }

template <engine::NamedEnum Enum>
Enum named(std::string_view what, std::string_view name) {
  if (const auto value = engine::from_name<Enum>(name)) return *value;
  refuse(unknown_name(what, name, names_of(Enum{})));
}

template <class Value>
const Value& needed(const protocol::Action& action, std::string_view field, const std::optional<Value>& value) {
  if (value) return *value;
  refuse(fmt::format("{} {} action needs {}", action.kind == "attack" ? "an" : "a", action.kind, quote(field)));
}

std::optional<Direction> direction_in(const std::optional<std::string>& name) {
  return name ? std::optional(named<Direction>("direction", *name)) : std::nullopt;
}

engine::Cell cell_in(protocol::Cell cell) {
  if (std::max(cell[0], cell[1]) > furthest_cell) refuse("\"at\" is outside any map");
  return {cell[0], cell[1]};
}

std::string item_in(std::string name) {
  if (name.size() > longest_item_name) refuse("that is longer than the name of any item or zone");
  return name;
}

void read_item(const protocol::Action& action, engine::Action& read) {
  read.item = item_in(needed(action, "item", action.item));
  read.zone = item_in(action.zone.value_or(""));
  read.index = action.index;
}

void read_aim(const protocol::Action& action, engine::Action& read) {
  read.direction = direction_in(action.dir);
  read.target = engine::EntityId{action.target.value_or(0)};
  if (action.at) read.at = cell_in(*action.at);
}

void read_hold(const protocol::Action& action, engine::Action& read) {
  read.direction = direction_in(action.dir);
  read.aim = direction_in(action.aim);
  read.slots = action.slots.value_or(std::vector<int>());
  if (std::ssize(read.slots) > engine::limits::skill_slots) refuse("\"slots\" lists more slots than any actor has");
}

}  // namespace

engine::Action read_action(const protocol::Action& action) {
  engine::Action read{.kind = named<ActionKind>("action", action.kind),
                      .actor = engine::EntityId{action.actor.value_or(0)}};
  switch (read.kind) {
    case ActionKind::move:
      read.direction = direction_in(needed(action, "dir", action.dir));
      break;
    case ActionKind::cast:
      read_aim(action, read);
      read.slot = needed(action, "slot", action.slot);
      break;
    case ActionKind::cancel:
      read.slot = action.slot.value_or(engine::slot_of_march);
      break;
    case ActionKind::use:
      read_aim(action, read);
      [[fallthrough]];
    case ActionKind::drop:
      read_item(action, read);
      break;
    case ActionKind::put:
      read_item(action, read);
      read.into = item_in(needed(action, "into", action.into));
      break;
    case ActionKind::give:
      read_item(action, read);
      read.target = engine::EntityId{needed(action, "target", action.target)};
      break;
    case ActionKind::pick_up:
      read.item = item_in(action.item.value_or(""));
      break;
    case ActionKind::attack:
    case ActionKind::follow:
      read.target = engine::EntityId{needed(action, "target", action.target)};
      break;
    case ActionKind::choose:
      read.option = needed(action, "option", action.option);
      break;
    case ActionKind::travel:
    case ActionKind::march:
      read.at = cell_in(needed(action, "at", action.at));
      break;
    case ActionKind::hold:
      read_hold(action, read);
      break;
    default:
      break;
  }
  return read;
}

engine::Action read_unaimed_action(protocol::Action action) {
  if (action.kind == name_of(ActionKind::move)) action.dir.emplace(name_of(Direction::n));
  if (action.kind == name_of(ActionKind::attack) || action.kind == name_of(ActionKind::give)) action.target = 0;
  if (action.kind == name_of(ActionKind::march)) action.at.emplace();
  return read_action(action);
}

void write_action_fields(JsonWriter& out, const engine::Action& action) {
  const ActionKind kind = action.kind;
  const auto numbers = [&](const auto& values) { out.array(values, [&](int value) { out.value(value); }); };
  out.key("kind").word(name_of(kind));
  if (action.direction) out.key("dir").word(name_of(*action.direction));
  if (kind == ActionKind::cast || (kind == ActionKind::cancel && action.slot != engine::slot_of_march))
    out.field("slot", action.slot);
  const bool hands_over = kind == ActionKind::give;
  if (kind == ActionKind::use || kind == ActionKind::drop || kind == ActionKind::put || hands_over ||
      !action.item.empty())
    out.field("item", action.item);
  if (!action.zone.empty()) out.field("zone", action.zone);
  if (action.index) out.field("index", *action.index);
  if (kind == ActionKind::put) out.field("into", action.into);
  if (kind == ActionKind::choose) out.field("option", action.option);
  if (kind == ActionKind::attack || kind == ActionKind::follow || hands_over || action.target != engine::EntityId::none)
    out.field("target", number_of(action.target));
  if (action.at) out.key("at"), numbers(std::array{action.at->x, action.at->y});
  if (!action.slots.empty()) out.key("slots"), numbers(action.slots);
  if (action.aim) out.key("aim").word(name_of(*action.aim));
  if (action.actor != engine::EntityId::none) out.field("actor", number_of(action.actor));
}

}  // namespace fray::view
