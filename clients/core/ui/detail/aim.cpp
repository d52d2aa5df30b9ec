#include "fray/client/ui/detail/aim.hpp"

#include <algorithm>

#include "fray/client/model.hpp"

namespace fray::client::ui::detail {

using protocol::Action;
using protocol::Entity;

Aim::Aim(const Session& session, int user, Action action, protocol::Ability ability)
    : session_(&session),
      user_(user),
      action_(done_by(match(), this->user(), std::move(action))),
      ability_(std::move(ability)),
      cursor_(this->user().cell()),
      centre_(cursor_) {
  if (!is_look()) next_target(1);
}

Aim Aim::look(const Session& session, int user) { return {session, user, {.kind = "travel"}, {.target = "cell"}}; }

void Aim::steer(std::string_view dir) {
  const Cell way = offset_of(dir);
  const int by = way[0] + way[1] < 0 ? -1 : 1;
  if (needs_actor()) {
    // Unlike Tab, it also stops at the others of a target's side, so that the player can learn why they are none.
    const std::vector<const Entity*> legal = targets();
    const auto is_alike = [&](const Entity& entity) {
      return std::ranges::any_of(legal, [&](const Entity* target) {
        return entity.is_actor() && entity.team == target->team && entity.alive == target->alive &&
               entity.reserve == target->reserve;
      });
    };
    return step_through(entities_where(is_alike), by);
  }
  if (!match().has_map()) return next_target(by);
  if (ability_.target == "direction") {
    dir_ = direction_of(match().state, way).value_or(dir_);
    return;
  }
  const auto [at, size] = floor_around(match().state, is_look() ? centre() : user().cell());
  const Cell moved = plus(cursor(), way);
  jump_to(Cell{std::clamp(moved[0], at[0], at[0] + size[0] - 1), std::clamp(moved[1], at[1], at[1] + size[1] - 1)});
}

void Aim::next_target(int by) { step_through(targets(), by); }

void Aim::step_through(const std::vector<const Entity*>& all, int by) {
  if (all.empty()) return;
  const auto now = std::ranges::find(all, target_, &Entity::id);
  point_at(*all[now == all.end() ? 0 : (now - all.begin() + by + std::ssize(all)) % std::ssize(all)]);
  centre_ = cursor_;
  watched_ = 0;
}

void Aim::point_at(Cell cell) {
  cursor_ = cell;
  dir_ = direction_of(match().state, minus(cell, closest_cell(user(), cell))).value_or(dir_);
  const std::vector<const Entity*> all = targets();
  const auto there = std::ranges::find_if(all, [&](const Entity* entity) { return covers(*entity, cell); });
  const Entity* entity = there == all.end() ? living_actor_at(match().state, cell) : *there;
  target_ = entity != nullptr ? entity->id : 0;
}

void Aim::point_at(const Entity& entity) {
  point_at(entity.reserve ? user().cell() : closest_cell(entity, user().cell()));
  target_ = entity.id;
}

void Aim::jump_to(Cell cell) {
  centre_ = cell;
  watched_ = 0;
  point_at(cell);
}

void Aim::watch(const Entity& entity) {
  jump_to(entity.cell());
  target_ = watched_ = entity.id;
}

std::optional<Action> Aim::aimed() const {
  Action action = action_;
  if (needs_actor()) {
    if (target_ == 0) return {};
    action.target = target_;
  } else if (ability_.target == "direction") {
    action.dir = dir_;
  } else {
    action.at = cursor();
  }
  return action;
}

bool Aim::is_refused() const {
  const std::optional<Action> action = aimed();
  if (!action || is_look()) return false;
  if (!match().is_my_turn()) return !session_->previews.refusal_of({*action}).empty();
  if (action->at) return std::ranges::count(range(), *action->at) == 0;
  return std::ranges::none_of(ways(), [&](const Action* way) { return has_same_aim(*way, *action); });
}

std::vector<const Entity*> Aim::targets() const {
  if (is_look()) {
    return entities_where([&](const Entity& entity) {
      return entity.id != user_ && !entity.reserve && (entity.alive || !entity.is_actor());
    });
  }
  if (needs_actor()) {
    const std::vector<const Action*> legal = ways();
    return entities_where(
        [&](const Entity& entity) { return std::ranges::count(legal, entity.id, &Action::target) > 0; });
  }
  // The ground is most likely aimed at for a foe who stands on it.
  const std::vector<Cell> cells = range();
  return entities_where([&](const Entity& entity) {
    const bool is_in_range =
        ability_.target == "direction" || std::ranges::count(cells, closest_cell(entity, user().cell())) > 0;
    return entity.alive && entity.team != user().team && is_in_range;
  });
}

std::vector<Cell> Aim::range() const {
  std::vector<Cell> cells;
  if (is_look() || !match().has_map()) return cells;
  for (const Action* way : ways()) {
    std::ranges::copy(cells_in(way->cells), std::back_inserter(cells));
    if (way->at) cells.push_back(*way->at);
    const Entity* target = find_entity(match().state, way->target.value_or(0));
    if (target != nullptr && !target->reserve) cells.push_back(closest_cell(*target, user().cell()));
  }
  const Previews::Reply* reply = session_->previews.reply_to(question());
  if (reply == nullptr || ability_.target != "direction") return cells;
  for (const protocol::Preview& preview : reply->previews) {
    std::ranges::copy(preview.cells.empty() ? preview.path : cells_in(preview.cells), std::back_inserter(cells));
  }
  return cells;
}

Cell Aim::cursor() const {
  if (ability_.target == "direction" && !needs_actor()) {
    const protocol::Preview* preview = session_->previews.of(aimed().value_or(action_));
    if (preview != nullptr && !preview->path.empty()) return preview->path.back();
    return plus(user().cell(), offset_of(dir_));
  }
  const Entity* target = needs_actor() || target_ == watched_ ? find_entity(match().state, target_) : nullptr;
  return target != nullptr && !target->reserve ? closest_cell(*target, user().cell()) : cursor_;
}

Cell Aim::centre() const { return watched() != nullptr ? watched()->cell() : centre_; }

const Entity* Aim::watched() const { return find_entity(match().state, watched_); }

bool Aim::is_possible() const {
  const Entity* entity = find_entity(match().state, user_);
  return entity != nullptr && (is_look() || (entity->alive && match().state.status == "running"));
}

const Entity& Aim::user() const { return *find_entity(match().state, user_); }

std::vector<const Entity*> Aim::entities_where(const std::function<bool(const Entity&)>& fits) const {
  const protocol::State& state = match().state;
  const int floor = floor_number(state, is_look() ? centre() : user().cell());
  std::vector<const Entity*> all;
  for (const Entity& entity : state.entities) {
    if (entity.type == "object" || (!entity.reserve && floor_number(state, entity.cell()) != floor)) continue;
    if (fits(entity)) all.push_back(&entity);
  }
  std::ranges::sort(all, {}, [&](const Entity* entity) {
    return std::pair(entity->reserve ? 0 : squared(gap(user(), *entity)), entity->id);
  });
  return all;
}

std::vector<const Action*> Aim::ways() const {
  if (match().is_my_turn()) return ways_of(match(), user_, action_);
  std::vector<const Action*> all;
  if (const Previews::Reply* reply = session_->previews.reply_to(question())) {
    for (const protocol::Preview& preview : reply->previews) all.push_back(&preview.action);
  }
  return all;
}

}  // namespace fray::client::ui::detail
