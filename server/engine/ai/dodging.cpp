#include "fray/engine/ai/dodging.hpp"

#include "fray/engine/rules/actions/aiming.hpp"
#include "fray/engine/rules/effects/applying.hpp"
#include "fray/engine/space/areas.hpp"
#include "fray/engine/space/fog.hpp"
#include "fray/engine/space/perception.hpp"

namespace fray::engine::ai {
namespace {

constexpr int turns_ahead = 3;
constexpr int forecast_side = (2 * turns_ahead) + 1;
// A shot's path is looked at in this many places a turn at most.
constexpr int most_samples = 2 * limits::range;

std::int64_t harm_of(const World& world, Effort& effort, const Effects& effects, const Entity& user,
                     const Entity& self) {
  const PlannedImpact plan{world, effort, user, self, self.at, true};
  std::int64_t harm = 0;
  for (const Clause& clause : effects) {
    if (clause.to != Recipient::target || clause.effect->reach() == Reach::place) continue;
    harm -= plan.for_user(worth_of(clause, plan));
  }
  return std::max<std::int64_t>(harm, 0);
}

bool is_seen_to_hit(const World& world, const Entity& entity, const Object& object, const Entity& self) {
  return (entity.team == no_team || on_side(object.kind->hits, entity, self)) && is_seen_by(world, self.team, entity);
}

std::int64_t harm_of_object(const World& world, Effort& effort, const Entity& entity, const Object& object,
                            const Entity& self) {
  if (!is_seen_to_hit(world, entity, object, self)) return 0;
  const Entity* owner = world.find(object.owner);
  return harm_of(world, effort, object.kind->on_hit, owner != nullptr ? *owner : entity, self);
}

bool lies_for_good(const Object& object) { return object.velocity == Point{} && !object.kind->lifetime_ticks; }

// Where an object counts as being once it has flown this far. One that bounces is in the nearest cell, but a shot is in
// the last one whose middle it has passed.
Cell cell_reached(const Object& object, std::int64_t dx, std::int64_t dy) {
  const auto nearest = [](std::int64_t position) {
    return static_cast<int>(floor_div(position + (cell_units / 2), cell_units));
  };
  const Point from = object.position;
  const Point velocity = object.velocity;
  if (object.kind->bounce > 0 || velocity == Point{}) return {nearest(from.x + dx), nearest(from.y + dy)};
  const bool is_steep = std::abs(velocity.y) > std::abs(velocity.x);
  const std::int64_t start = is_steep ? from.y : from.x;
  const std::int64_t speed = is_steep ? velocity.y : velocity.x;
  const std::int64_t sign = speed < 0 ? -1 : 1;
  const std::int64_t flown = (sign * floor_div(sign * (start + (is_steep ? dy : dx)), cell_units) * cell_units) - start;
  return {nearest(from.x + (velocity.x * flown / speed)), nearest(from.y + (velocity.y * flown / speed))};
}

// What each cell in reach would cost the actor between one of its next turns and the one after.
class Forecast {
 public:
  Forecast(const World& world, Effort& effort, const Entity& self)
      : world_(world),
        effort_(effort),
        self_(self),
        corner_(self.at - Cell{turns_ahead, turns_ahead}),
        period_(std::max(self.actor().kind->move_cost / std::max(self.pace.speed, 1), 1)) {
    for (const Entity& other : world.entities) {
      if (!world.share_their_time(self, other)) continue;
      if (const auto* object = std::get_if<Object>(&other.body)) {
        add_object(other, *object);
      } else if (other.alive() && !other.actor().windups.empty() && perceives(world, self, other)) {
        for (const Windup& windup : other.actor().windups) add_windup(other, windup);
      }
    }
  }

  bool is_calm() const { return is_calm_; }

  // The least harm after each first step, if the later ones are the best.
  std::int64_t least_harm(Step first) {
    if (!is_planned_) work_back();
    const Cell to = first ? self_.at + offset(*first) : self_.at;
    // A step at a door or an enemy leaves the actor where it is.
    return at(0, world_.has_room({to, self_.size}, self_.id) ? to : self_.at);
  }

 private:
  std::int64_t& at(int turn, Cell cell) {
    return harm_[turn][((cell.y - corner_.y) * forecast_side) + cell.x - corner_.x];
  }
  Tick start_of(int turn) const { return self_.pace.due + (Tick{turn} * period_); }

  void add(int turn, std::int64_t harm, auto&& is_hit) {
    square_around(self_.at, turn + 1).each_cell([&](Cell cell) {
      if (!is_hit(Box{cell, self_.size})) return;
      at(turn, cell) += harm;
      is_calm_ = false;
    });
  }

  void add_windup(const Entity& caster, const Windup& windup) {
    const Ability& skill = *caster.actor().slots[windup.slot].skill;
    const Tick turn = floor_div(windup.fires - self_.pace.due - 1, period_);
    if (!skill.area || turn < 0 || turn >= turns_ahead || !on_side(skill.affects, caster, self_)) return;
    const Use use = use_of(world_, effort_, caster, skill, windup.aim);
    add(static_cast<int>(turn), harm_of(world_, effort_, skill.effects, caster, self_), [&](const Box& box) {
      return box.any_cell([&](Cell cell) { return covers(world_.terrain, {*skill.area, use.origin, use.aim}, cell); });
    });
  }

  void add_object(const Entity& entity, const Object& object) {
    if (object.kind->on_hit.empty()) return;
    const Tick speed = steps({object.velocity.x, object.velocity.y});
    const Tick reach = turns_ahead + 1 + (speed * (start_of(turns_ahead) - object.since) / cell_units);
    const int distance = steps(gap(self_.box(), entity.box()));
    // Traps are for its route to avoid, or it would never pass one in a corridor.
    if (distance > reach || (lies_for_good(object) && (distance > 0 || !object.kind->repeat_ticks))) return;
    const std::int64_t harm = harm_of_object(world_, effort_, entity, object, self_);
    const Tick ends = object.kind->lifetime_ticks ? object.born + *object.kind->lifetime_ticks : never;
    for (int turn = 0; turn < turns_ahead && harm > 0 && start_of(turn) < ends; ++turn) {
      const std::vector<Box> path = path_of(entity, object, start_of(turn), std::min(start_of(turn + 1), ends));
      add(turn, harm, [&](const Box& box) {
        return std::ranges::any_of(path, [&](const Box& part) { return gap(box, part) == Cell{}; });
      });
    }
  }

  // In a straight line, as it cannot know of the rebounds to come.
  static std::vector<Box> path_of(const Entity& entity, const Object& object, Tick from, Tick to) {
    const Tick length = steps({object.velocity.x, object.velocity.y}) * (to - from);
    const Tick samples = std::clamp<Tick>((2 * length / cell_units) + 1, 1, most_samples);
    std::vector<Box> path;
    for (Tick sample = 0; sample <= samples; ++sample) {
      const Tick elapsed = ((from - object.since) * samples) + ((to - from) * sample);
      const Cell cell =
          cell_reached(object, object.velocity.x * elapsed / samples, object.velocity.y * elapsed / samples);
      if (path.empty() || path.back().at != cell) path.push_back({cell, entity.size});
    }
    return path;
  }

  // From the last turn back, each cell takes on the least harm that can follow it.
  void work_back() {
    is_planned_ = true;
    for (int turn = turns_ahead - 2; turn >= 0; --turn) {
      square_around(self_.at, turn + 1).each_cell([&](Cell cell) {
        std::int64_t least = at(turn + 1, cell);
        for (const Direction direction : world_.compass().directions()) {
          const Cell next = cell + offset(direction);
          if (at(turn + 1, next) < least && world_.has_room({next, self_.size}, self_.id)) least = at(turn + 1, next);
        }
        at(turn, cell) += least;
      });
    }
  }

  const World& world_;
  Effort& effort_;
  const Entity& self_;
  Cell corner_;
  int period_;
  std::array<std::array<std::int64_t, std::size_t{forecast_side} * forecast_side>, turns_ahead> harm_{};
  bool is_calm_ = true;
  bool is_planned_ = false;
};

}  // namespace

Step safest_step(const World& world, Effort& effort, const Entity& self, Step wanted, std::int64_t stake) {
  if (!world.has_map() || self.pace.due == never) return wanted;
  Forecast forecast(world, effort, self);
  if (forecast.is_calm()) return wanted;
  const Cell way = wanted ? offset(*wanted) : Cell{};
  const auto rank = [&](Step step) {
    return std::pair(forecast.least_harm(step), squared((step ? offset(*step) : Cell{}) - way));
  };
  Step best;
  for (const Direction direction : world.compass().directions()) {
    if (world.has_room({self.at + offset(direction), self.size}, self.id) && rank(direction) < rank(best))
      best = direction;
  }
  return forecast.least_harm(wanted) - forecast.least_harm(best) > stake ? best : wanted;
}

std::set<Cell> traps_for(const World& world, Effort& effort, const Entity& self) {
  std::set<Cell> traps;
  for (const Entity& other : world.entities) {
    const auto* object = std::get_if<Object>(&other.body);
    if (object != nullptr && lies_for_good(*object) && harm_of_object(world, effort, other, *object, self) > 0)
      other.box().each_cell([&](Cell cell) { traps.insert(cell); });
  }
  return traps;
}

std::set<Cell> hazards_for(const World& world, Effort& effort, const Entity& self, std::optional<Cell> goal) {
  std::set<Cell> hazards;
  effort += effort_of::cell * std::ssize(world.entities) / 8;
  for (const Entity& other : world.entities) {
    const auto* object = std::get_if<Object>(&other.body);
    if (object == nullptr || object->velocity != Point{} || !is_seen_to_hit(world, other, *object, self)) continue;
    const ObjectKind& kind = *object->kind;
    const bool is_scripted =
        std::ranges::any_of(kind.on_hit, [](const Clause& it) { return it.effect->is_scripted(); });
    // A mine is used up by the one who steps on it.
    const bool goes_off = !kind.on_hit.empty() && kind.pierce == object->pierced;
    if ((is_scripted && (!goal || other.box().closest_to(*goal) != *goal)) ||
        harm_of_object(world, effort, other, *object, self) > 0 ||
        (goes_off && harm_of(world, effort, kind.on_expire, other, self) > 0))
      other.box().each_cell([&](Cell cell) { hazards.insert(cell); });
  }
  return hazards;
}

}  // namespace fray::engine::ai
