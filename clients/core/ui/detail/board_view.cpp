#include <algorithm>
#include <set>

#include "fray/client/model.hpp"
#include "fray/client/ui/detail/rounds.hpp"
#include "fray/client/ui/detail/views.hpp"

namespace fray::client::ui::detail {
namespace {

using protocol::Entity;
using protocol::State;

void mark(Board& board, const std::vector<Cell>& cells, auto&& set) {
  for (const Cell cell : cells) {
    if (board.contains(cell)) set(board.marks[board.index_of(cell)]);
  }
}

void mark_sight(Board& board, const State& state) {
  board.marks.assign(static_cast<std::size_t>(board.floor.size[0]) * board.floor.size[1], {.visible = !state.fog});
  for (const auto& [x, y, count] : state.visible) {
    for (Cell cell{x, y}; cell[0] < x + count; ++cell[0]) {
      if (board.contains(cell)) board.marks[board.index_of(cell)].visible = true;
    }
  }
}

// One that follows an actor lands wherever that actor is by then, so it marks no cells.
std::vector<Cell> threatened_by(const State& state, const Entity& caster, const protocol::Windup& windup) {
  if (windup.dir) return cells_hit(state, caster, windup.area, *windup.dir, windup.range);
  if (windup.at) return cells_hit(state, caster, windup.area, *windup.at);
  return windup.target == "self" && windup.area ? cells_hit(state, caster, windup.area, caster.cell())
                                                : std::vector<Cell>();
}

void mark_plans(Board& board, const State& state, const std::string& team) {
  for (const Entity* caster : board.entities) {
    for (const protocol::Windup& windup : caster->windups) {
      mark(board, threatened_by(state, *caster, windup), [&](Marks& marks) {
        if (caster->team == team) {
          marks.friendly_windup = true;
        } else {
          marks.danger = true;
        }
      });
    }
  }
  for (const protocol::Orders& orders : state.orders) {
    for (const auto* actions : {&orders.errands, &orders.choices}) {
      for (const protocol::Action& action : *actions) {
        if (action.at) mark(board, {*action.at}, [](Marks& marks) { marks.destination = true; });
      }
    }
  }
}

// Null unless the cursor is on an enemy whose threat is known. While aiming, the map has enough to show.
const protocol::Threat* threat_pointed_at(const Play& play) {
  std::optional<Cell> cell = play.pointed_at();
  if (play.aim) cell = play.aim->is_look() ? std::optional(play.aim->cursor()) : std::nullopt;
  const Entity* foe = cell ? living_actor_at(play.match().state, *cell) : nullptr;
  const std::vector<protocol::Threat>& all = play.session.threats.all();
  const auto found = foe != nullptr ? std::ranges::find(all, foe->id, &protocol::Threat::id) : all.end();
  return found == all.end() ? nullptr : &*found;
}

void mark_options(Board& board, const Play& play) {
  const protocol::Threat* pointed = play.wants_threats() && !play.is_watching() ? threat_pointed_at(play) : nullptr;
  if (pointed != nullptr) {
    mark(board, cells_in(pointed->cells), [](Marks& marks) { marks.threat = true; });
    mark(board, cells_in(pointed->moves), [](Marks& marks) { marks.foe_reach = true; });
  } else if (play.wants_threats() && play.shows_all_threats) {
    for (const protocol::Threat& threat : play.session.threats.all())
      mark(board, cells_in(threat.cells), [](Marks& marks) { marks.threat = true; });
  }
  if (!play.has_cursor() || play.aim || play.highlight || play.is_watching()) return;
  if (pointed == nullptr) mark(board, play.cells_in_reach(), [](Marks& marks) { marks.reach = true; });
  for (const Entity* foe : play.foes_in_range()) mark(board, {foe->cell()}, [](Marks& marks) { marks.prey = true; });
}

void add_entities(Board& board, const State& state) {
  std::array<std::vector<const Entity*>, 4> layers;
  auto& [corpses, items, objects, living] = layers;
  const auto tick = static_cast<double>(state.tick);
  for (const Entity& entity : state.entities) {
    if (entity.reserve) continue;
    const protocol::Point at = entity.position(tick);
    if (state.floors.size() > 1 && !board.contains({static_cast<int>(at[0]), static_cast<int>(at[1])})) continue;
    if (entity.is_actor()) {
      if (entity.alive || !entity.corpse.empty()) (entity.alive ? living : corpses).push_back(&entity);
    } else {
      (entity.count > 0 ? items : objects).push_back(&entity);
    }
  }
  // Two glyphs in one cell make neither readable.
  std::set<Cell> with_loot;
  for (const Entity* item : items) with_loot.insert(item->cell());
  std::erase_if(corpses, [&](const Entity* corpse) { return with_loot.contains(corpse->cell()); });
  for (const auto& layer : layers) board.entities.insert(board.entities.end(), layer.begin(), layer.end());
}

void mark_who_has_acted(Board& board, const Play& play) {
  for (const Entity* entity : board.entities) {
    if (is_done(play.match(), *entity)) board.done.push_back(entity->id);
  }
  for (const Entity* entity : yet_to_act(play.match())) {
    if (play.match().has_rounds()) board.due.push_back(entity->id);
  }
}

}  // namespace

Board board_of(const Play& play) {
  const State& state = play.match().state;
  const Entity* subject = play.subject();
  Board board{.floor = floor_around(state, play.viewpoint())};
  board.focus = subject != nullptr && board.contains(play.viewpoint())
                    ? play.viewpoint()
                    : plus(board.floor.at, {board.floor.size[0] / 2, board.floor.size[1] / 2});
  const bool rests = play.match().in_phases() && !play.match().is_my_turn();
  if (subject != nullptr && play.match().is_mine(*subject) && !subject->reserve && !rests) board.mine = subject->id;
  add_entities(board, state);
  mark_sight(board, state);
  mark_plans(board, state, subject != nullptr ? subject->team : "");
  mark(board, play.session.chat.pings(Clock::now()), [](Marks& marks) { marks.pinged = true; });
  mark_who_has_acted(board, play);
  if (!play.session.pacing.holds_player()) mark_options(board, play);
  if (play.has_cursor()) board.cursor = play.pointed_at();
  // The camera of a recording, too, goes where the action is.
  const std::optional<Cue>& shown = play.session.pacing.latest();
  if (shown && play.match().playback && !play.aim && board.contains(shown->to)) board.focus = shown->to;
  if (play.aim) {
    board.cursor = play.aim->cursor();
    if (!play.hovered && !play.aim->is_look() && play.aim->ability().target == "cell") board.focus = *board.cursor;
    mark(board, play.aim->range(), [](Marks& marks) { marks.range = true; });
  } else if (const std::optional<Thing> thing = play.highlighted(); thing && play.in_view()) {
    const Aim idea(play.session, play.highlight->actor, thing->action, *thing->ability);
    mark(board, idea.range(), [](Marks& marks) { marks.range = true; });
  }
  if (const protocol::Preview* preview = preview_in_view(play)) {
    if (preview->action.kind != "travel" && preview->action.kind != "march")
      mark(board, cells_in(preview->cells), [](Marks& marks) { marks.area = true; });
    mark(board, preview->path, [](Marks& marks) { marks.path = true; });
  }
  return board;
}

}  // namespace fray::client::ui::detail
