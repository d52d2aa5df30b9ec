#pragma once

#include <string_view>

#include "fray/content/pack.hpp"

namespace fray::cli::starters {

// Stands in `Starter::pack` for the name that the user chose.
inline constexpr std::string_view name_mark = "NAME";

// A small pack that `fray new` writes.
struct Starter {
  std::string_view kind;
  // A bot must be able to win it for the team "heroes", since that match is the pack's recording.
  std::string_view scenario;
  std::string_view pack;
  content::Files sheets;
  std::string_view tests;
};

}  // namespace fray::cli::starters
