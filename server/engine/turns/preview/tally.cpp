#include "fray/engine/turns/preview/tally.hpp"

#include <algorithm>
#include <map>
#include <set>
#include <tuple>
#include <utility>

namespace fray::engine {
namespace {

void take_in(Range& range, int& tries, Hp value) {
  range = tries++ == 0 ? Range{value, value} : Range{std::min(range.least, value), std::max(range.most, value)};
}

// With those who share their HP.
std::set<EntityId> changed_actors(const World& world) {
  std::set<EntityId> ids;
  for (const Edits::OfEntity& edit : world.step.edits->entities) {
    const Entity& entity = world.get(edit.id);
    if (!entity.is_actor() || !ids.insert(edit.id).second || entity.actor().pool == EntityId::none) continue;
    for (const EntityId mate : world.indexes.pools.members(entity.actor().pool)) ids.insert(mate);
  }
  return ids;
}

auto identity_of(const Blow& blow) { return std::tuple(blow.by, blow.target, blow.change, blow.cause); }

}  // namespace

TallyOfTries::CountedActor& TallyOfTries::actor(EntityId id) {
  const auto place = std::ranges::lower_bound(actors_, id, {}, &Reached::id);
  return place != actors_.end() && place->id == id ? *place : *actors_.insert(place, CountedActor{Reached{id}});
}

TallyOfTries::CountedBlow& TallyOfTries::blow_like(const Blow& blow) {
  const auto found = std::ranges::find(blows_, identity_of(blow), identity_of);
  return found != blows_.end() ? *found : blows_.emplace_back(CountedBlow{blow});
}

void TallyOfTries::add_blows(const World& after) {
  // By their places in `blows_`.
  std::map<std::ptrdiff_t, std::int64_t> sums;
  for (const auto& [event, audience] : after.step.events) {
    const auto* hp = std::get_if<event::HpChanged>(&event);
    if (hp == nullptr || hp->factor.change == Change::max_hp) continue;
    const Factor& factor = hp->factor;
    const CountedBlow& blow = blow_like({factor.source.by, hp->id, factor.change, factor.source.cause});
    sums[&blow - blows_.data()] += factor.blocked ? 0 : factor.asked - factor.absorbed;
  }
  for (const auto& [place, sum] : sums) {
    CountedBlow& blow = blows_[place];
    take_in(blow.amount, blow.tries, as_amount(sum));
    if (blow.tries > 1) continue;
    const auto odds = std::ranges::find_if(after.step.odds, [&](const NotedOdds& it) {
      return it.by == blow.by && it.target == blow.target && it.cause == blow.cause;
    });
    if (odds == after.step.odds.end()) continue;
    blow.hit = odds->hit;
    blow.critical = odds->critical;
  }
}

void TallyOfTries::add(const World& after) {
  ++tries_;
  add_blows(after);
  for (const NotedOdds& odds : after.step.odds) actor(odds.target).is_reached = true;
  for (const auto& [event, audience] : after.step.events) {
    if (const auto* hp = std::get_if<event::HpChanged>(&event)) actor(hp->id).is_reached = true;
    const auto* added = std::get_if<event::StatusAdded>(&event);
    if (added == nullptr) continue;
    CountedActor& bearer = actor(added->id);
    bearer.is_reached = true;
    if (std::ranges::count(bearer.statuses, added->status) == 0) bearer.statuses.push_back(added->status);
  }

  for (const EntityId id : changed_actors(after)) {
    const Hp hp = after.get(id).actor().ledger.hp();
    CountedActor& counted = actor(id);
    take_in(counted.hp, counted.tries, hp);
    counted.is_reached |= hp != before_.get(id).actor().ledger.hp();
  }
}

void TallyOfTries::write_into(Preview& preview) && {
  for (CountedBlow& blow : blows_) {
    blow.is_certain = blow.tries == tries_;
    preview.blows.push_back(static_cast<const Blow&>(blow));
  }
  for (CountedActor& counted : actors_) {
    if (counted.tries < tries_) take_in(counted.hp, counted.tries, before_.get(counted.id).actor().ledger.hp());
    if (counted.is_reached) preview.recipients.push_back(static_cast<const Reached&>(counted));
  }
}

}  // namespace fray::engine
