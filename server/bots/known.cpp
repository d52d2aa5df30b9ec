#include "fray/bots/known.hpp"

#include <map>
#include <utility>

#include "fray/engine/model/items.hpp"
#include "fray/engine/rules/actors/body.hpp"
#include "fray/engine/space/fog.hpp"
#include "fray/engine/turns/open_turns.hpp"
#include "fray/engine/turns/orders.hpp"
#include "fray/engine/turns/preview/known_world.hpp"

namespace fray::bots {
namespace {

using namespace engine;

// A match's setup is as secret as what it sets.
const Scenario& public_scenario(const World& world) {
  const Scenario* own = find_named(world.pack().scenarios, world.scenario().name);
  return own != nullptr ? *own : world.scenario();
}

// The first spawn of each kind of actor on each team.
class UsualSpawns {
 public:
  explicit UsualSpawns(const Scenario& scenario) {
    add(scenario.spawns);
    for (const Wave& wave : scenario.waves) add(wave.spawns);
  }

  // As it would come into the battle.
  Actor usual_for(const World& world, const Entity& entity) const {
    const ActorKind& kind = *entity.actor().kind;
    const auto found = first_.find({kind.name, entity.team});
    return make_actor(world, kind, found != first_.end() ? *found->second : Spawn{.team = entity.team}).actor();
  }

 private:
  void add(const std::vector<Spawn>& spawns) {
    for (const Spawn& spawn : spawns) {
      if (spawn.kind != nullptr) first_.try_emplace({spawn.kind->name, spawn.team}, &spawn);
    }
  }

  std::map<std::pair<std::string_view, Team>, const Spawn*> first_;
};

void restore_hidden_variables(const Pack& pack, Variables& variables, const Variables& usual, Team holder,
                              Team viewer) {
  for (const Variable& variable : usual) {
    const VariableKind* kind = find_named(pack.variables, variable.name);
    if (kind == nullptr || (audience_of(kind->shown, holder) & only(viewer)) == 0)
      set_value(variables, variable.name, variable.value);
  }
}

// A wind-up shows its skill, and a blow shows nothing else.
void forget_abilities(Actor& actor, const Actor& usual) {
  std::vector<Slot> slots = usual.slots;
  for (Windup& windup : actor.windups) {
    const Ability* skill = actor.slots.at(windup.slot).skill;
    if (std::ranges::count(slots, skill, &Slot::skill) == 0) slots.push_back({skill});
    windup.slot = static_cast<int>(std::ranges::find(slots, skill, &Slot::skill) - slots.begin());
  }
  actor.slots = std::move(slots);
  std::erase_if(actor.stats, [](const Count<Stat>& entry) { return entry.what->role == StatRole::plain; });
  for (const auto& [stat, value] : usual.stats) {
    if (stat->role == StatRole::plain) entry_for(actor.stats, *stat) = value;
  }
  actor.resources = usual.resources;
  actor.experience = usual.experience;
  actor.kills = 0;
  actor.swapped_in.clear();
}

HiddenItems hidden_items_of(const Entity& entity, std::vector<Item> usual, Team viewer) {
  HiddenItems hidden{entity.id};
  std::ranges::copy_if(usual, std::back_inserter(hidden.likely), [](const Item& item) { return item.zone != nullptr; });
  if (entity.team == viewer) std::erase_if(usual, [](const Item& item) { return item.zone == nullptr; });
  for (const Item& item : entity.actor().items) {
    if (is_blank(item) || item.zone == nullptr) continue;
    if (!is_in_force(item.zone)) hidden.likely.push_back(item);
    if (const auto same = std::ranges::find(usual, item.what, &Item::what); same != usual.end()) usual.erase(same);
  }
  hidden.missing = std::move(usual);
  return hidden;
}

// Each starts far into the stream that all share, at a place that its team's id for it gives.
void forget_draws(World& world, Team team) {
  constexpr std::int64_t apart = std::int64_t{1} << 32;
  std::vector<std::pair<EntityId, Entity*>> by_alias;
  by_alias.reserve(world.entities.size());
  for (Entity& entity : world.entities) by_alias.emplace_back(alias_of(world, team, entity.id), &entity);
  std::ranges::stable_sort(by_alias, {}, [](const auto& entry) { return entry.first; });
  std::int64_t place = 0;
  for (const auto& [alias, entity] : by_alias) entity->draws = ++place * apart;
  for (Entity& entity : world.arriving) entity.draws = ++place * apart;
  world.draws = 0;
  world.last_id = std::max(world.last_id, EntityId{1'000'000'000});
}

void keep_own_arrivals(World& world, const World& truth, Team team) {
  for (const Entity& entity : std::exchange(world.arriving, {})) give_up_place(world, entity);
  for (const Entity& entity : truth.arriving) {
    if (entity.team != team) continue;
    if (entity.alive()) claim_place(world, entity);
    world.arriving.push_back(entity);
  }
}

void forget_in_turns(World& world, Team team) {
  const auto is_unknown = [&](EntityId id) { return std::as_const(world).find(id) == nullptr; };
  const auto forget_in = [&](Acting& turn, std::vector<EntityId>& unsettled) {
    for (std::vector<EntityId>* ids : {&turn.members, &turn.waiting, &turn.marched, &unsettled})
      std::erase_if(*ids, is_unknown);
    std::erase_if(turn.deferred,
                  [&](const Deferred& one) { return is_unknown(one.caster) || world.get(one.caster).team != team; });
    std::erase_if(turn.pursuits,
                  [&](const Pursuit& one) { return is_unknown(one.attacker) || is_unknown(one.victim); });
  };
  forget_in(world.acting, world.unsettled);
  for (SeatClock& clock : world.clocks) {
    forget_in(clock.turn, clock.unsettled);
    if (clock.turn.members.empty()) clock.turn = {};
    std::erase_if(clock.contacts, [&](const Contact& contact) { return is_unknown(contact.with); });
  }
  world.usage = {};
  std::ranges::fill(world.set_aside_usage, TurnUsage{});
  world.crowded_at.reset();
}

void forget_orders(World& world, const World& truth, Seat seat) {
  for (SeatState& state : world.seats) {
    state = {.controller = state.in_play() && !state.actors.empty() ? Controller::player : Controller::absent,
             .actors = std::move(state.actors)};
  }
  world[seat].choices = truth[seat].choices;
  world[seat].free_actions = truth[seat].free_actions;
}

// Others are taken to know the map as this team does.
void forget_what_others_see(World& world, Team team) {
  const Knowledge* own = world.knowledge_of(team);
  if (own == nullptr) return;
  for (Entity& entity : world.entities) entity.seen_by = entity.followed_by = only(team);
  for (Knowledge& knowledge : world.knowledge) {
    if (knowledge.team != team) knowledge = {knowledge.team, own->memory};
  }
  for (const Knowledge& knowledge : world.knowledge) {
    if (knowledge.team != team) look_around(world, knowledge.team);
  }
  // Somebody of each team may be out of sight.
  for (int other = 0; other < std::ssize(world.scenario().teams); ++other) {
    if (static_cast<Team>(other) != team) world.indexes.census.count_living(static_cast<Team>(other), false, +1);
  }
}

std::vector<const Spawn*> benches_in(const World& world, Team team) {
  std::vector<const Spawn*> spawns;
  Teams benched = 0;
  for (const Spawn& spawn : public_scenario(world).spawns) {
    if (!spawn.seat || spawn.kind == nullptr || spawn.team == team || number_of(*spawn.seat) >= std::ssize(world.seats))
      continue;
    if (!world[*spawn.seat].in_play() || world.team_of(*spawn.seat) != spawn.team) continue;
    spawns.push_back(&spawn);
    benched |= spawn.reserve ? only(spawn.team) : 0;
  }
  std::erase_if(spawns, [&](const Spawn* spawn) { return (benched & only(spawn->team)) == 0; });
  world.each_actor(benched, [&](const Entity& seen) {
    auto same = std::ranges::find_if(
        spawns, [&](const Spawn* spawn) { return spawn->seat == seen.seat && spawn->kind == seen.actor().kind; });
    // It is a class, in place of its seat's first.
    if (same == spawns.end()) same = std::ranges::find(spawns, seen.seat, &Spawn::seat);
    if (same != spawns.end()) spawns.erase(same);
  });
  return spawns;
}

Known known_in(const World& truth, Seat seat, const Memory& memory) {
  const Team team = truth.team_of(seat);
  Known known{seat, world_known_to(truth, team)};
  World& world = known.world;
  world.setup.is_a_guess = true;
  const Scenario& scenario = public_scenario(world);
  known.may_more_come = world.has_fog() || world.waves_called < std::ssize(scenario.waves);
  if (&scenario != &world.scenario()) world.waves_called = static_cast<int>(world.scenario().waves.size());
  restore_hidden_variables(world.pack(), world.variables, scenario.variables, no_team, team);

  const UsualSpawns spawns(scenario);
  for (Entity& entity : world.entities) {
    if (auto* object = std::get_if<Object>(&entity.body))
      restore_hidden_variables(world.pack(), object->variables, object->kind->variables, entity.team, team);
    if (!entity.is_actor()) continue;
    Actor& actor = entity.actor();
    Actor usual = spawns.usual_for(world, entity);
    restore_hidden_variables(world.pack(), actor.variables, usual.variables, entity.team, team);
    for (Item& item : actor.items)
      restore_hidden_variables(world.pack(), item.variables, item.what->variables, entity.team, team);
    actor.last_seen_enemy.reset();
    if (entity.team != team) {
      forget_abilities(actor, usual);
      memory.reckon(world, entity);
    }
    HiddenItems hidden = hidden_items_of(entity, std::move(usual.items), team);
    if (!hidden.missing.empty() || std::ranges::any_of(actor.items, is_blank))
      known.hidden_items.push_back(std::move(hidden));
  }
  keep_own_arrivals(world, truth, team);
  forget_draws(world, team);
  forget_in_turns(world, team);
  forget_orders(world, truth, seat);
  forget_what_others_see(world, team);
  if (!world.has_fog()) known.benches = benches_in(world, team);
  list_open_turns(world);
  world.step = {};
  return known;
}

// The actions since the first cast that can be cancelled. None if anything else has happened meanwhile.
std::vector<PastAction> actions_in(const History& history) {
  if (history.shared.before() == nullptr) return history.of_turn.past();
  std::vector<PastAction> actions;
  for (const Move& move : history.shared.moves()) {
    if (move.kind != MoveKind::action) return {};
    actions.push_back(move.past);
  }
  return actions;
}

// Playing them again must give what the seat has seen, so none may have rolled dice or met a secret.
std::vector<Command> open_casts_in(const History& history, Team team) {
  const std::vector<PastAction> actions = actions_in(history);
  const auto is_open_cast = [](const PastAction& past) {
    return past.is_cancellable && past.action.kind == ActionKind::cast;
  };
  if (std::ranges::none_of(actions, is_open_cast)) return {};
  std::vector<Command> commands;
  for (const PastAction& past : actions) {
    const Entity* actor = history.before()->find(past.action.actor);
    const bool is_plain = !past.reveals_something && !past.touched_unseen && past.action.kind != ActionKind::end_turn;
    if (!is_plain || actor == nullptr || actor->team != team) return {};
    commands.push_back({*actor->seat, in_team_ids(*history.before(), *actor->seat, past.action)});
  }
  return commands;
}

}  // namespace

Known known_to(const Battle& battle, Seat seat, const Memory& memory, bool may_cancel) {
  const History& history = battle.history();
  std::vector<Command> open_casts;
  if (may_cancel) open_casts = open_casts_in(history, battle.world().team_of(seat));
  if (open_casts.empty()) return known_in(battle.world(), seat, memory);
  Known known = known_in(*history.before(), seat, memory);
  // Playing them again counts them again.
  const int replayed = static_cast<int>(std::ranges::count(open_casts, seat, &Command::seat));
  known.world[seat].free_actions = std::max(battle.world()[seat].free_actions - replayed, 0);
  known.open_casts = std::move(open_casts);
  return known;
}

}  // namespace fray::bots
