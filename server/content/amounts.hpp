#pragma once

#include "fray/content/node.hpp"

namespace fray::content {

// What an amount may hold depends on where it stands.
enum class AmountUse : std::uint8_t {
  effect,
  // It may take a share of the damage `dealt`.
  reaction,
  without_dice,
  // Without dice, and `80%` is just 80.
  odds,
};

// Terms joined by + and -: at most one roll (`2d6`, `d4`), whole numbers, a percentage of the target's maximum HP
// (`25%`), and stats (`strength`, `2*strength`, `50% target.armor`).
std::optional<engine::Amount> read_amount(const Node& node, const engine::Pack& pack, AmountUse use);

// Whether an amount could name a stat so.
bool is_stat_name(std::string_view name);

}  // namespace fray::content
