#pragma once

#include <filesystem>
#include <optional>
#include <vector>

#include "fray/bots/kind.hpp"
#include "fray/replay/origin.hpp"
#include "fray/simulate/limits.hpp"

namespace fray::simulate {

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
  // By seat, or one for all, or none for the pack's default.
  std::vector<bots::Kind> bots;
  // A setup's JSON, or empty.
  std::string setup;
  bool maps_deaths = false;
  // Where recordings go, if they are kept.
  std::optional<std::filesystem::path> record;

  // Throws std::invalid_argument, naming what the pack does not offer.
  void check() const;

  // With the setup.
  std::shared_ptr<const engine::Scenario> rules() const;
  // One for each seat that is taken.
  std::vector<bots::Kind> bots_by_seat() const;
  replay::Origin origin_of(int match) const;
  // Matches count from 1. A server given this seed rolls the same dice.
  std::string seed_of(int match) const;
};

// These throw std::invalid_argument.
bots::Kind bot_named(std::string_view name);
// From JSON, or from the path of a file that holds it.
std::string read_setup(const std::string& typed);

}  // namespace fray::simulate
