#include "fray/client/match.hpp"

#include <algorithm>

#include "fray/client/model.hpp"

namespace fray::client {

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
  const protocol::Entity* dead = nullptr;
  for (const protocol::Entity& entity : state.entities) {
    if (!is_mine(entity)) continue;
    if (entity.alive) return &entity;
    dead = &entity;
  }
  return dead;
}

const protocol::Orders* Match::my_orders() const {
  const auto found = std::ranges::find(state.orders, seat, &protocol::Orders::seat);
  return found == state.orders.end() ? nullptr : &*found;
}

const protocol::Player* Match::player_of(const protocol::Entity& entity) const {
  if (!entity.seat) return nullptr;
  const auto player = std::ranges::find(players, *entity.seat, &protocol::Player::seat);
  return player == players.end() ? nullptr : &*player;
}

}  // namespace fray::client
