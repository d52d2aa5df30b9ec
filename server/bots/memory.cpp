#include "fray/bots/memory.hpp"

#include <algorithm>
#include <ranges>

#include "fray/engine/rules/actors/belongings.hpp"

namespace fray::bots {
namespace {

using namespace engine;

constexpr std::size_t casts_kept = 32;

// To the nearest.
std::int64_t turns_in(Tick ticks, Tick of_a_turn) { return (std::max<Tick>(ticks, 0) + (of_a_turn / 2)) / of_a_turn; }

}  // namespace

Tick ticks_of_a_turn(const World& world, const Entity& actor) {
  if (world.has_fixed_turns() || actor.pace.speed <= 0) return world.scenario().round_ticks;
  return std::max(standard_cost / actor.pace.speed, 1);
}

void Memory::watch(const Battle& battle, Seat seat) {
  const World& world = battle.world();
  const Team team = world.team_of(seat);
  for (const auto& [event, audience] : battle.events()) {
    if (const auto* ticked = std::get_if<event::Ticked>(&event)) {
      if ((ticked->seats & only(seat)) != 0) now_ = ticked->tick;
    } else if ((audience & only(team)) != 0) {
      note(world, event, team);
    }
  }
  now_ = world.tick_of(seat);
  std::erase_if(casts_, [&](const auto& entry) { return world.find(entry.first) == nullptr; });
}

void Memory::note(const World& world, const Event& event, Team team) {
  if (const auto* cast = std::get_if<event::Cast>(&event)) {
    const Entity* caster = world.find(cast->id);
    const auto* skill = find_named(world.pack().skills, cast->skill->name);
    if (caster == nullptr || caster->team == team || skill == nullptr) return;
    std::vector<SeenCast>& casts = casts_[cast->id];
    if (casts.size() == casts_kept) casts.erase(casts.begin());
    casts.push_back({skill, now_});
  } else if (const auto* cancel = std::get_if<event::Cancelled>(&event);
             cancel != nullptr && casts_.contains(cancel->id)) {
    std::erase_if(casts_.at(cancel->id),
                  [&](const SeenCast& seen) { return seen.skill == cancel->skill && seen.tick == now_; });
  }
}

void Memory::reckon(const World& known, Entity& rival) const {
  static const std::vector<SeenCast> none;
  const auto found = casts_.find(rival.id);
  const std::vector<SeenCast>& casts = found != casts_.end() ? found->second : none;
  Actor& actor = rival.actor();
  const Tick stride = ticks_of_a_turn(known, rival);
  // The tick of its next turn, or of the one that it has open.
  const Tick next = known.has_fixed_turns() || !rival.alive() ? now_ : std::min(rival.pace.due, now_ + stride);
  for (const auto& [skill, tick] : casts) {
    if (std::ranges::count(actor.slots, skill, &Slot::skill) == 0) actor.slots.push_back({skill});
    const std::int64_t left = skill->cooldown > 0 ? skill->cooldown + 1 - turns_in(next - tick, stride) : 0;
    std::ranges::find(actor.slots, skill, &Slot::skill)->cooldown = static_cast<int>(std::max<std::int64_t>(left, 0));
  }
  for (auto& [resource, count] : actor.resources) {
    const std::int64_t regen = regen_of(known, rival, *resource);
    const std::int64_t most = capacity_for(known, rival, *resource);
    Tick since = 0;
    const auto go_on = [&, &count = count](Tick tick, int price) {
      const std::int64_t filled = std::min(count + (regen * turns_in(tick - std::exchange(since, tick), stride)), most);
      count = static_cast<int>(std::max<std::int64_t>(filled - price, 0));
    };
    for (const auto& [skill, tick] : casts) go_on(tick, count_of(skill->price, *resource));
    // Its next turn will bring that turn's own.
    go_on(next - stride, 0);
  }
}

}  // namespace fray::bots
