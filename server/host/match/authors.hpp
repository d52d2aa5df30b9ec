#pragma once

#include "fray/host/match/match_metadata.hpp"
#include "fray/store/store.hpp"

// Who played a step. The store keeps a number, which for a player is their place in `MatchMetadata::authors`, from 1.
namespace fray::host {

// For `Job::author`.
const Player& the_operator();
const Player& the_backend();

// Null stands for the server: a bot, a clock or a long run. Empty for a player who is not among the authors.
std::optional<std::int64_t> author_number(const MatchMetadata& metadata, const Player* author);
// For a player for whom the authors have no room.
inline constexpr std::int64_t unnamed_author = -3;

struct Author {
  // "player", "operator", "backend", "bot" or "server"
  std::string_view kind;
  // Null unless it is a player whose name was kept.
  const Player* player = nullptr;
};

Author author_of(const store::Step& step, const MatchMetadata& metadata);

}  // namespace fray::host
