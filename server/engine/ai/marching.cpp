#include "fray/engine/ai/marching.hpp"

#include <algorithm>

#include "fray/engine/rules/actions/actions.hpp"
#include "fray/engine/rules/actions/marching.hpp"
#include "fray/engine/rules/actions/melee.hpp"
#include "fray/engine/rules/actions/walking.hpp"
#include "fray/engine/rules/effects/applying.hpp"
#include "fray/engine/rules/hits.hpp"
#include "fray/engine/space/perception.hpp"

namespace fray::engine::ai {
std::int64_t likely_damage(const World& world, const Entity& striker, const Entity& target) {
  return std::int64_t{expect(world, blow_of(world, striker), striker, target).amount} *
         chance_to_hit(world, striker, target) / 100;
}

namespace {

// Weighs the places where an actor could stand.
class Scout {
 public:
  Scout(const World& world, Effort& effort, const Entity& self)
      : world_(world),
        effort_(effort),
        self_(self),
        there_(self),
        foes_(perceived(world, effort, self, Side::enemies)),
        is_careful_(self.actor().vital && perceived(world, effort, self, Side::allies, 0).size() > 1) {
    foes_.resize(std::min(foes_.size(), most_aims));
    for (const Entity* foe : foes_) reaches_.push_back(movement_of(world, *foe) + attack_of(foe->actor()).range);
  }

  // Empty if nothing is worth doing from any of them. Of equal ones it takes the first.
  std::optional<Cell> best_place_to_act(std::span<const Cell> places) {
    std::optional<Cell> best;
    std::int64_t most = 0;
    for (const Cell place : places) {
      const std::optional<std::int64_t> worth = worth_of_acting_from(place);
      if (!worth || (best && *worth <= most)) continue;
      best = place;
      most = *worth;
    }
    return best;
  }

  // The last of a way's places, unless one before is better ground. One who must not be lost keeps out of danger, if
  // need be on any other of the `places`.
  std::optional<Cell> best_place_to_halt(std::span<const Cell> way, std::span<const Cell> places) {
    std::optional<Cell> best;
    std::int64_t most = 0;
    const std::int64_t worth_of_a_step = std::max(self_.actor().ledger.max_hp() / 8, 1);
    for (std::ptrdiff_t step = 0; step < std::ssize(way); ++step) {
      there_.at = way[step];
      const std::int64_t harm = harm_in_reach();
      if (is_careful_ && 2 * harm >= self_.actor().ledger.hp()) continue;
      const std::int64_t worth = (step * worth_of_a_step) + worth_of_ground() + (harm_to(self_) - harm);
      if (best && worth < most) continue;
      best = way[step];
      most = worth;
    }
    if (best) return best;
    return std::ranges::min(places, {}, [&](Cell place) {
      there_.at = place;
      return harm_in_reach() - worth_of_ground();
    });
  }

  std::vector<Cell> promising_places(std::span<const Cell> places, std::size_t count) {
    struct Place {
      Cell cell;
      std::int64_t worth = 0;
      Action deed;
    };
    std::vector<Place> to_act_from;
    std::vector<Place> to_wait_on;
    for (const Cell place : places) {
      if (const auto worth = worth_of_acting_from(place)) to_act_from.push_back({place, *worth, deed_});
      const std::int64_t cover = harm_to(self_) - harm_in_reach();
      to_wait_on.push_back({place, (4 * (worth_of_ground() + cover - harm_in_reach())) - distance_to_foes()});
    }
    std::vector<Cell> promising;
    std::vector<Action> deeds;
    std::ranges::stable_sort(to_act_from, std::greater(), &Place::worth);
    for (const Place& place : to_act_from) {
      if (deeds.size() == count || std::ranges::count(deeds, place.deed) > 0) continue;
      deeds.push_back(place.deed);
      promising.push_back(place.cell);
    }
    if (!to_wait_on.empty()) promising.push_back(std::ranges::max(to_wait_on, {}, &Place::worth).cell);
    return promising;
  }

  bool is_careful() const { return is_careful_; }

 private:
  std::optional<std::int64_t> worth_of_acting_from(Cell place) {
    there_.at = place;
    effort_ += effort_of::object_turn;
    // Only its worth counts here, so the choice among equals takes none of the actor's dice.
    std::int64_t draws = 0;
    Roller roller(world_.setup.key, world_.stream_of(self_.id), draws);
    const auto foes = perceived(world_, effort_, there_, Side::enemies);
    const std::optional<RatedAction> best = best_action(world_, effort_, there_, foes, roller);
    if (!best) return {};

    deed_ = best->action;
    std::int64_t gain = best->worth;
    std::int64_t counter = 0;
    if (best->action.kind == ActionKind::attack) {
      const Entity& foe = world_.get(best->action.target);
      const bool kills = expect(world_, blow_of(world_, there_), there_, foe).amount >= foe.actor().ledger.hp();
      gain = gain * chance_to_hit(world_, there_, foe) / 100;
      if (!kills && would_counter(world_, foe, there_)) counter = likely_damage(world_, foe, there_);
    }
    const std::int64_t harm = harm_in_reach();
    const Hp hp = self_.actor().ledger.hp();
    if (is_careful_ && counter + harm >= hp && gain < limits::hp) return {};
    return (8 * gain) - (4 * counter) - (counter >= hp ? std::int64_t{8} * hp : 0) - harm + (2 * worth_of_ground());
  }

  int distance_to_foes() const {
    int least = foes_.empty() ? 0 : limits::endless;
    for (const Entity* foe : foes_) least = std::min(least, world_.compass().distance(gap(foe->box(), there_.box())));
    return least;
  }

  // What those who could get at it in their next turns would do.
  std::int64_t harm_in_reach() const { return harm_to(there_); }

  // The same, were its defences those of the `target`.
  std::int64_t harm_to(const Entity& target) const {
    std::int64_t harm = 0;
    for (std::size_t place = 0; place < foes_.size(); ++place) {
      if (world_.compass().distance(gap(foes_[place]->box(), there_.box())) <= reaches_[place])
        harm += likely_damage(world_, *foes_[place], target);
    }
    return harm;
  }

  // Of what its terrain does to whoever stays there.
  std::int64_t worth_of_ground() const {
    const TerrainKind* kind = world_.pack().tiles.kind_of(world_.terrain[there_.at]);
    if (kind == nullptr) return 0;
    std::int64_t worth = 0;
    for (const Trigger& trigger : kind->passives.triggers) {
      const bool follows_from_staying =
          trigger.when == When::enter_cell || (trigger.when >= When::turn_start && trigger.when <= When::round_end);
      if (follows_from_staying && estimating(world_).holds(trigger.condition, {there_, there_}))
        worth += worth_of(world_, effort_, trigger.effects, on_self(self_, Cause::terrain, kind), /*in_combat=*/true);
    }
    return worth;
  }

  const World& world_;
  Effort& effort_;
  const Entity& self_;
  // The actor, as it would stand.
  Entity there_;
  // The best that it could do from the latest place that was weighed.
  Action deed_;
  std::vector<const Entity*> foes_;
  std::vector<int> reaches_;
  // Its team is out without it, and has others to send.
  bool is_careful_;
};

bool is_a_step(const World& world, const Entity& entity, const Action& action) {
  return is_walk(world, entity, action) && !is_door_ahead(world, entity, *action.direction);
}

// The places among `ends` that its steps lead through, from where it stands on.
std::vector<Cell> way_of_steps(const World& world, Effort& effort, const Entity& self, Action action,
                               std::span<const Cell> ends, const Decide& decide) {
  const int movement = movement_of(world, self);
  const MarchMap map(world, effort, self, movement, self.team);
  std::vector<Cell> way{self.at};
  Entity there = self;
  for (int step = 0; step < movement && is_a_step(world, there, action); ++step) {
    there.at = there.at + offset(*action.direction);
    if (!map.can_pass(there.at)) break;
    if (std::ranges::count(ends, there.at) > 0) way.push_back(there.at);
    action = decide(there);
  }
  return way;
}

Action march_to(Cell cell) { return {.kind = ActionKind::march, .at = cell}; }

}  // namespace

std::vector<Cell> promising_places(const World& world, Effort& effort, const Entity& self, std::size_t count) {
  std::vector<Cell> places = marches_of(world, effort, self);
  places.insert(places.begin(), self.at);
  std::vector<Cell> promising = Scout(world, effort, self).promising_places(places, count);
  std::erase(promising, self.at);
  return promising;
}

Action act_as_marcher(const World& world, Effort& effort, const Entity& self, Roller& roller, bool seeks_a_fight,
                      const Decide& decide) {
  const auto from_here = [&](Stance stance) {
    return best_action(world, effort, self, perceived(world, effort, self, Side::enemies), roller, stance);
  };
  std::vector<Cell> places = marches_of(world, effort, self);
  if (seeks_a_fight && !places.empty() && !world.seals_choices()) {
    // A free action would hide all others from the scout.
    const std::optional<RatedAction> here = from_here(Stance::may_walk);
    if (here && here->is_free) return here->action;
    places.insert(places.begin(), self.at);
    const std::optional<Cell> best = Scout(world, effort, self).best_place_to_act(places);
    if (best && *best != self.at) return march_to(*best);
    if (best && here) return here->action;
  }

  Action action = decide(self);
  const bool may_retreat = seeks_a_fight && !places.empty() && !world.seals_choices() && self.actor().vital;
  if (!is_a_step(world, self, action) && !(may_retreat && Scout(world, effort, self).is_careful())) return action;
  if (!places.empty()) {
    const std::vector<Cell> way = way_of_steps(world, effort, self, action, places, decide);
    const std::optional<Cell> halt =
        seeks_a_fight ? Scout(world, effort, self).best_place_to_halt(way, places) : way.back();
    if (halt && *halt != self.at) return march_to(*halt);
  }
  if (!is_a_step(world, self, action)) return action;
  const std::optional<RatedAction> best = from_here(Stance::stands);
  return best ? best->action : Action::wait();
}

}  // namespace fray::engine::ai
