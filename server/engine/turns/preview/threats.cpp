#include "fray/engine/turns/preview/threats.hpp"

#include <algorithm>

#include "fray/engine/rules/actions/conditions.hpp"
#include "fray/engine/rules/actions/marching.hpp"
#include "fray/engine/rules/actions/melee.hpp"
#include "fray/engine/space/field_of_view.hpp"
#include "fray/engine/space/floors.hpp"
#include "fray/engine/space/fog.hpp"
#include "fray/engine/turns/preview/known_world.hpp"

namespace fray::engine {
namespace {

// As much as one step may do.
constexpr Effort work_on_threats = Effort{limits::turns_per_step} * effort_of::actor_turn;

struct Span {
  int least = 1;
  int most = 1;
  bool needs_line = true;
  bool is_along_directions = false;

  bool takes_in(Compass compass, Cell span) const {
    if (compass.distance(span) < least) return false;
    if (is_along_directions) return steps(span) <= most && span == offset(compass.heading(span)) * steps(span);
    return compass.is_within(span, most);
  }
};

std::vector<Span> spans_of(const World& world, Effort& effort, const Entity& enemy) {
  std::vector<Span> spans;
  const Attack& attack = attack_of(enemy.actor());
  if (!check_conditions(world, effort, enemy, {.kind = ActionKind::attack}, Conditions::without_the_aim))
    spans.push_back({attack.least_range, attack.range});
  for (const Ability* skill : enemy.actor().kind->skills) {
    const bool is_aimed = skill->target != Targeting::self;
    if (skill->affects == Side::allies || (!is_aimed && !skill->area)) continue;
    const auto reaches_actors = [](const Clause& clause) { return clause.effect->reach() < Reach::place; };
    if (skill->target == Targeting::cell && std::ranges::none_of(skill->effects, reaches_actors)) continue;
    const Area area = skill->area.value_or(Area{.size = 0});
    const int most = area.shape != Shape::radius ? area.size : area.size + (is_aimed ? skill->range : 0);
    const bool is_narrow = !skill->area || area.shape == Shape::line;
    spans.push_back({1, most, skill->line_of_sight, skill->target == Targeting::direction && is_narrow});
  }
  return spans;
}

bool has_a_will(const Entity& enemy) {
  const ActorKind& kind = *enemy.actor().kind;
  return enemy.pace.speed > 0 && (enemy.seat || kind.ai_script != nullptr || kind.ai != Ai::idle);
}

std::vector<Cell> places_of(const World& world, Effort& effort, const Entity& enemy, Team viewer) {
  const ActorKind& kind = *enemy.actor().kind;
  const bool stands = !enemy.seat && kind.ai_script == nullptr && kind.ai == Ai::guard;
  std::vector<Cell> cells = MarchMap(world, effort, enemy, stands ? 0 : movement_of(world, enemy), viewer).ends();
  cells.insert(std::ranges::upper_bound(cells, in_reading_order(enemy.at), {}, in_reading_order), enemy.at);
  return cells;
}

// Empty once the work is used up.
std::optional<std::vector<Run>> cells_struck(const World& world, Effort& effort, const Entity& enemy,
                                             std::span<const Cell> places) {
  const std::vector<Span> spans = spans_of(world, effort, enemy);
  int range = 0;
  for (const Span& span : spans) range = std::max(range, span.most);
  const Box bounds = square_around(enemy.at, movement_of(world, enemy) + range + limits::entity_side);
  Grid<std::uint8_t> struck(bounds.size, 0);
  effort += effort_of::cell * bounds.size.width * bounds.size.height / 8;

  for (const Cell place : places) {
    const Box box{place, enemy.size};
    const Box around{place - Cell{range, range}, {box.size.width + (2 * range), box.size.height + (2 * range)}};
    around.each_cell([&](Cell cell) {
      effort += effort_of::cell;
      if (effort > work_on_threats) return;
      if (struck[cell - bounds.at] != 0 || !is_walkable(world.terrain[cell]) || !on_same_floor(world, place, cell))
        return;
      const Cell from = box.closest_to(cell);
      struck[cell - bounds.at] = static_cast<std::uint8_t>(std::ranges::any_of(spans, [&](const Span& span) {
        if (!span.takes_in(world.compass(), cell - from)) return false;
        effort += effort_of::cell * steps(cell - from) / 4;
        return !span.needs_line || is_clear_line(*world.terrain.tiles, from, cell, blocks::shots);
      }));
    });
    if (effort > work_on_threats) return {};
  }
  std::vector<Run> runs;
  bounds.each_cell([&](Cell cell) {
    if (struck[cell - bounds.at] != 0) extend(runs, cell);
  });
  return runs;
}

std::vector<const Entity*> enemies_of(const World& world, Seat seat) {
  const Team team = world.team_of(seat);
  std::vector<const Entity*> enemies;
  world.each_actor(teams_on(Side::enemies, team), [&](const Entity& other) {
    if (other.alive() && has_a_will(other)) enemies.push_back(&other);
  });
  const std::vector<EntityId>& own = world[seat].actors;
  const auto leader = std::ranges::find_if(own, [&](EntityId id) { return world.get(id).alive(); });
  const Cell centre = leader != own.end() ? world.get(*leader).at : Cell{};
  std::ranges::sort(enemies, {}, [&](const Entity* enemy) {
    return std::pair(squared(enemy->at - centre), alias_of(world, team, enemy->id));
  });
  return enemies;
}

}  // namespace

Threats threats_to(const World& world, Seat seat) {
  Threats threats;
  if (!world.has_map()) return threats;
  const World known = world_known_to(world, world.team_of(seat));
  Effort effort = 0;
  for (const Entity* enemy : enemies_of(known, seat)) {
    const std::vector<Cell> places = places_of(known, effort, *enemy, world.team_of(seat));
    // In a simultaneous round it marches or strikes, and not both.
    auto cells = cells_struck(known, effort, *enemy, world.seals_choices() ? std::span(&enemy->at, 1) : places);
    threats.is_partial = !cells;
    if (!cells) break;
    Threat& threat = threats.list.emplace_back(Threat{.id = enemy->id, .cells = std::move(*cells)});
    for (const Cell place : places) extend(threat.moves, place);
  }
  return threats;
}

}  // namespace fray::engine
