#include "fray/engine/turns/preview/preview.hpp"

#include <algorithm>
#include <utility>

#include "fray/engine/rules/actions/actions.hpp"
#include "fray/engine/rules/actions/aiming.hpp"
#include "fray/engine/rules/actions/casting.hpp"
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
  if (world.turn_of(seat) != nullptr) return world;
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

// For a try. A script may have read anything, and a status may go by a giver who is not in this world.
bool may_have_missed_something(const World& before, const World& world) {
  const auto has_unknown_giver = [&](const Edits::OfEntity& edit) {
    const Entity& entity = before.get(edit.id);
    return entity.is_actor() && std::ranges::any_of(entity.actor().statuses, [&](const StatusInstance& status) {
             return status.by != EntityId::none && world.find(status.by) == nullptr;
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

  bool has_done_its_share() const { return tries_ >= limits::tries_per_request || effort_ >= work_per_request; }

  // False if its script fails however the dice fall.
  bool fill_in(const Action& action, Preview& preview) {
    preview.cells = cells_covered(known_, known_.get(actor_), action);
    effort_ += effort_of::cell * std::ssize(preview.cells);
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
    if (world.get(id).alive() && (named == EntityId::none || named == id)) return &world.get(id);
  }
  return nullptr;
}

bool is_played_out(const Action& action) {
  return action.kind != ActionKind::cancel && action.kind != ActionKind::end_turn && !is_errand(action);
}

}  // namespace

PreviewAnswer preview_of(const World& world, const History& history, const Command& command, Aims aims) {
  const Seat seat = command.seat;
  const bool has_turn = world.turn_of(seat) != nullptr;
  const Action asked = in_true_ids(world, seat, command.action);
  const Entity* actor = actor_to_preview(world, seat, asked);
  Meter meter;
  const bool is_a_plain_order = asked.kind == ActionKind::hold || asked.kind == ActionKind::withdraw;
  if (is_a_plain_order || actor == nullptr || (!has_turn && !command.queue))
    return {check_command(world, history, meter, command), {{command.action}}};

  TurnChecker checker(world, history, meter, seat);
  // Running its scripts here would tell of the dice.
  const auto check_now = [&](const Action& action) -> Verdict {
    if (is_errand(action) && has_turn) return check_command(world, history, meter, {seat, command.action});
    if (is_errand(action)) return check_errand(world, meter.effort, *actor, action);
    if (has_turn) return checker.check(action);
    return is_played_out(action) ? check(world, meter.effort, *actor, action) : Verdict();
  };

  PreviewAnswer answer;
  std::optional<Previewer> previewer;
  for (const Action& action : aims == Aims::every ? aims_of(world, *actor, asked) : std::vector{asked}) {
    Verdict refusal = check_now(action);
    Preview preview{in_team_ids(world, seat, action)};
    if (!refusal && is_errand(action)) preview.path = way_of_errand(world, *actor, action);
    if (!refusal && is_played_out(action)) {
      if (!previewer) previewer.emplace(world, seat, actor->id);
      // A script that fails here may only miss what is hidden, so the command's own check has the last word.
      if (!previewer->fill_in(action, preview) && has_turn) refusal = checker.check_with_scripts(action);
    }
    if (!refusal) {
      answer.previews.push_back(std::move(preview));
    } else if (!answer.refusal) {
      answer.refusal = std::move(refusal);
    }
    if (previewer && previewer->has_done_its_share()) break;
  }
  if (!answer.previews.empty()) answer.refusal.reset();
  return answer;
}

}  // namespace fray::engine
