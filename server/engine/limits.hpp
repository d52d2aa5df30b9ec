#pragma once

#include "fray/engine/types.hpp"

// Each is listed in docs/limits.md.
namespace fray::engine::limits {

inline constexpr Hp hp = 1'000'000'000;
inline constexpr int dice_per_roll = 100;
inline constexpr int percent = 10'000;
inline constexpr int speed = 1'000'000;
inline constexpr int energy = 1'000'000;
inline constexpr int skill_slots = 32;
inline constexpr int item_count = 1'000'000;
inline constexpr int seats = 64;
inline constexpr int teams = 64;
inline constexpr int free_actions_per_turn = 512;
inline constexpr int turns_per_step = 10'000;
// Monsters could fight on for ever once no seat can act, so after this many full steps it is a draw.
inline constexpr int unattended_steps = 5;

}  // namespace fray::engine::limits
