#include "fray/engine/ai/gathering.hpp"

#include "fray/engine/ai/footwork.hpp"
#include "fray/engine/model/items.hpp"
#include "fray/engine/model/stats.hpp"
#include "fray/engine/rules/actions/actions.hpp"
#include "fray/engine/rules/actions/aiming.hpp"
#include "fray/engine/space/field_of_view.hpp"
#include "fray/engine/space/fog.hpp"

namespace fray::engine::ai {
namespace {

constexpr int worth_a_detour = 5;

std::optional<Direction> step_to_any(const World& world, Effort& effort, const Entity& self, auto&& is_wanted) {
  std::vector<Cell> places;
  for (const Entity& other : world.entities) {
    if (other.is_actor() || other.leaving || steps(other.at - self.at) > worth_a_detour ||
        !is_seen_by(world, self.team, other))
      continue;
    if (is_wanted(other) && is_clear_line(known_tiles(world, self.team), self.at, other.at)) places.push_back(other.at);
  }
  if (places.empty()) return {};
  const auto can_enter = [&](Cell cell) { return seems_passable(world, self, cell); };
  const auto is_goal = [&](Cell cell) { return std::ranges::count(places, cell) > 0 && can_enter(cell); };
  const auto route = find_route(
      world, effort, {self.at, worth_a_detour, can_enter, is_goal, places.front(), costs_known_to(world, self.team)});
  return route ? std::optional(route->first) : std::nullopt;
}

}  // namespace

std::vector<int> wanted_options(const World& world, Effort& effort, const Entity& self, const OpenPrompt& open) {
  const Prompt& prompt = *open.prompt;
  const Use use = on_self(self, Cause::choice, &prompt);
  std::vector<int> wanted;
  for (int index = 0; index < open.size(); ++index) {
    const Option& option = open[index];
    if (can_afford(self.actor(), option.price) &&
        (!prompt.shop || worth_of(world, effort, option.effects, use, false) > 0))
      wanted.push_back(index);
  }
  return wanted;
}

std::optional<Action> equip(const World& world, Effort& effort, const Entity& self) {
  const Actor& actor = self.actor();
  for (const ZoneContents& own : actor.kind->zones) {
    if (!is_in_force(own.zone) || is_full(actor, own.zone)) continue;
    for (const Item& item : items_in(actor, nullptr)) {
      // A zone that takes anything would take its potions too.
      if (own.zone->accepts.empty() && item.what->is_usable) continue;
      Action action = action_on(ActionKind::put, actor, item);
      action.into = own.zone->name;
      if (!check(world, effort, self, action)) return action;
    }
  }
  return {};
}

std::optional<Direction> step_to_item(const World& world, Effort& effort, const Entity& self) {
  return step_to_any(world, effort, self, [&](const Entity& other) {
    const auto* pickup = std::get_if<Pickup>(&other.body);
    if (pickup == nullptr) return false;
    return pickup->item->instant ? worth_of(world, effort, pickup->item->effects, on_self(self, Cause::item), true) > 0
                                 : !world.in_real_time();
  });
}

std::optional<Direction> step_to_shop(const World& world, Effort& effort, const Entity& self) {
  const auto sells_something = [&](const Clause& clause) {
    const Prompt* prompt = clause.effect->prompt();
    if (prompt == nullptr || !prompt->shop) return false;
    // What costs nothing would bring it back for ever.
    return std::ranges::any_of(wanted_options(world, effort, self, {prompt}),
                               [&](int index) { return !prompt->options[index].price.empty(); });
  };
  return step_to_any(world, effort, self, [&](const Entity& other) {
    const auto* object = std::get_if<Object>(&other.body);
    if (object == nullptr || (other.team != no_team && !on_side(object->kind->hits, other, self))) return false;
    return std::ranges::any_of(object->kind->on_hit, sells_something);
  });
}

}  // namespace fray::engine::ai
