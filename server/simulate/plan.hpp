#pragma once

#include <filesystem>
#include <optional>
#include <vector>

#include "fray/bots/bot.hpp"
#include "fray/content/pack.hpp"

namespace fray::simulate {

// Each is listed in docs/limits.md.
namespace limits {
inline constexpr int matches = 10'000'000;
inline constexpr int threads = 256;
inline constexpr int default_steps = 20'000;
}  // namespace limits

// All that decides a simulation's result.
struct Plan {
  std::shared_ptr<const content::Pack> pack;
  std::string scenario;
  std::string seed = "1";
  int matches = 1;
  int max_steps = limits::default_steps;
  // How many seats are taken. By default, all.
  std::optional<int> seats;
  // By seat. Seats past the end draw theirs.
  std::vector<std::string> classes;
  // By seat, or one for all.
  std::vector<bots::Kind> bots{bots::Kind::search};
// Where recordings go, if they are kept.
  std::optional<std::filesystem::path> record;

  // Throws std::invalid_argument, naming what the pack does not offer.
  void check() const;

  const engine::Scenario& rules() const;
  // Matches count from 1. A server given this seed rolls the same dice.
  std::string seed_of(int match) const;
};

}  // namespace fray::simulate
