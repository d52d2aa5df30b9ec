#include "fray/replay/skill_names.hpp"

#include <algorithm>
#include <span>

#include "fray/engine/space/fog.hpp"
#include "fray/engine/turns/seat_turn.hpp"

namespace fray::replay {
namespace {

using engine::ActionKind;

auto slots_in(auto& action) {
  const bool cancels_a_skill = action.kind == ActionKind::cancel && action.slot != engine::slot_of_march;
  if (action.kind == ActionKind::cast || cancels_a_skill) return std::span(&action.slot, 1);
  return std::span(action.slots);
}

// For an order that names no actor, the seat's first stands for whoever will carry it out.
std::span<const engine::Slot> slots_of_actor(const engine::Command& command, const engine::World& world) {
  if (number_of(command.seat) >= std::ssize(world.seats) || world[command.seat].actors.empty()) return {};

  engine::EntityId id = id_behind(world, world.team_of(command.seat), command.action.actor);
  if (id == engine::EntityId::none) {
    const bool is_for_now = !command.queue && world.turn_of(command.seat) != nullptr;
    id = is_for_now ? actor_for(world, command.seat, command.action) : world[command.seat].actors.front();
  }
  const engine::Entity* actor = world.find(id);
  if (actor == nullptr || !actor->is_actor()) return {};
  return actor->actor().slots;
}

std::string_view skill_in(std::span<const engine::Slot> slots, int slot) {
  if (slot < 0 || slot >= std::ssize(slots)) return {};
  return slots[slot].skill->name;
}

// A cancel that names no actor is for whichever of the turn's actors cast that skill.
std::optional<int> slot_cast_in_turn(const engine::World& world, engine::Seat seat, std::string_view skill) {
  for (const engine::EntityId id : world.acting_of(seat).members) {
    const std::vector<engine::Slot>& slots = world.get(id).actor().slots;
    for (int slot = 0; slot < std::ssize(slots); ++slot) {
      if (slots[slot].active && slots[slot].skill->name == skill) return slot;
    }
  }
  return {};
}

std::optional<int> slot_with(std::string_view skill, const engine::Command& command, const engine::World& world) {
  if (command.action.kind == ActionKind::cancel && command.action.actor == engine::EntityId::none &&
      number_of(command.seat) < std::ssize(world.seats)) {
    if (const std::optional<int> slot = slot_cast_in_turn(world, command.seat, skill)) return slot;
  }
  const std::span<const engine::Slot> slots = slots_of_actor(command, world);
  for (int slot = 0; slot < std::ssize(slots); ++slot) {
    if (skill_in(slots, slot) == skill) return slot;
  }
  return {};
}

}  // namespace

std::vector<std::string> skills_in(const engine::Input& input, const engine::World& world) {
  std::vector<std::string> skills;
  const auto* command = std::get_if<engine::Command>(&input);
  if (command == nullptr) return skills;
  const std::span<const int> named = slots_in(command->action);
  if (named.empty()) return skills;
  const std::span<const engine::Slot> slots = slots_of_actor(*command, world);
  for (const int slot : named) skills.emplace_back(skill_in(slots, slot));
  return skills;
}

engine::Verdict find_slots(engine::Input& input, const std::vector<std::string>& skills, const engine::World& world) {
  auto* command = std::get_if<engine::Command>(&input);
  if (command == nullptr) return {};
  // Whose skills they are is known only in the seat's turn. Outside it, the rules give the better refusal.
  const bool is_order = command->queue || command->action.kind == ActionKind::hold;
  if (!is_order && world.turn_of(command->seat) == nullptr) return {};

  const std::span<int> slots = slots_in(command->action);
  for (std::size_t index = 0; index < std::min(slots.size(), skills.size()); ++index) {
    const std::string& skill = skills[index];
    if (skill.empty() || skill_in(slots_of_actor(*command, world), slots[index]) == skill) continue;
    const std::optional<int> slot = slot_with(skill, *command, world);
    if (!slot) return engine::illegal("that actor no longer has that skill");
    slots[index] = *slot;
  }
  return {};
}

}  // namespace fray::replay
