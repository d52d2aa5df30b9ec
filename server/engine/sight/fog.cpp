#include "fray/engine/sight/fog.hpp"

#include "fray/engine/sight/field_of_view.hpp"

namespace fray::engine {
namespace {

std::pair<int, int> in_reading_order(Cell cell) { return {cell.y, cell.x}; }

const Alias* find_alias(const Knowledge& knowledge, EntityId id) {
  const auto found = std::ranges::lower_bound(knowledge.aliases, id, {}, &Alias::id);
  return found != knowledge.aliases.end() && found->id == id ? &*found : nullptr;
}

void give_aliases(World& world, const Entity& entity, Teams teams) {
  const EntityId id = entity.id;
  for (Knowledge& knowledge : world.knowledge) {
    if ((teams & only(knowledge.team)) == 0) continue;
    auto place = std::ranges::lower_bound(knowledge.aliases, id, {}, &Alias::id);
    if (place == knowledge.aliases.end() || place->id != id) {
      knowledge.last_alias = next_id(knowledge.last_alias);
      place = knowledge.aliases.insert(place, {id, knowledge.last_alias});
    }
    if (const Object* object = std::get_if<Object>(&entity.body)) place->sighted = object->since;
  }
}

void refresh_views(const World& world, Knowledge& knowledge) {
  std::vector<FieldOfView>& views = knowledge.views;
  if (std::exchange(knowledge.doors_in_views, world.opened_doors.size()) != world.opened_doors.size()) views.clear();
  std::size_t eyes = 0;
  for (const Entity& entity : world.entities) {
    if (entity.team != knowledge.team || !entity.alive()) continue;
    entity.box().each_cell([&](Cell eye) {
      FieldOfView& view = eyes < views.size() ? views[eyes] : views.emplace_back();
      if (view.runs.empty() || view.eye != eye) view = field_of_view(*world.terrain.tiles, eye, world.scenario().sight);
      world.effort += std::int64_t{effort::cell} * view.finds;
      ++eyes;
    });
  }
  views.resize(eyes);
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

void append(std::vector<Strip>& strips, Cell cell, Tile tile) {
  if (strips.empty() || strips.back().first + Cell{static_cast<int>(strips.back().tiles.size()), 0} != cell) {
    strips.push_back({cell});
  }
  strips.back().tiles += name_of(tile);
}

// An entity comes into view in the order of where it stands. Its true id would tell how many others there are.
void update_all_watchers(World& world) {
  std::vector<Entity*> changed;
  for (Entity& entity : world.entities) {
    if (watchers_of(world, entity) != entity.seen_by) changed.push_back(&entity);
  }
  std::ranges::sort(changed, {},
                    [](const Entity* entity) { return std::pair(in_reading_order(entity->at), entity->id); });
  for (Entity* entity : changed) update_watchers(world, *entity);
}

}  // namespace

bool Knowledge::sees(Cell cell) const {
  const auto after = std::ranges::upper_bound(visible, in_reading_order(cell), {},
                                              [](const Run& run) { return in_reading_order(run.first); });
  if (after == visible.begin()) return false;
  const Run& run = *std::prev(after);
  return run.first.y == cell.y && cell.x < run.first.x + run.length;
}

Teams watchers_of(const World& world, Cell cell) {
  if (!world.has_fog()) return everyone;
  Teams teams = 0;
  for (const Knowledge& knowledge : world.knowledge) teams |= knowledge.sees(cell) ? only(knowledge.team) : 0;
  return teams;
}

Teams watchers_of(const World& world, const Entity& entity) {
  if (!world.has_fog()) return everyone;
  Teams teams = entity.is_actor() && world.knowledge_of(entity.team) != nullptr ? only(entity.team) : 0;
  entity.box().each_cell([&](Cell cell) { teams |= watchers_of(world, cell); });
  return teams;
}

void introduce(World& world, Entity& entity) {
  entity.seen_by = entity.followed_by = watchers_of(world, entity);
  give_aliases(world, entity, entity.seen_by);
}

void update_watchers(World& world, Entity& entity) {
  const Teams now = watchers_of(world, entity);
  const Teams before = std::exchange(entity.seen_by, now);
  entity.followed_by &= now;
  if (const Teams lost = before & ~now; lost != 0) world.emit(event::Vanished{{entity.id}}, lost);
  if (const Teams gained = now & ~before; gained != 0) {
    give_aliases(world, entity, gained);
    world.emit(event::Appeared{{std::make_shared<Entity>(entity)}}, gained);
  }
}

void look_around(World& world, Team team) {
  const auto knowledge = std::ranges::find(world.knowledge, team, &Knowledge::team);
  if (knowledge == world.knowledge.end()) return;
  refresh_views(world, *knowledge);
  event::Sighted sighted{union_of(knowledge->views)};
  for (const auto [first, length] : sighted.visible) {
    if (std::ranges::equal(knowledge->memory.row(first, length), world.terrain.tiles->row(first, length))) continue;
    Box{first, {length, 1}}.each_cell([&](Cell cell) {
      const Tile tile = world.terrain[cell];
      if (std::exchange(knowledge->memory[cell], tile) != tile) append(sighted.terrain, cell, tile);
    });
  }
  if (sighted.terrain.empty() && sighted.visible == knowledge->visible) return;
  knowledge->visible = sighted.visible;
  world.emit(std::move(sighted), only(team));
  update_all_watchers(world);
}

void forget_the_removed(World& world) {
  for (Knowledge& knowledge : world.knowledge) {
    std::erase_if(knowledge.aliases, [&](const Alias& alias) { return world.find(alias.id) == nullptr; });
  }
}

bool is_seen_by(const World& world, Team team, const Entity& entity) {
  return (entity.seen_by & only(team)) != 0 || world.knowledge_of(team) == nullptr;
}

const Grid<Tile>& known_tiles(const World& world, Team team) {
  const Knowledge* knowledge = world.knowledge_of(team);
  return knowledge != nullptr ? knowledge->memory : *world.terrain.tiles;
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
