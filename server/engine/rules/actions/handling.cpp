#include "fray/engine/rules/actions/handling.hpp"

#include "fray/engine/model/stats.hpp"
#include "fray/engine/rules/actions/casting.hpp"
#include "fray/engine/rules/actors/belongings.hpp"
#include "fray/engine/rules/actors/zones.hpp"
#include "fray/engine/rules/effects/applying.hpp"
#include "fray/engine/rules/life_cycle.hpp"
#include "fray/engine/rules/objects/objects.hpp"

namespace fray::engine {
namespace {

// In id order.
std::vector<EntityId> pickups_under(const World& world, const Entity& entity, auto&& is_wanted) {
  std::vector<EntityId> found;
  world.indexes.by_cell.find_near(entity.box(), found);
  if (found.empty()) return found;
  std::erase_if(found, [&](EntityId id) {
    const Entity& other = world.get(id);
    const Pickup* pickup = std::get_if<Pickup>(&other.body);
    return pickup == nullptr || other.leaving || entity.box().closest_to(other.at) != other.at || !is_wanted(*pickup);
  });
  std::ranges::sort(found);
  return found;
}

Pickup lift(World& world, EntityId id) {
  Entity& lying = world.get(id);
  remove(world, lying);
  return std::get<Pickup>(lying.body);
}

}  // namespace

std::vector<EntityId> items_under(const World& world, const Entity& entity, std::string_view name) {
  return pickups_under(world, entity, [&](const Pickup& lying) {
    const bool has_room =
        lying.variables.empty() || std::ssize(entity.actor().items) + lying.count <= limits::separate_items;
    return !lying.item->instant && (name.empty() || lying.item->name == name) && has_room;
  });
}

void pick_up(World& world, Entity& entity, std::string_view name) {
  for (const EntityId id : items_under(world, entity, name)) {
    // Those before it may have taken the last of the room.
    const Pickup& lying = std::get<Pickup>(world.get(id).body);
    if (!lying.variables.empty() && std::ssize(entity.actor().items) + lying.count > limits::separate_items) continue;
    const auto [item, count, variables] = lift(world, id);
    const int at_once = variables.empty() ? count : 1;
    for (int left = count; left > 0; left -= at_once)
      put_item(world, entity, {.what = item, .count = at_once, .variables = variables}, nullptr);
    world.emit(event::PickedUp{{entity.id, item, count}}, entity.seen_by);
  }
}

void drop(World& world, Entity& entity, const Item& item) {
  Entity lying = make_pickup(*item.what, 1, entity.at);
  std::get<Pickup>(lying.body).variables = item.variables;
  if (spawn(world, std::move(lying)) == EntityId::none) return;
  const Item dropped = take_item(world, entity, item);
  world.emit(event::Dropped{{entity.id, dropped.what, 1}}, entity.seen_by);
  apply_item_change(world, entity, dropped.zone, nullptr, {Cause::equipment, entity.id, dropped.what});
}

void use_instant_items(World& world, Entity& entity) {
  for (const EntityId id : pickups_under(world, entity, [](const Pickup& lying) { return lying.item->instant; })) {
    const auto [item, count, variables] = lift(world, id);
    for (int left = std::min(count, limits::spawned_at_once); left > 0 && entity.alive(); --left) {
      use_item(world, entity, {item}, {entity.at, entity.id});
    }
  }
}

Verdict check_choice(const World& world, const Actor& actor, int option) {
  if (actor.prompts.empty()) return illegal("there is nothing to choose");
  const OpenPrompt& options = actor.prompts.front();
  if (option < 0 || option >= options.size()) return illegal("there is no such option");
  if (options.prompt->is_of_reserve) {
    const Entity* candidate = world.find(options.candidate(option));
    if (candidate == nullptr || !candidate->in_reserve()) return illegal("that one is no longer in reserve");
  }
  if (!can_afford(actor, options[option].price)) return illegal("you cannot pay for that");
  return {};
}

void choose(World& world, Entity& entity, int option) {
  std::vector<OpenPrompt>& prompts = entity.actor().prompts;
  const Prompt& prompt = *prompts.front().prompt;
  const Option& chosen = prompts.front()[option];
  Use use = on_self(entity, Cause::choice, &prompt);
  if (prompt.is_of_reserve) use.targets = {{prompts.front().candidate(option)}};
  if (!prompt.shop) prompts.erase(prompts.begin());
  world.note(entity, aspect::prompt);
  world.emit(event::Chose{entity.id, &prompt, option}, entity.seen_by & only(entity.team));
  pay(world, entity, chosen.price);
  apply_effects(world, chosen.effects, use);
}

void close_shops(World& world, Entity& entity) {
  if (std::erase_if(entity.actor().prompts, [](const OpenPrompt& open) { return open.prompt->shop; }) > 0) {
    world.note(entity, aspect::prompt);
  }
}

}  // namespace fray::engine
