#include "fray/engine/space/fog.hpp"

#include "fray/engine/space/field_of_view.hpp"

namespace fray::engine {
namespace {

const Alias* find_alias(const Knowledge& knowledge, EntityId id) {
  const auto found = std::ranges::lower_bound(knowledge.aliases, id, {}, &Alias::id);
  return found != knowledge.aliases.end() && found->id == id ? &*found : nullptr;
}

struct Sighting {
  const Entity* entity = nullptr;
  // The teams that gain sight of it.
  Teams teams = 0;
};

// It takes many at once, so that a crowd's aliases are sorted in together.
void give_aliases(World& world, std::span<const Sighting> sightings) {
  for (Knowledge& knowledge : world.knowledge) {
    std::vector<Alias>& aliases = knowledge.aliases;
    const std::ptrdiff_t known = std::ssize(aliases);
    for (const auto [entity, teams] : sightings) {
      if ((teams & only(knowledge.team)) == 0) continue;
      auto alias = std::ranges::lower_bound(aliases.begin(), aliases.begin() + known, entity->id, {}, &Alias::id);
      if (alias == aliases.begin() + known || alias->id != entity->id) {
        knowledge.last_alias = next_id(knowledge.last_alias);
        alias = aliases.insert(aliases.end(), {entity->id, knowledge.last_alias});
      }
      if (const Object* object = std::get_if<Object>(&entity->body)) alias->sighted = object->since;
    }
    const auto added = aliases.begin() + known;
    if (added == aliases.end()) continue;
    std::ranges::sort(added, aliases.end(), {}, &Alias::id);
    const auto first_moved = std::ranges::lower_bound(aliases.begin(), added, added->id, {}, &Alias::id);
    if (first_moved == added) continue;
    std::vector<Alias> merged(aliases.end() - first_moved);
    std::ranges::merge(first_moved, added, added, aliases.end(), merged.begin(), {}, &Alias::id, &Alias::id);
    std::ranges::copy(merged, first_moved);
  }
}

void tell_watchers(World& world, Entity& entity, Teams now) {
  const Teams before = std::exchange(entity.seen_by, now);
  entity.followed_by &= now;
  if (const Teams lost = before & ~now; lost != 0) world.emit(event::Vanished{{entity.id}}, lost);
  if (const Teams gained = now & ~before; gained != 0) {
    world.emit(event::Appeared{{std::make_shared<Entity>(entity)}}, gained);
  }
}

std::span<const FieldOfView> refresh_views(World& world, const Knowledge& knowledge) {
  auto& [views, opened_doors] = world.indexes.views[&knowledge - world.knowledge.data()];
  if (std::exchange(opened_doors, world.opened_doors.size()) != world.opened_doors.size()) views.clear();
  std::size_t eyes = 0;
  world.each_actor(only(knowledge.team), [&](const Entity& entity) {
    if (!entity.alive()) return;
    entity.box().each_cell([&](Cell eye) {
      FieldOfView& view = eyes < views.size() ? views[eyes] : views.emplace_back();
      if (view.runs.empty() || view.eye != eye) view = field_of_view(*world.terrain.tiles, eye, world.scenario().sight);
      world.effort() += std::int64_t{effort_of::cell} * view.finds;
      ++eyes;
    });
  });
  views.resize(eyes);
  return views;
}

std::vector<Run> union_of(std::span<const FieldOfView> views) {
  if (views.size() <= 1) return views.empty() ? std::vector<Run>() : views.front().runs;
  const std::vector<Run> some = union_of(views.first(views.size() / 2));
  const std::vector<Run> others = union_of(views.subspan(views.size() / 2));
  std::vector<Run> runs(some.size() + others.size());
  const auto start_of = [](const Run& run) { return in_reading_order(run.first); };
  std::ranges::merge(some, others, runs.begin(), {}, start_of, start_of);
  auto last = runs.begin();
  for (const Run run : std::span(runs).subspan(1)) {
    if (run.first.y != last->first.y || run.first.x > last->first.x + last->length) *++last = run;
    last->length = std::max(last->length, run.first.x + run.length - last->first.x);
  }
  runs.erase(last + 1, runs.end());
  return runs;
}

// Where each run begins, and the cell after its end, in reading order.
std::vector<Cell> edges_of(std::span<const Run> runs) {
  std::vector<Cell> edges;
  edges.reserve(2 * runs.size());
  for (const auto [first, length] : runs) {
    edges.push_back(first);
    edges.push_back(first + Cell{length, 0});
  }
  return edges;
}

// The cells that are in one of the two, and not in both.
std::vector<Run> difference_of(std::span<const Run> some, std::span<const Run> others) {
  std::vector<Cell> edges(2 * (some.size() + others.size()));
  std::ranges::merge(edges_of(some), edges_of(others), edges.begin(), {}, in_reading_order, in_reading_order);
  std::vector<Run> runs;
  runs.reserve(edges.size() / 2);
  for (std::size_t edge = 0; edge < edges.size(); edge += 2) {
    if (const int length = edges[edge + 1].x - edges[edge].x; length > 0) runs.push_back({edges[edge], length});
  }
  return runs;
}

// For cells that a team has gained or lost sight of. An entity comes into view in the order of where it stands, since
// its true id would tell how many others there are.
void update_watchers_on(World& world, std::span<const Run> cells) {
  std::vector<EntityId> ids;
  for (const auto [first, length] : cells) world.indexes.by_cell.find_near({first, {length, 1}}, ids);
  if (world.step.in_flight != EntityId::none) ids.push_back(world.step.in_flight);
  std::ranges::sort(ids);
  ids.erase(std::ranges::unique(ids).begin(), ids.end());
  std::vector<Sighting> changed;
  for (const EntityId id : ids) {
    const Entity& entity = std::as_const(world).get(id);
    const Teams now = watchers_of(world, entity);
    if (now != entity.seen_by) changed.push_back({&entity, now & ~entity.seen_by});
  }
  std::ranges::sort(changed, {},
                    [](Sighting one) { return std::pair(in_reading_order(one.entity->at), one.entity->id); });
  give_aliases(world, changed);
  for (const Sighting one : changed) tell_watchers(world, world.get(one.entity->id), watchers_of(world, *one.entity));
}

}  // namespace

Teams watchers_of(const World& world, Cell cell) {
  if (!world.has_fog()) return everyone;
  Teams teams = 0;
  for (const Knowledge& knowledge : world.knowledge) teams |= knowledge.sees(cell) ? only(knowledge.team) : 0;
  return teams;
}

Teams watchers_of(const World& world, const Entity& entity) {
  if (entity.in_reserve())
    return !world.has_fog() || world.knowledge_of(entity.team) != nullptr ? only(entity.team) : 0;
  if (!world.has_fog()) return everyone;
  Teams teams = entity.is_actor() && world.knowledge_of(entity.team) != nullptr ? only(entity.team) : 0;
  entity.box().each_cell([&](Cell cell) { teams |= watchers_of(world, cell); });
  return teams;
}

void introduce(World& world, Entity& entity) {
  entity.seen_by = entity.followed_by = watchers_of(world, entity);
  give_aliases(world, std::array{Sighting{&entity, entity.seen_by}});
}

void update_watchers(World& world, Entity& entity) {
  const Teams now = watchers_of(world, entity);
  if (const Teams gained = now & ~entity.seen_by; gained != 0)
    give_aliases(world, std::array{Sighting{&entity, gained}});
  tell_watchers(world, entity, now);
}

void look_around(World& world, Team team) {
  const auto knowledge = std::ranges::find(world.knowledge, team, &Knowledge::team);
  if (knowledge == world.knowledge.end()) return;
  event::Sighted sighted{union_of(refresh_views(world, *knowledge))};
  for (const auto [first, length] : sighted.visible) {
    if (std::ranges::equal(knowledge->memory.row(first, length), world.terrain.tiles->row(first, length))) continue;
    Box{first, {length, 1}}.each_cell([&](Cell cell) {
      const Tile tile = world.terrain[cell];
      if (std::exchange(knowledge->memory[cell], tile) != tile)
        append(sighted.terrain, cell, world.pack().tiles.glyph_of(tile));
    });
  }
  if (sighted.terrain.empty() && sighted.visible == knowledge->visible) return;
  const std::vector<Run> changed = difference_of(knowledge->visible, sighted.visible);
  knowledge->visible = sighted.visible;
  world.emit(std::move(sighted), only(team));
  update_watchers_on(world, changed);
}

void forget_the_removed(World& world) {
  for (Knowledge& knowledge : world.knowledge) {
    std::erase_if(knowledge.aliases, [&](const Alias& alias) { return world.find(alias.id) == nullptr; });
  }
}

bool is_seen_by(const World& world, Team team, const Entity& entity) {
  return (entity.seen_by & only(team)) != 0 ||
         (world.knowledge_of(team) == nullptr && (entity.team == team || !entity.in_reserve()));
}

const Grid<Tile>& known_tiles(const World& world, Team team) {
  const Knowledge* knowledge = world.knowledge_of(team);
  return knowledge != nullptr ? knowledge->memory : *world.terrain.tiles;
}

bool is_known_to_be_solid(const World& world, Team team, Cell cell) {
  const Knowledge* knowledge = world.knowledge_of(team);
  return is_solid(knowledge != nullptr ? most_open_tile(world, *knowledge, cell) : world.terrain[cell]);
}

bool is_known_to_be_taken(const World& world, Team team, Cell cell) {
  if (!world.indexes.occupants.contains(cell) || world.indexes.occupants[cell] == EntityId::none) return false;
  if (const Entity* actor = world.actor_at(cell)) return is_seen_by(world, team, *actor);
  const Knowledge* knowledge = world.knowledge_of(team);
  return knowledge == nullptr || knowledge->sees(cell);
}

Tile most_open_tile(const World& world, const Knowledge& knowledge, Cell cell) {
  if (!knowledge.memory.contains(cell)) return Tile::none;
  if (world.terrain.floors[world.terrain.floor_of(cell)].box.closest_to(cell) != cell) return Tile::none;
  const Tile remembered = knowledge.memory[cell];
  const bool may_change = remembered == Tile::door || world.pack().uses.changing_terrain;
  const bool may_be_otherwise = remembered == Tile::none || (may_change && !knowledge.sees(cell));
  return may_be_otherwise ? Tile::floor : remembered;
}

EntityId alias_of(const World& world, Team team, EntityId id) {
  const Knowledge* knowledge = world.knowledge_of(team);
  if (knowledge == nullptr) return id;
  const Alias* alias = find_alias(*knowledge, id);
  return alias != nullptr ? alias->known_as : EntityId::none;
}

Tick sighted_at(const World& world, Team team, EntityId id) {
  const Knowledge* knowledge = world.knowledge_of(team);
  const Alias* alias = knowledge != nullptr ? find_alias(*knowledge, id) : nullptr;
  return alias != nullptr ? alias->sighted : 0;
}

EntityId id_behind(const World& world, Team team, EntityId alias) {
  const Knowledge* knowledge = world.knowledge_of(team);
  if (knowledge == nullptr || alias == EntityId::none) return alias;
  const auto found = std::ranges::find(knowledge->aliases, alias, &Alias::known_as);
  return found != knowledge->aliases.end() ? found->id : EntityId{-1};
}

}  // namespace fray::engine
