#include "fray/engine/turns/preview/preview.hpp"

#include <algorithm>
#include <utility>

#include "fray/engine/rules/actions/actions.hpp"
#include "fray/engine/rules/actions/aiming.hpp"
#include "fray/engine/rules/actions/casting.hpp"
#include "fray/engine/rules/actions/marching.hpp"
#include "fray/engine/rules/auras.hpp"
#include "fray/engine/rules/objects/objects.hpp"
#include "fray/engine/turns/errands.hpp"
#include "fray/engine/turns/orders.hpp"
#include "fray/engine/turns/preview/aims.hpp"
#include "fray/engine/turns/preview/known_world.hpp"
#include "fray/engine/turns/preview/outcomes.hpp"
#include "fray/engine/turns/preview/tally.hpp"
#include "fray/engine/turns/seat_turn.hpp"
#include "fray/engine/turns/trial.hpp"
#include "fray/engine/turns/turn_checker.hpp"
#include "fray/engine/turns/turns.hpp"

namespace fray::engine {
namespace {

// As much as one step may do.
constexpr Effort work_per_request = Effort{limits::turns_per_step} * effort_of::actor_turn;

// Gives the seat a turn with that actor, if it has none.
World with_a_turn(World world, Seat seat, EntityId actor) {
  const Acting& under_way = world.acting_of(seat);
  if (under_way.seat && under_way.includes(actor)) return world;
  const Acting turn{seat, {actor}, {actor}};
  if (world.has_loose_turns()) {
    world.clock_of(seat).turn = turn;
    world.clock_of(seat).turn_tick = world.tick_of(seat);
  } else {
    world.acting = turn;
    world.indexes.scaled.clear();
  }
  return world;
}

std::vector<Cell> way_of_errand(const World& world, const Entity& actor, const Action& action) {
  Effort effort = 0;
  Errand errand = begin_errand(world, effort, actor, action);
  const auto next = go_on(world, effort, errand);
  std::vector<Cell> path(errand.route.rbegin(), errand.route.rend());
  const Action* step = std::get_if<Action>(&next);
  if (step == nullptr || !step->direction) return path;
  const Cell first = actor.at + offset(*step->direction);
  if (path.empty() || path.front() != first) path.insert(path.begin(), first);
  return path;
}

// For a try. A script may have read anything, and a status may go by a giver who is not in this world. An aura's
// names only the first of its givers.
bool may_have_missed_something(const World& before, const World& world) {
  const auto has_unknown_giver = [&](const Edits::OfEntity& edit) {
    const Entity& entity = before.get(edit.id);
    if (!entity.is_actor()) return false;
    return bears_an_unknown_aura(before, entity) ||
           std::ranges::any_of(entity.actor().statuses, [&](const StatusInstance& status) {
             const bool may_have_others = status.is_of_aura && status.stacks > 1 && world.has_fog();
             return may_have_others || (status.by != EntityId::none && world.find(status.by) == nullptr);
           });
  };
  return world.step.action.touched_unseen || world.step.meter.script_calls > 0 ||
         std::ranges::any_of(world.step.edits->entities, has_unknown_giver);
}

class Previewer {
 public:
  Previewer(const World& world, Seat seat, EntityId actor)
      : known_(with_a_turn(world_known_to(world, world.team_of(seat)), seat, actor)),
        trial_(known_, seat),
        actor_(actor) {}

  Effort effort() const { return effort_; }
  bool has_done_its_share() const { return tries_ >= limits::tries_per_request || effort_ >= work_per_request; }

  // False if its script fails however the dice fall.
  bool fill_in(const Action& action, Preview& preview) {
    preview.cells = cells_covered(known_, known_.get(actor_), action);
    effort_ += effort_of::cell * std::ssize(preview.cells);
    if (action.kind == ActionKind::march) {
      preview.path = path_of_march(known_, effort_, known_.get(actor_), *action.at);
      const Knowledge* knowledge = known_.knowledge_of(known_.get(actor_).team);
      preview.is_uncertain =
          knowledge != nullptr && !std::ranges::all_of(preview.path, [&](Cell cell) { return knowledge->sees(cell); });
    }
    Outcomes outcomes;
    TallyOfTries tally(known_);
    const Effort effort_before = effort_;
    bool can_succeed = false;
    for (bool has_more = true; has_more;) {
      World& world = trial_.start({});
      world.step.steering = &outcomes;
      world.step.odds.clear();
      try_once(world, action, preview);
      tally.add(world);
      can_succeed |= !world.step.action.own_script_failed;
      preview.is_uncertain |= may_have_missed_something(known_, world);
      effort_ += world.effort();
      has_more = outcomes.next();
      if (has_more && effort_ - effort_before >= work_per_request) {
        preview.is_uncertain = true;
        break;
      }
    }
    preview.is_uncertain |= !outcomes.were_all_tried();
    tries_ += tally.tries();
    std::move(tally).write_into(preview);
    return can_succeed;
  }

 private:
  void try_once(World& world, const Action& action, Preview& preview) const {
    Entity& actor = world.get(actor_);
    const Ability* skill = action.kind == ActionKind::cast ? ability_of(actor, action) : nullptr;
    const std::optional<Aim> later = skill != nullptr && skill->timing != Timing::at_once
                                         ? std::optional(aim_of(world, actor, *skill, action))
                                         : std::nullopt;
    const std::size_t arrived = world.arriving.size();
    take_action(world, actor, action);
    if (later) fire(world, actor, action.slot, *later);
    preview.is_delayed |= later.has_value();

    std::vector<Cell> path;
    // Where stairs lead is not known until they have been taken.
    if (actor.at != known_.get(actor_).at && action.kind != ActionKind::stairs) path.push_back(actor.at);
    const std::size_t last = arrived + limits::spawned_at_once;
    for (std::size_t place = arrived; place < std::min(world.arriving.size(), last); ++place) {
      if (!std::holds_alternative<Object>(world.arriving[place].body)) continue;
      std::vector<Cell> flight = play_ahead(world, world.arriving[place]);
      if (path.empty()) path = std::move(flight);
      preview.is_delayed = true;
    }
    if (preview.path.empty()) preview.path = std::move(path);
  }

  const World known_;
  Trial trial_;
  EntityId actor_;
  int tries_ = 0;
  Effort effort_ = 0;
};

// Null if the action names none of the seat's living actors.
const Entity* actor_to_preview(const World& world, Seat seat, const Action& action) {
  const bool has_turn = world.turn_of(seat) != nullptr;
  const EntityId named = has_turn ? actor_for(world, seat, action) : action.actor;
  for (const EntityId id : world[seat].actors) {
    if ((world.get(id).alive() || world.get(id).actor().must_answer()) && (named == EntityId::none || named == id))
      return &world.get(id);
  }
  return nullptr;
}

bool is_played_out(const Action& action) {
  return action.kind != ActionKind::cancel && action.kind != ActionKind::end_turn && !is_errand(action);
}

// The previews of one request.
class PreviewRequest {
 public:
  PreviewRequest(const World& world, const History& history, Seat seat, const Entity& actor)
      : world_(world), history_(history), seat_(seat), actor_(actor), checker_(world, history, meter_, seat) {}

  Effort effort() const { return meter_.effort + (previewer_ ? previewer_->effort() : 0); }
  bool has_done_its_share() const { return previewer_ && previewer_->has_done_its_share(); }

  Verdict add(const Action& action, std::vector<Preview>& previews) {
    if (Verdict refusal = check_now(action)) return refusal;
    Preview preview{in_team_ids(world_, seat_, action)};
    if (is_errand(action)) preview.path = way_of_errand(world_, actor_, action);
    if (is_played_out(action)) {
      if (!previewer_) previewer_.emplace(world_, seat_, actor_.id);
      const bool can_succeed = previewer_->fill_in(action, preview);
      // A script that fails here may only miss what is hidden, so the command's own check has the last word.
      if (Verdict refusal = can_succeed || !has_turn() ? Verdict() : checker_.check_with_scripts(action))
        return refusal;
    }
    previews.push_back(std::move(preview));
    return {};
  }

 private:
  bool has_turn() const { return world_.turn_of(seat_) != nullptr; }

  // Running its scripts here would tell of the dice.
  Verdict check_now(const Action& action) {
    if (is_errand(action) && has_turn())
      return check_command(world_, history_, meter_, {seat_, in_team_ids(world_, seat_, action)});
    if (is_errand(action)) return check_errand(world_, meter_.effort, actor_, action);
    if (has_turn()) return checker_.check(action);
    return is_played_out(action) ? check(world_, meter_.effort, actor_, action) : Verdict();
  }

  const World& world_;
  const History& history_;
  Seat seat_;
  const Entity& actor_;
  Meter meter_;
  TurnChecker checker_;
  std::optional<Previewer> previewer_;
};

}  // namespace

PreviewAnswer preview_of(const World& world, const History& history, const Command& command, Aims aims) {
  const Action asked = in_true_ids(world, command.seat, command.action);
  const Entity* actor = actor_to_preview(world, command.seat, asked);
  const bool is_a_plain_order = asked.kind == ActionKind::hold || asked.kind == ActionKind::withdraw;
  if (is_a_plain_order || actor == nullptr || (world.turn_of(command.seat) == nullptr && !command.queue)) {
    Meter meter;
    return {check_command(world, history, meter, command), {{command.action}}};
  }

  PreviewAnswer answer;
  PreviewRequest request(world, history, command.seat, *actor);
  for (const Action& action : aims == Aims::every ? aims_of(world, *actor, asked) : std::vector{asked}) {
    Verdict refusal = request.add(action, answer.previews);
    if (!answer.refusal) answer.refusal = std::move(refusal);
    if (request.has_done_its_share()) break;
  }
  answer.effort = request.effort();
  if (!answer.previews.empty()) answer.refusal.reset();
  if (aims == Aims::every && answer.refusal && answer.refusal->reason == refusal_without_target)
    answer.refusal = illegal("there is nobody to aim that at");
  return answer;
}

}  // namespace fray::engine
