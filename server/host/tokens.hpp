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
};

// A token is its player, signed. So none is stored, and `hello` costs no write.
class Tokens {
 public:
  explicit Tokens(std::string_view secret);

  std::string issue(const Player& player) const;
  std::optional<Player> check(std::string_view token) const;

 private:
  std::array<std::uint8_t, 32> key_{};
};

}  // namespace fray::host
