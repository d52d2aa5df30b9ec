#include "fray/engine/space/perception.hpp"

#include "fray/engine/space/field_of_view.hpp"
#include "fray/engine/space/floors.hpp"
#include "fray/engine/space/fog.hpp"

namespace fray::engine {
namespace {

// Empty if it has no limit of its own.
std::optional<int> own_sight(const World& world, const Entity& self) {
  if (!world.has_map() || self.seat || world.knowledge_of(self.team) != nullptr) return {};
  if (self.actor().kind->sight) return self.actor().kind->sight;
  return world.has_fog() ? std::optional(world.scenario().sight) : std::nullopt;
}

// It stands on the cell, so as to see round a corner, or has got as near as it can.
bool has_searched(const World& world, const Entity& self, Cell cell) {
  const Cell span = gap(self.box(), {cell, {}});
  return span == Cell{} || !on_same_floor(world, self.at, cell) ||
         (world.compass().distance(span) == 1 && !world.has_room({self.at + span, self.size}, self.id));
}

// Whichever is less work: the cells around it, or all entities.
void each_candidate(const World& world, Effort& effort, const Entity& self, std::optional<int> sight, Side side,
                    auto&& visit) {
  const int radius = sight.value_or(0) + limits::entity_side;
  const int cells = ((2 * radius) + 1) * ((2 * radius) + 1);
  if (!sight || cells > std::ssize(world.entities)) {
    effort += effort_of::cell * std::ssize(world.entities) / 8;
    return world.each_actor(teams_on(side, self.team), visit);
  }
  effort += effort_of::cell * cells / 8;
  square_around(self.at, radius).each_cell([&](Cell cell) {
    if (const Entity* other = world.actor_at(cell); other != nullptr && other->at == cell) visit(*other);
  });
}

// A quick test that rules out most of a large map.
bool is_far_off(const Entity& self, std::optional<int> sight, const Entity& other) {
  return sight && steps(other.at - self.at) > *sight + limits::entity_side;
}

[[gnu::noinline]] bool is_in_sight(const World& world, const Entity& self, std::optional<int> sight,
                                   const Entity& other) {
  if (!sight) return on_same_floor(world, self.at, other.at) && is_seen_by(world, self.team, other);
  if (&other == &self) return true;
  const Cell seen = other.box().closest_to(self.at);
  const Cell eye = self.box().closest_to(seen);
  return within(seen - eye, *sight) && on_same_floor(world, self.at, other.at) &&
         is_clear_line(*world.terrain.tiles, eye, seen);
}

// Each distance is worked out once.
[[gnu::noinline]] void put_nearest_first(const Entity& self, std::vector<const Entity*>& others, std::size_t in_order) {
  struct Ranked {
    // The distance, then the id.
    std::int64_t rank;
    const Entity* entity;
  };
  std::vector<Ranked> ranked(others.size());
  std::ranges::transform(others, ranked.begin(), [&](const Entity* other) {
    return Ranked{(std::int64_t{squared(gap(self.box(), other->box()))} << 32) + number_of(other->id), other};
  });
  const auto rest = ranked.begin() + static_cast<std::ptrdiff_t>(std::min(in_order, ranked.size()));
  std::ranges::partial_sort(ranked, rest, {}, &Ranked::rank);
  std::ranges::transform(ranked, others.begin(), &Ranked::entity);
}

}  // namespace

bool perceives(const World& world, const Entity& self, const Entity& other) {
  return is_in_sight(world, self, own_sight(world, self), other);
}

// It is most of the work of a monster's turn in a crowd.
[[gnu::flatten]] std::vector<const Entity*> perceived(const World& world, Effort& effort, const Entity& self, Side side,
                                                      std::size_t in_order) {
  const std::optional<int> sight = own_sight(world, self);
  std::vector<const Entity*> found;
  each_candidate(world, effort, self, sight, side, [&](const Entity& other) {
    if (is_far_off(self, sight, other) || !other.alive() || !on_side(side, self, other)) return;
    if (!is_in_sight(world, self, sight, other)) return;
    if (found.empty()) found.reserve(4 * most_aims);
    found.push_back(&other);
  });
  if (found.size() > 1 && in_order > 0) put_nearest_first(self, found, in_order);
  return found;
}

void remember_enemy(World& world, Entity& self) {
  if (world.has_map()) remember_enemy(world, self, perceived(world, world.effort(), self, Side::enemies, 1));
}

void remember_enemy(const World& world, Entity& self, std::span<const Entity* const> foes) {
  std::optional<Cell>& last_seen_enemy = self.actor().last_seen_enemy;
  if (!foes.empty()) {
    last_seen_enemy = foes.front()->at;
  } else if (last_seen_enemy && has_searched(world, self, *last_seen_enemy)) {
    last_seen_enemy.reset();
  }
}

}  // namespace fray::engine
