#pragma once

#include <optional>
#include <string>

#include "fray/client/client.hpp"

namespace fray::terminal {

struct Options {
  std::string connect{protocol::default_address};
  client::Options link;
  std::optional<std::string> name;
  // At most one of these three. With none, the menu opens.
  std::optional<std::string> join;
  std::optional<std::string> create;
  std::optional<std::string> spectate;
};

// Returns when the player quits. What it throws is for the player to read; the terminal is restored by then.
void play(const Options& options);

}  // namespace fray::terminal
