#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

namespace fray::host {

struct Player {
  std::string id;
  std::string name;
  // The `sub` of the JWT that the player signed in with. Empty for a guest.
  std::string subject;
};

// A token is its player, signed. So none is stored, and `hello` costs no write.
class Tokens {
 public:
  explicit Tokens(std::string_view secret);

  std::string issue(const Player& player) const;
  std::optional<Player> check(std::string_view token) const;
  // The same for every sign-in of a JWT's subject, which it does not give away.
  std::string player_id(std::string_view subject) const;

  // What lets its bearer take a seat that a backend has reserved. Tickets are signed too, and so never stored.
  std::string ticket(std::string_view match, int seat) const;
  // The seat, if it is a ticket for that match.
  std::optional<int> check_ticket(std::string_view match, std::string_view ticket) const;

  // 16 bytes that only this server can derive, and that differ from those of any other purpose.
  std::string sign(std::string_view purpose, std::string_view text) const;

 private:
  std::array<std::uint8_t, 32> key_{};
};

// BLAKE2b-256, in hex.
std::string hash_of(std::string_view text);

// Takes as long wherever they differ.
bool same_secret(std::string_view given, std::string_view expected);

}  // namespace fray::host
