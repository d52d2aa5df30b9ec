#include "fray/engine/ai/tactics.hpp"

#include "fray/engine/model/items.hpp"
#include "fray/engine/rules/actions/actions.hpp"
#include "fray/engine/rules/actions/aiming.hpp"
#include "fray/engine/rules/actions/casting.hpp"
#include "fray/engine/rules/actions/melee.hpp"
#include "fray/engine/rules/effects/spawning.hpp"
#include "fray/engine/rules/hits.hpp"
#include "fray/engine/rules/triggers.hpp"
#include "fray/engine/space/perception.hpp"

namespace fray::engine::ai {
namespace {

std::vector<const Entity*> fallen_allies(const World& world, const Entity& self) {
  std::vector<const Entity*> fallen;
  world.each_actor(only(self.team), [&](const Entity& other) {
    if (!other.alive()) fallen.push_back(&other);
  });
  return fallen;
}

// Whom an actor could aim at. Each side is looked for once, though it counts as effort each time that it is asked for.
class Targets {
 public:
  Targets(const World& world, Effort& effort, const Entity& self) : world_(world), effort_(effort), self_(self) {}

  Foes meant_for(const Ability& ability) {
    const Targeting targeting = targeting_of(world_, ability);
    if (targeting == Targeting::corpse || targeting == Targeting::reserve)
      return fallen_ = fallen_allies(world_, self_);
    const bool helps =
        targeting == Targeting::ally || (targeting == Targeting::cell && ability.affects == Side::allies);
    std::optional<Found>& found = helps ? allies_ : enemies_;
    if (found) {
      effort_ += found->effort;
    } else {
      const Effort before = effort_;
      std::vector<const Entity*> actors = perceived(world_, effort_, self_, helps ? Side::allies : Side::enemies);
      found = {std::move(actors), effort_ - before};
    }
    return found->actors;
  }

 private:
  struct Found {
    std::vector<const Entity*> actors;
    Effort effort;
  };

  const World& world_;
  Effort& effort_;
  const Entity& self_;
  std::optional<Found> allies_;
  std::optional<Found> enemies_;
  std::vector<const Entity*> fallen_;
};

// Aims the action in each of its ways in turn, and visits it.
void each_way(const World& world, const Entity& self, const Ability& ability, Targets& targets, Action action,
              auto&& visit) {
  const Targeting targeting = targeting_of(world, ability);
  if (targeting == Targeting::self) return visit(action);
  if (targeting == Targeting::direction) {
    for (const Direction direction : world.compass().directions()) {
      action.direction = direction;
      visit(action);
    }
    return;
  }
  const Foes others = targets.meant_for(ability);
  for (const Entity* other : others.first(std::min(others.size(), most_aims))) {
    if (targeting == Targeting::cell) {
      action.at = other->box().closest_to(self.at);
    } else {
      action.target = other->id;
    }
    visit(action);
  }
}

// Empty if it can do nothing at all. One that may do something by luck or through a reaction is a last resort.
std::optional<std::int64_t> worth_of_blow(const World& world, const Entity& self, const Entity& foe) {
  const Hit blow = blow_of(world, self);
  const auto [victim, damage] = expect(world, blow, self, foe);
  if (!hostile(self, victim)) return {};
  const Ledger& ledger = victim.actor().ledger;
  // One that marches can choose its victim, and so goes for the one whose fall would decide the battle.
  const int weight = victim.actor().vital && world.is_a_marcher(self) ? 3 : 1;
  const std::int64_t of_kill = std::max(ledger.hp(), world.has_fixed_turns() ? ledger.max_hp() / 2 : 0);
  const std::int64_t worth = weight * (damage >= ledger.hp() ? ledger.hp() + of_kill : damage);
  if (!world.rules().ais_skip_useless_actions) return std::max<std::int64_t>(worth, 1);
  if (damage > 0) return ledger.invincible() ? 0 : worth;
  const bool may_do_something =
      blow.amount->rolls_dice() || self.actor().kind->odds.critical || has_trigger(world, self, When::hit);
  return may_do_something ? std::optional<std::int64_t>(0) : std::nullopt;
}

// One who keeps its range and has lost it also tries the cells as far off as the ability reaches, in case it is a way
// out.
void each_retreat(const World& world, const Entity& self, const Ability& ability, Action action, auto&& visit) {
  if (self.actor().kind->keep_range == 0 || ability.target != Targeting::cell) return;
  for (const Direction direction : world.compass().directions()) {
    int length = ability.range;
    while (!within(offset(direction) * length, ability.range)) --length;
    action.at = self.at + (offset(direction) * length);
    visit(action);
  }
}

// With nobody in sight, trying each of its directions would find nothing and count no effort.
bool is_idle_gun(const World& world, const Ability& ability) {
  return targeting_of(world, ability) == Targeting::direction && !ability.area && !world.pack().uses.conditions &&
         std::ranges::all_of(ability.effects, [](const Clause& clause) { return effects::is_a_shot(*clause.effect); });
}

// All that is worth doing from where an actor stands.
class Options {
 public:
  Options(const World& world, Effort& effort, const Entity& self, Foes foes, Stance stance)
      : world_(world),
        effort_(effort),
        self_(self),
        targets_(world, effort, self),
        distance_(foes.empty() ? limits::endless : world.compass().distance(gap(self.box(), foes.front()->box()))),
        has_way_to_go_(stance == Stance::may_walk && has_way_to_go(world, self, foes)) {
    for (const Entity* foe : foes.first(std::min(foes.size(), most_aims))) {
      const Action attack = Action::attack(foe->id);
      if (check(world, effort, self, attack)) continue;
      if (const auto worth = worth_of_blow(world, self, *foe)) consider(attack, false, *worth);
    }
    add_abilities(/*free_ones=*/false, !foes.empty());
    // A free buff is wasted on a turn that is spent walking up to the fight.
    add_abilities(/*free_ones=*/true,
                  !foes.empty() && (!best_.empty() || distance_ <= std::max(self.actor().kind->keep_range, 1)));
  }

  std::optional<RatedAction> best(Roller& roller) && {
    if (best_.empty()) return {};
    if (world_.seals_choices()) return one_of_the_better(roller);
    return best_[best_.size() == 1 ? 0 : roller.below(static_cast<int>(best_.size()))];
  }

 private:
  // One who always took the best could be read by a rival who chooses at the same time. Its worth is the best one's.
  RatedAction one_of_the_better(Roller& roller) const {
    const std::int64_t most = std::ranges::max(best_, {}, &RatedAction::worth).worth;
    const auto weight = [&](const RatedAction& one) {
      const std::int64_t tenths = 10 * (one.worth + 1) / (most + 1);
      return tenths < 5 ? 0 : static_cast<int>(tenths * tenths * tenths);
    };
    int total = 0;
    for (const RatedAction& one : best_) total += weight(one);
    int left = roller.below(total);
    const auto drawn = std::ranges::find_if(best_, [&](const RatedAction& one) { return (left -= weight(one)) < 0; });
    return {drawn->action, drawn->is_free, most};
  }

  void consider(const Action& action, bool is_free, std::int64_t worth) {
    if (!best_.empty()) {
      const std::int64_t to_beat = world_.seals_choices() ? worth : best_.front().worth;
      const auto order = std::pair(is_free, worth) <=> std::pair(best_.front().is_free, to_beat);
      if (std::is_lt(order)) return;
      if (std::is_gt(order)) best_.clear();
    }
    best_.push_back({action, is_free, worth});
  }

  void add_abilities(bool free_ones, bool in_combat) {
    const Actor& actor = self_.actor();
    for (int slot = 0; slot < std::ssize(actor.slots); ++slot) {
      const Ability& skill = *actor.slots[slot].skill;
      if ((skill.cost == 0) == free_ones && !check_slot(actor, slot)) add(skill, Action::cast(slot), in_combat);
    }
    for (const Item& item : actor.items) {
      const Ability& kind = *item.what;
      const bool would_swap_back = count_of(actor.swapped_in, kind) > 0 && kind.may_give_an_item();
      if ((kind.cost == 0) != free_ones || would_swap_back || shown_of(item.zone) > Shown::team ||
          check_item(actor, &item))
        continue;
      add(kind, action_on(ActionKind::use, actor, item), in_combat);
    }
  }

  void add(const Ability& ability, const Action& action, bool in_combat) {
    // A free shot is no buff, and is taken at any distance.
    if (distance_ != limits::endless && std::ranges::any_of(ability.effects, [](const Clause& clause) {
          return clause.effect->reach() == Reach::place;
        }))
      in_combat = true;
    if (!in_combat && is_idle_gun(world_, ability)) return;
    const auto weigh = [&](const Action& aimed) {
      if (check_use(world_, effort_, self_, ability, aimed)) return;
      const std::int64_t worth = worth_of_aimed(world_, effort_, self_, ability, aimed, in_combat);
      if (has_way_to_go_ && action.kind == ActionKind::cast && would_stall(world_, ability, worth)) return;
      // What is in the bag runs out, so it must do much better than a skill.
      if (worth > 0)
        consider(aimed, ability.cost == 0,
                 action.kind == ActionKind::use && action.zone.empty() ? (worth + 1) / 2 : worth);
    };
    each_way(world_, self_, ability, targets_, action, weigh);
    if (distance_ == 1) each_retreat(world_, self_, ability, action, weigh);
  }

  const World& world_;
  Effort& effort_;
  const Entity& self_;
  Targets targets_;
  // To the nearest foe.
  int distance_;
  bool has_way_to_go_;
  // The best so far, all as good as each other unless choices are sealed.
  std::vector<RatedAction> best_;
};

}  // namespace

std::vector<Action> ways_to_aim(const World& world, Effort& effort, const Entity& self, const Ability& ability,
                                Action action) {
  Targets targets(world, effort, self);
  std::vector<Action> ways;
  each_way(world, self, ability, targets, std::move(action), [&](const Action& aimed) { ways.push_back(aimed); });
  return ways;
}

std::int64_t worth_of_aimed(const World& world, Effort& effort, const Entity& self, const Ability& ability,
                            const Action& action, bool in_combat) {
  Use use = use_of(world, effort, self, ability, aim_of(world, self, ability, action));
  if (const Item* item = item_of(self, action)) {
    use.occasion.item = use.occasion.source = {item->what, self.id, item->serial};
    use.occasion.cause = Cause::item;
  }
  return worth_of(world, effort, ability.effects, use, in_combat);
}

bool has_way_to_go(const World& world, const Entity& self, Foes foes) {
  return foes.empty() ||
         world.compass().distance(gap(self.box(), foes.front()->box())) > std::max(self.actor().kind->keep_range, 1);
}

bool would_stall(const World& world, const Ability& skill, std::int64_t worth) {
  const auto is_aimed_outward = [](const Clause& clause) {
    return clause.effect->reach() == Reach::place ? !clause.effect->is_scripted()
                                                  : clause.to == Recipient::enemies || clause.radius.has_value();
  };
  return worth <= 1 && world.rules().ais_skip_useless_actions && world.has_map() && skill.target == Targeting::self &&
         !skill.area && skill.cost > 0 && skill.cooldown == 0 && skill.price.empty() &&
         std::ranges::none_of(skill.effects, is_aimed_outward);
}

std::optional<RatedAction> best_action(const World& world, Effort& effort, const Entity& self, Foes foes,
                                       Roller& roller, Stance stance) {
  if (foes.empty() && self.actor().slots.empty() && self.actor().items.empty()) return {};
  return Options(world, effort, self, foes, stance).best(roller);
}

}  // namespace fray::engine::ai
