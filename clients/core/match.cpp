#include "fray/client/match.hpp"

#include <algorithm>

#include "fray/client/model.hpp"

namespace fray::client {
namespace {

template <class Item>
const Item* first_at(const std::vector<Item>& items, int seat) {
  const auto found = std::ranges::find_if(items, [&](const Item& item) { return item.seat == seat; });
  return found == items.end() ? nullptr : &*found;
}

}  // namespace

bool Match::is_in_party(const protocol::Entity& entity) const {
  return entity.seat && std::ranges::any_of(state.entities, [&](const protocol::Entity& other) {
           return other.seat == entity.seat && other.id != entity.id;
         });
}

std::string_view Match::control_of(int of_seat) const {
  return of_seat >= 0 && of_seat < std::ssize(state.controls) ? std::string_view(state.controls[of_seat]) : "absent";
}

bool Match::has_resigned(const protocol::Entity& entity) const {
  return entity.seat && control_of(*entity.seat) == "resigned";
}

const protocol::Entity* Match::my_actor() const {
  if (is_my_turn()) return find_entity(state, state.turn->actor);
  const protocol::Entity* best = nullptr;
  for (const protocol::Entity& entity : state.entities) {
    if (!is_mine(entity)) continue;
    if (entity.alive && !entity.reserve) return &entity;
    if (best == nullptr || !best->alive) best = &entity;
  }
  return best;
}

bool Match::has_fallen() const {
  const auto goes_on = [&](const protocol::Entity& entity) {
    return is_mine(entity) && (entity.alive || std::ranges::any_of(entity.prompts, &protocol::Prompt::required));
  };
  return my_actor() != nullptr && std::ranges::none_of(state.entities, goes_on);
}

const protocol::Entity* Match::must_answer_for() const {
  const protocol::Entity* actor = is_my_turn() && state.turn->required ? my_actor() : nullptr;
  return actor != nullptr && !actor->prompts.empty() ? actor : nullptr;
}

const protocol::Orders* Match::my_orders() const {
  const auto found = std::ranges::find(state.orders, seat, &protocol::Orders::seat);
  return found == state.orders.end() ? nullptr : &*found;
}

const protocol::Player* Match::player_of(const protocol::Entity& entity) const {
  return entity.seat ? player_at(*entity.seat) : nullptr;
}

const protocol::Player* Match::player_at(int of_seat) const { return first_at(players, of_seat); }

const protocol::Entity* Match::hero_of(int of_seat) const {
  const protocol::Entity* hero = nullptr;
  for (const protocol::Entity& entity : state.entities) {
    if (entity.seat != of_seat || entity.reserve) continue;
    // In rounds, the fallen are replaced or outlived.
    if (entity.alive || !has_rounds()) return &entity;
    if (hero == nullptr) hero = &entity;
  }
  return hero != nullptr ? hero : first_at(state.entities, of_seat);
}

bool Match::is_connected(int of_seat) const { return presence && std::ranges::count(presence->connected, of_seat) > 0; }

bool Match::has_stand_in(int of_seat) const { return control_of(of_seat) == "bot" && player_at(of_seat) != nullptr; }

bool Match::has_open_turn(int of_seat) const {
  return (state.turn && state.turn->seat == of_seat) || first_at(state.turns, of_seat) != nullptr;
}

bool Match::waits_for(int of_seat) const {
  if (!seat || has_open_turn(*seat) || !has_open_turn(of_seat)) return false;
  const auto is_my_living = [&](const protocol::Entity& entity) { return is_mine(entity) && entity.alive; };
  // The fallen wait for everyone.
  if (state.mode != "loose" || std::ranges::none_of(state.entities, is_my_living)) return true;
  return std::ranges::any_of(state.fights, [&](const std::vector<int>& fight) {
    return std::ranges::count(fight, *seat) > 0 && std::ranges::count(fight, of_seat) > 0;
  });
}

bool Match::can_hurry(int of_seat) const {
  if (!seat || paused || !waits_for(of_seat) || hurry_of(of_seat) != nullptr) return false;
  const protocol::Entity* hero = hero_of(of_seat);
  return control_of(*seat) == "player" && control_of(of_seat) == "player" && hero != nullptr &&
         hero->team == state.team;
}

const protocol::message::Clock* Match::clock_of(int of_seat) const {
  return has_open_turn(of_seat) && control_of(of_seat) != "bot" ? first_at(clocks, of_seat) : nullptr;
}

const protocol::message::Hurry* Match::hurry_of(int of_seat) const { return first_at(hurries, of_seat); }

protocol::request::Mark Match::mark_here(const std::string& note) const {
  protocol::request::Mark mark;
  if (!note.empty()) mark.note = note;
  if (playback) {
    mark.match = playback->match;
    mark.step = playback->step;
  }
  return mark;
}

}  // namespace fray::client
