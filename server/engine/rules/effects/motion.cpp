#include "fray/engine/rules/actions/casting.hpp"
#include "fray/engine/rules/actors/body.hpp"
#include "fray/engine/rules/actors/reserve.hpp"
#include "fray/engine/rules/effects/known_effects.hpp"
#include "fray/engine/rules/effects/unseen.hpp"
#include "fray/engine/space/fog.hpp"
#include "fray/engine/space/perception.hpp"
#include "fray/engine/space/room.hpp"

namespace fray::engine::effects {
namespace {

// Away from where the effect comes from, until something is in the way. A negative distance pulls.
class Push final : public Effect {
 public:
  explicit Push(EffectFields& fields) : cells_(fields.number("push", -limits::range, limits::range)) {}

  void apply(const Impact& impact) const override {
    Entity& target = impact.target;
    Cell away = target.box().closest_to(impact.use.origin) - impact.use.origin;
    // One who pushes itself recoils from its aim.
    if (away == Cell{}) away = impact.use.origin - impact.aim;
    if (!target.alive() || away == Cell{}) return;
    const Cell step = offset(impact.world.compass().heading(away)) * (cells_ < 0 ? -1 : 1);
    Cell to = target.at;
    for (int left = std::abs(cells_); left > 0; --left) {
      note_move(impact.world, {to + step, target.size});
      if (!impact.world.has_room({to + step, target.size}, target.id)) break;
      to = to + step;
    }
    if (to == target.at) return;
    move_to(impact.world, target, to);
    engine::interrupt(impact.world, target);
  }

  std::int64_t worth(const PlannedImpact& plan) const override { return hostile(plan.user, plan.target) ? 1 : 0; }

 private:
  int cells_;
};

// The user goes to the aim, or as near as there is room.
class Teleport final : public Effect {
 public:
  void apply(const Impact& impact) const override {
    Entity& user = impact.user;
    World& world = impact.world;
    if (!user.alive() || !world.has_map()) return;
    const Box wanted{impact.aim, user.size};
    note_search_for_room(world, wanted, user.id);
    const std::optional<Cell> to =
        is_solid(world.terrain[impact.aim]) ? std::nullopt : room_near(world, world.effort(), wanted, user.id);
    if (to && *to != user.at) return move_to(world, user, *to);
    // One who charges at a neighbour is as near as can be.
    if (!to || world.compass().distance(gap(user.box(), {impact.aim, {}})) > 1) tell_of_no_room(world, user);
  }

  std::string_view obstacle(const PlannedImpact& plan) const override {
    const Entity& user = plan.user;
    if (!plan.world.has_map() || plan.aim == user.at) return {};
    const bool is_open = !is_known_to_be_solid(plan.world, user.team, plan.aim);
    const auto to = seeming_room_near(plan.world, plan.effort, user.team, {plan.aim, user.size}, user.id);
    return is_open && to && *to != user.at ? "" : "there is no room there";
  }

  // A leap at an enemy for one who fights up close, and an escape for one who keeps its range.
  std::int64_t worth(const PlannedImpact& plan) const override {
    const Entity& user = plan.user;
    if (!user.is_actor() || steps(plan.aim - user.at) <= 2) return 0;
    if (user.actor().kind->keep_range == 0) return 1;
    const auto foes = perceived(plan.world, plan.effort, user, Side::enemies);
    const auto has_foe_within = [&](int distance, const Box& box) {
      return std::ranges::any_of(foes, [&](const Entity* foe) { return steps(gap(box, foe->box())) <= distance; });
    };
    return has_foe_within(1, user.box()) && !has_foe_within(2, {plan.aim, user.size}) ? user.actor().ledger.max_hp() / 4
                                                                                      : 0;
  }

  Reach reach() const override { return Reach::place; }
  bool needs_room() const override { return true; }
};

class Reserve final : public Effect {
 public:
  void apply(const Impact& impact) const override { send_to_reserve(impact.world, impact.target); }
};

class Deploy final : public Effect {
 public:
  void apply(const Impact& impact) const override {
    if (impact.target.in_reserve() && !impact.target.leaving &&
        !deploy_from_reserve(impact.world, impact.target, impact.use.origin))
      tell_of_no_room(impact.world, impact.target);
  }

  bool reaches_the_reserve() const override { return true; }
};

}  // namespace

std::unique_ptr<Effect> push(EffectFields& fields) { return std::make_unique<Push>(fields); }

std::unique_ptr<Effect> reserve(EffectFields& fields) {
  fields.require_true("reserve");
  return std::make_unique<Reserve>();
}

std::unique_ptr<Effect> deploy(EffectFields& fields) {
  fields.require_true("deploy");
  return std::make_unique<Deploy>();
}

std::unique_ptr<Effect> teleport(EffectFields& fields) {
  fields.require_true("teleport");
  return std::make_unique<Teleport>();
}

}  // namespace fray::engine::effects
