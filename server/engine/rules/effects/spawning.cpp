#include "fray/engine/rules/effects/spawning.hpp"

#include "fray/engine/rules/actors/body.hpp"
#include "fray/engine/rules/actors/companions.hpp"
#include "fray/engine/rules/effects/applying.hpp"
#include "fray/engine/rules/effects/known_effects.hpp"
#include "fray/engine/rules/effects/unseen.hpp"
#include "fray/engine/rules/life_cycle.hpp"
#include "fray/engine/rules/objects/flight.hpp"
#include "fray/engine/rules/objects/objects.hpp"
#include "fray/engine/space/fog.hpp"
#include "fray/engine/space/room.hpp"

namespace fray::engine::effects {
namespace {

void release(const Impact& impact, const ObjectKind& kind, Cell at, Point velocity) {
  if (!impact.world.has_map()) return;
  Entity object = make_object(kind, impact.user.team, at, velocity);
  if (impact.user.is_actor()) std::get<Object>(object.body).owner = impact.user.id;
  spawn(impact.world, std::move(object));
}

std::int64_t worth_at(const PlannedImpact& plan, const ObjectKind& kind, Cell cell) {
  const Entity* victim = plan.world.actor_at(cell);
  if (victim == nullptr || !on_side(kind.hits, plan.user, *victim)) return 0;
  // Objects may release objects without end. Those count only in combat, so weighing them outside it ends there.
  const Use use{{Cause::object, plan.user.id}, cell, cell, {{victim->id}}};
  return worth_of(plan.world, plan.effort, kind.on_hit, use, false) +
         worth_of(plan.world, plan.effort, kind.on_expire, use, false) + (hostile(plan.user, *victim) ? 1 : 0);
}

class Summon final : public Effect {
 public:
  explicit Summon(EffectFields& fields)
      : table_(fields.table_of_actors("summon")),
        kind_(table_ == nullptr ? fields.actor("summon") : nullptr),
        count_(fields.formula_or("count", 1, limits::spawned_at_once, 1)) {
    count_.least = 0;
  }

  void apply(const Impact& impact) const override {
    if (impact.user.team == no_team) return;
    World& world = impact.world;
    RoomFinder room;
    for (int left = rolling(world).bounded(count_, scope_of(impact)); left > 0; --left) {
      const ActorKind* kind = table_ != nullptr ? draw_actor(world, *table_, impact.user) : kind_;
      if (kind == nullptr) return;
      const Box wanted{is_solid(world.terrain[impact.aim]) ? impact.use.origin : impact.aim, kind->size};
      note_search_for_room(world, wanted);
      const std::optional<Cell> at = room.near(world, world.effort(), wanted);
      if (!at) return tell_of_no_room(world, impact.user);
      Entity summoned = make_actor(world, *kind, {.team = impact.user.team});
      summoned.at = *at;
      if (spawn(world, std::move(summoned)) == EntityId::none) tell_of_no_room(world, impact.user);
    }
  }

  std::string_view obstacle(const PlannedImpact& plan) const override {
    const bool is_blocked = is_known_to_be_solid(plan.world, plan.user.team, plan.aim);
    const Box wanted{is_blocked ? plan.user.box().closest_to(plan.aim) : plan.aim,
                     kind_ != nullptr ? kind_->size : Size{}};
    return seeming_room_near(plan.world, plan.effort, plan.user.team, wanted) ? "" : "there is no room to summon there";
  }

  std::int64_t worth(const PlannedImpact& plan) const override {
    const std::int64_t each = kind_ != nullptr ? kind_->max_hp : 1;
    return plan.in_combat ? each * estimating(plan.world).bounded(count_, scope_of(plan)) : 0;
  }

  bool rolls_dice() const override { return table_ != nullptr || count_.formula.rolls_dice(); }

  Reach reach() const override { return Reach::place; }
  bool needs_room() const override { return true; }

 private:
  const Table* table_;
  const ActorKind* kind_;
  Bounded count_;
};

class Recruit final : public Effect {
 public:
  void apply(const Impact& impact) const override { engine::recruit(impact.world, impact.target, impact.user.team); }

  // One side loses it, and the other gains it.
  std::int64_t worth(const PlannedImpact& plan) const override {
    return can_be_recruited(plan.target, plan.user.team) ? std::int64_t{3} * plan.target.actor().ledger.hp() : 0;
  }
};

// Several shots fan out, `spread` degrees apart.
class Fire final : public Effect {
 public:
  explicit Fire(EffectFields& fields)
      : kind_(fields.object("fire")),
        count_(fields.number_or("count", 1, limits::spawned_at_once, 1)),
        spread_(fields.number_or("spread", 0, 360, 360 / count_)) {
    if (fields.has("direction")) direction_ = fields.choice<Direction>("direction");
  }

  void apply(const Impact& impact) const override {
    const Point ahead = velocity_along(line_of_fire(impact.use.origin, impact.aim), kind_->speed);
    // A full ring has one shot straight ahead, and a fan is even about that line.
    const int first = count_ * spread_ >= 360 ? 0 : -(count_ - 1) * spread_ / 2;
    for (int shot = 0; shot < count_; ++shot)
      release(impact, *kind_, impact.use.origin, turned(ahead, first + (shot * spread_)));
  }

  std::int64_t worth(const PlannedImpact& plan) const override {
    if (!plan.in_combat || !plan.world.has_map()) return 0;
    const Cell origin = plan.user.box().closest_to(plan.aim);
    const Cell line = line_of_fire(origin, plan.aim);
    const std::int64_t flight =
        std::int64_t{kind_->lifetime_ticks.value_or(limits::duration)} * kind_->speed / cell_units;
    for (int step = 1; step <= std::min<std::int64_t>(flight, limits::range); ++step) {
      const Cell cell = origin + along(line, step);
      if (blocks_shots(plan.world.terrain[cell])) break;
      if (const std::int64_t worth = worth_at(plan, *kind_, cell); worth != 0) return worth;
    }
    // A volley, or a gun that cannot be aimed, is fired on the chance.
    return count_ > 1 || direction_ ? 1 : 0;
  }

  Reach reach() const override { return Reach::place; }
  std::optional<Direction> fixed_direction() const override { return direction_; }

 private:
  Cell line_of_fire(Cell origin, Cell aim) const {
    if (direction_) return offset(*direction_);
    // A reaction or a script can aim across floors, further than a velocity can say exactly.
    const Cell span = aim - origin;
    return span == Cell{} || steps(span) > 2 * limits::range ? offset(heading(span)) : span;
  }

  const ObjectKind* kind_;
  int count_;
  int spread_;
  std::optional<Direction> direction_;
};

class Place final : public Effect {
 public:
  explicit Place(EffectFields& fields) : kind_(fields.object("place")) {}

  void apply(const Impact& impact) const override {
    release(impact, *kind_, impact.aim - Cell{(kind_->size.width - 1) / 2, (kind_->size.height - 1) / 2}, {});
  }

  std::int64_t worth(const PlannedImpact& plan) const override {
    return plan.in_combat ? worth_at(plan, *kind_, plan.aim) : 0;
  }

  Reach reach() const override { return Reach::place; }

 private:
  const ObjectKind* kind_;
};

}  // namespace

bool is_a_shot(const Effect& effect) { return dynamic_cast<const Fire*>(&effect) != nullptr; }

std::unique_ptr<Effect> summon(EffectFields& fields) { return std::make_unique<Summon>(fields); }

std::unique_ptr<Effect> recruit(EffectFields& fields) {
  fields.require_true("recruit");
  return std::make_unique<Recruit>();
}

std::unique_ptr<Effect> fire(EffectFields& fields) { return std::make_unique<Fire>(fields); }
std::unique_ptr<Effect> place(EffectFields& fields) { return std::make_unique<Place>(fields); }

}  // namespace fray::engine::effects
