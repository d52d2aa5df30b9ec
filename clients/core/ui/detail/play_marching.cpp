#include <algorithm>
#include <utility>

#include "fray/client/model.hpp"
#include "fray/client/ui/detail/dialogs.hpp"
#include "fray/client/ui/detail/play.hpp"

// Playing with a cursor on the map: choosing an actor, a cell to march to, and an enemy to strike.
namespace fray::client::ui::detail {

using protocol::Action;
using protocol::Entity;

bool Play::has_cursor() const {
  if (!match().has_map() || match().playback || match().in_real_time()) return false;
  const int id = actor() != nullptr ? actor()->id : 0;
  if (marchers_.contains(id)) return true;
  return match().in_phases() && !(steppers_.contains(id) && is_due(match().state, id));
}

std::vector<Cell> Play::cells_in_reach() const {
  if (actor() == nullptr) return {};
  const std::vector<const Action*> marches = ways_of(match(), actor()->id, {.kind = "march"});
  return marches.empty() ? std::vector<Cell>() : cells_in(marches.front()->cells);
}

std::vector<const Entity*> Play::foes_in_range() const {
  std::vector<const Entity*> foes;
  if (actor() == nullptr) return foes;
  for (const Action* attack : ways_of(match(), actor()->id, {.kind = "attack"})) {
    if (const Entity* foe = find_entity(match().state, attack->target.value_or(0))) foes.push_back(foe);
  }
  return foes;
}

bool Play::can_undo_march() const {
  return actor() != nullptr && !ways_of(match(), actor()->id, {.kind = "cancel"}).empty();
}

void Play::undo_march() { act({.kind = "cancel"}); }

std::optional<Cell> Play::pointed_at() const {
  if (session.pacing.holds_player()) return {};
  if (!has_cursor()) return hovered;
  const Entity* listed = find_entity(match().state, hovered_entity);
  return listed != nullptr && !listed->reserve ? listed->cell() : cursor;
}

bool Play::wants_threats() const {
  const bool is_on = match().seat && match().has_map() && match().state.status == "running" && !match().playback;
  return is_on && (shows_all_threats || has_cursor());
}

void Play::toggle_threats() {
  if (!match().has_map()) return session.refuse("this battle has no map to show threats on");
  if (!match().seat) return session.refuse("you are only watching");
  shows_all_threats = !shows_all_threats;
}

void Play::follow_with_cursor() {
  if (!match().has_map()) return;
  for (const Action& listed : match().state.legal) {
    const int id = listed.actor.value_or(match().state.turn ? match().state.turn->actor : 0);
    if (listed.kind == "march" || (listed.kind == "cancel" && !listed.slot)) marchers_.insert(id);
    if (listed.kind == "move") steppers_.insert(id);
  }
  const std::optional<Cue>& shown = session.pacing.latest();
  if (shown && (session.pacing.holds_player() || !match().is_my_turn())) centre = shown->to;
  const Entity* entity = subject();
  if (entity == nullptr || (cursor_went_to_ && !(match().is_mine(*entity) && is_due(match().state, entity->id))))
    return;
  const std::tuple place{match().state.round, entity->id, entity->cell()};
  // If the camera went to an actor that was clicked on, a second click would miss it.
  const bool was_clicked = !cursor_went_to_ && hovered;
  if (std::exchange(cursor_went_to_, place) == place) return;
  cursor = entity->cell();
  if (!was_clicked) centre = cursor;
}

bool Play::press_with_cursor(Key key) {
  if (!has_cursor()) return false;
  const bool is_over = match().state.status != "running" || (match().seat && match().has_stand_in(*match().seat));
  if (const auto dir = direction_for(key)) {
    const auto [at, size] = floor_around(match().state, cursor);
    const auto [x, y] = plus(cursor, offset_of(*dir));
    cursor = centre = {std::clamp(x, at[0], at[0] + size[0] - 1), std::clamp(y, at[1], at[1] + size[1] - 1)};
    hovered.reset();
    hovered_entity = 0;
    highlight.reset();
  } else if (key == key::enter && !is_over) {
    choose_cell(cursor);
  } else if ((key == key::escape || key == key::withdraw) && can_undo_march()) {
    undo_march();
  } else {
    if (key == key::tab) hovered.reset();
    return false;
  }
  return true;
}

void Play::choose_cell(Cell cell) {
  const Entity* there = living_actor_at(match().state, cell);
  if (there != nullptr && there != actor() && (match().is_mine(*there) || actor() == nullptr)) return select(there->id);
  const Entity* user = needed_actor();
  if (user == nullptr) return;
  if (there == user)
    return pages.open(actions_page(*this), [this] { return actor() != nullptr && match().is_my_turn(); });
  if (there != nullptr && there->team != user->team) return aim_attack_at(*there);
  const std::string name = label_of(match(), *user);
  const std::vector<Cell> reach = cells_in_reach();
  if (std::ranges::count(reach, cell) > 0) return act({.kind = "march", .at = cell});
  const std::optional<Action> step =
      within(match().state, minus(cell, closest_cell(*user, cell)), 1) ? approach(cell) : std::nullopt;
  // A door is opened by a step.
  if (step && terrain_at(match().state, cell) == Terrain::door) return act(*step);
  if (can_undo_march()) return session.refuse(name + " has moved; Esc takes that back");
  session.refuse(name + (reach.empty() ? " cannot move now" : " cannot get there"));
}

void Play::aim_attack_at(const Entity& foe) {
  if (std::ranges::count(foes_in_range(), &foe) == 0) {
    // It is refused, and the server says why.
    return act({.kind = "attack", .target = foe.id});
  }
  attack();
  if (aim) aim->point_at(foe);
}

}  // namespace fray::client::ui::detail
