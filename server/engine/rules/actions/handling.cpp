#include "fray/engine/rules/actions/handling.hpp"

#include "fray/engine/model/stats.hpp"
#include "fray/engine/rules/actions/casting.hpp"
#include "fray/engine/rules/actors/belongings.hpp"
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
    return pickup == nullptr || other.leaving || entity.box().closest_to(other.at) != other.at ||
           !is_wanted(*pickup->item);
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
  return pickups_under(world, entity,
                       [&](const Ability& item) { return !item.instant && (name.empty() || item.name == name); });
}

void pick_up(World& world, Entity& entity, std::string_view name) {
  for (const EntityId id : items_under(world, entity, name)) {
    const auto [item, count] = lift(world, id);
    change_items(world, entity, *item, count);
    world.emit(event::PickedUp{{entity.id, item, count}}, entity.seen_by);
  }
}

void drop(World& world, Entity& entity, const Ability& item) {
  if (spawn(world, make_pickup(item, 1, entity.at)) == EntityId::none) return;
  change_items(world, entity, item, -1);
  world.emit(event::Dropped{{entity.id, &item, 1}}, entity.seen_by);
}

void use_instant_items(World& world, Entity& entity) {
  for (const EntityId id : pickups_under(world, entity, [](const Ability& item) { return item.instant; })) {
    const auto [item, count] = lift(world, id);
    for (int left = std::min(count, limits::spawned_at_once); left > 0 && entity.alive(); --left) {
      use_item(world, entity, *item, {entity.at, entity.id});
    }
  }
}

Verdict check_choice(const Actor& actor, int option) {
  if (actor.prompts.empty()) return illegal("there is nothing to choose");
  const std::vector<Option>& options = actor.prompts.front().prompt->options;
  if (option < 0 || option >= std::ssize(options)) return illegal("there is no such option");
  if (!can_afford(actor, options[option].price)) return illegal("you cannot pay for that");
  return {};
}

void choose(World& world, Entity& entity, int option) {
  std::vector<OpenPrompt>& prompts = entity.actor().prompts;
  const Prompt& prompt = *prompts.front().prompt;
  if (!prompt.shop) prompts.erase(prompts.begin());
  world.note(entity, aspect::prompt);
  world.emit(event::Chose{entity.id, &prompt, option}, entity.seen_by & only(entity.team));
  pay(world, entity, prompt.options[option].price);
  apply_effects(world, prompt.options[option].effects, on_self(entity, Cause::choice, &prompt));
}

void close_shops(World& world, Entity& entity) {
  if (std::erase_if(entity.actor().prompts, [](OpenPrompt open) { return open.prompt->shop; }) > 0) {
    world.note(entity, aspect::prompt);
  }
}

}  // namespace fray::engine
