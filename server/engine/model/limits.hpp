#pragma once

#include "fray/engine/model/types.hpp"

// Each is listed in docs/limits.md.
namespace fray::engine::limits {

// Also of amounts, stats, resources and experience.
inline constexpr Hp hp = 1'000'000'000;
inline constexpr int endless = 1'000'000'000;
inline constexpr int dice_per_roll = 100;
inline constexpr int percent = 10'000;
// Of one formula, with the named ones that it uses written out.
inline constexpr int formula_terms = 256;
// Of each, on one definition.
inline constexpr int modifiers = 32;
inline constexpr int triggers = 32;
inline constexpr int conditions = 16;
inline constexpr int aura_radius = 16;
// For one actor: its zones, and its items with a stack counted as one. Any more are not made or taken.
inline constexpr int zones = 16;
inline constexpr int separate_items = 512;
// Drawn, moved, made or shuffled. Any more stay where they are.
inline constexpr int items_moved_per_turn = 8192;
// Of a variable.
inline constexpr int list_entries = 256;
inline constexpr int text_bytes = 256;
// In Lua instructions, for each time that a script is asked whether an action is allowed.
inline constexpr int condition_work = 20'000;
// How often an action is tried for one preview, and how often for all those of one request.
inline constexpr int tries_per_preview = 512;
inline constexpr int tries_per_request = 2048;
inline constexpr int speed = 1'000'000;
inline constexpr int energy = 1'000'000;
inline constexpr int skill_slots = 32;
inline constexpr int item_count = 1'000'000;
inline constexpr int seats = 64;
inline constexpr int teams = 64;
inline constexpr int entities = 200'000;

// Of sight, ranges, areas and pushes.
inline constexpr int range = 64;
inline constexpr int movement = 32;
// Of the marches whose actors have yet to act, so many of the latest can be taken back.
inline constexpr int open_marches = 16;
inline constexpr int terrain_cost = 99;
// Of the cells that one effect changes.
inline constexpr int terrain_radius = 8;
inline constexpr int priority = 100;
inline constexpr int entity_side = 8;
inline constexpr int object_speed = 64'000;
inline constexpr int generated_side = 16;
inline constexpr int rooms = 200;
// Of statuses and cooldowns in turns, and of wind-ups and lifetimes in ticks.
inline constexpr int duration = 1'000'000;
inline constexpr int stacks = 100;
// For one actor. Any more are not applied or offered.
inline constexpr int statuses = 32;
inline constexpr int prompts = 32;
// By one effect.
inline constexpr int spawned_at_once = 64;

// A reaction to a reaction goes this deep, and one action sets off this many in all.
inline constexpr int reaction_depth = 4;
inline constexpr int reactions_per_action = 256;

inline constexpr int free_actions_per_turn = 512;
inline constexpr int free_actions_per_ai_turn = 16;
// Of one entity, and of the match.
inline constexpr int variables = 64;
// In Lua instructions: for all the scripts of one turn, and for all of a scenario's floors.
inline constexpr int script_work = 500'000;
inline constexpr int generator_work = 2'000'000;
inline constexpr int queued_commands = 8;
inline constexpr int rest_turns = 200;
inline constexpr int travel_turns = 10'000;
// How long a traveller waits for a friend to get out of the way.
inline constexpr int patient_turns = 5;
// Under loose turns: how many cells further, and for how many of a seat's turns, a contact outlasts its cause.
inline constexpr int contact_margin = 2;
inline constexpr int contact_turns = 2;
// Casts of one seat that can be cancelled at a time, and the moves that a cancel may have to play again.
inline constexpr int open_casts = 32;
inline constexpr int moves_kept = 256;
// In ticks: how far a bot that fights beside no player is counted as behind the players, or ahead.
inline constexpr int bot_arrears = 2000;

// How far paths are looked for.
inline constexpr int monster_reach = 24;
inline constexpr int seat_reach = 128;

inline constexpr int ticks_per_advance = 1000;
// Actors' turns. An object's turn counts as a quarter, and searches count by the cells that they look at.
inline constexpr int turns_per_step = 10'000;
// A replay follows recorded cuts and exhausted budgets while its own counts are within this factor of their limits.
inline constexpr int replay_tolerance = 4;
// Monsters could fight on for ever once no seat can act, so after this many full steps it is a draw.
inline constexpr int unattended_steps = 5;

}  // namespace fray::engine::limits

// Arithmetic that stays within those limits.
namespace fray::engine {

constexpr Hp as_amount(std::int64_t number) { return static_cast<Hp>(std::clamp<std::int64_t>(number, 0, limits::hp)); }
constexpr int as_stat(std::int64_t number) { return number < 0 ? -as_amount(-number) : as_amount(number); }
constexpr Hp percent_of(Hp amount, int percent) { return as_amount(std::int64_t{amount} * percent / 100); }

}  // namespace fray::engine
