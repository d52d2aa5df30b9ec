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

 private:
  std::array<std::uint8_t, 32> key_{};
};

// Takes as long wherever they differ.
bool same_secret(std::string_view given, std::string_view expected);

}  // namespace fray::host
