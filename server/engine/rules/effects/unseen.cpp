#include "fray/engine/rules/effects/unseen.hpp"

#include "fray/engine/model/items.hpp"
#include "fray/engine/space/fog.hpp"
#include "fray/engine/space/room.hpp"

namespace fray::engine {
namespace {

// Null if there is nothing to note. Edits are kept for as long as a cancel may come.
const Knowledge* knowledge_at_stake(const World& world) {
  if (!world.step.edits || !world.acting.seat || !world.rules().cancels_by_knowledge) return nullptr;
  return world.step.action.touched_unseen ? nullptr : world.knowledge_of(world.team_of(*world.acting.seat));
}

// A team always sees its own.
bool may_be_unseen(const Knowledge& knowledge, const Entity& user, Side side) {
  return user.team != knowledge.team || side != Side::allies;
}

bool may_hide_someone(const World& world, const Knowledge& knowledge, const Box& box) {
  return box.any_cell(
      [&](Cell cell) { return !knowledge.sees(cell) && is_walkable(most_open_tile(world, knowledge, cell)); });
}

}  // namespace

void note_reach(World& world, const Entity& user, Side side) {
  const Knowledge* knowledge = knowledge_at_stake(world);
  if (knowledge != nullptr) world.step.action.touched_unseen = may_be_unseen(*knowledge, user, side);
}

void note_reach(World& world, const Entity& user, Side side, const AimedArea& aimed) {
  const Knowledge* knowledge = knowledge_at_stake(world);
  if (knowledge == nullptr || !may_be_unseen(*knowledge, user, side)) return;
  world.step.action.touched_unseen = may_cover_the_unseen(world, *knowledge, aimed);
}

void note_move(World& world, const Box& cells) {
  const Knowledge* knowledge = knowledge_at_stake(world);
  if (knowledge == nullptr) return;
  // An unseen rival may gain or lose sight of whoever is moved.
  world.step.action.touched_unseen = world.knowledge.size() > 1 || may_hide_someone(world, *knowledge, cells);
}

void note_search_for_room(World& world, const Box& wanted, EntityId mover) {
  const Knowledge* knowledge = knowledge_at_stake(world);
  if (knowledge == nullptr) return;
  // Whether edits are kept must not change a step's effort.
  Effort effort = 0;
  const std::optional<Cell> room = seeming_room_near(world, effort, knowledge->team, wanted, mover);
  if (!room) return;
  const Box cells{*room, wanted.size};
  if (mover != EntityId::none) return note_move(world, cells);
  world.step.action.touched_unseen = may_hide_someone(world, *knowledge, cells);
}

void note_secret(World& world, Teams known_to) {
  if (world.acting.seat && (known_to & only(world.team_of(*world.acting.seat))) == 0)
    world.step.action.touched_unseen = true;
}

bool is_hidden_from_acting_seat(const World& world, const Entity& entity) {
  return world.acting.seat && world.has_fog() && !is_seen_by(world, world.team_of(*world.acting.seat), entity);
}

void note_touch(World& world, const Entity& target) {
  if (is_hidden_from_acting_seat(world, target)) world.step.action.touched_unseen = true;
  if (!target.is_actor()) return;
  // Even that nothing there answers is news.
  for (const ZoneContents& own : target.actor().kind->zones) {
    if (is_in_force(own.zone)) note_secret(world, audience_of(own.zone->shown, target.team));
  }
}

}  // namespace fray::engine
