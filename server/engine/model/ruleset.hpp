#pragma once

namespace fray::engine {

// All that differs between versions of the rules. A match keeps the one that it began with, and its pack is read under
// it too. Nothing else compares version numbers.
struct Ruleset {
  // What stores and recordings call it.
  int version = 2;

  // Digests leave out fields that have their default values, so a new field moves none.
  bool has_tagged_digests = version >= 2;
  // A replay follows the `Facts` of the match. Without them, the counts of work are rules.
  bool records_facts = version >= 2;
  // A script's depth of calls is checked at each call, and not after every few hundred of Lua's instructions.
  bool checks_depth_at_each_call = version >= 2;

  // Walls, rotation, offsets and terrain objects of a Tiled map count as Tiled shows them.
  bool reads_maps_as_drawn = version >= 2;
  // Spaces between a map's cells are no cells, and teams may not differ only in case.
  bool reads_text_as_typed = version >= 2;
  // A script means the same under every release of Lua 5.4, or is refused.
  bool has_portable_scripts = version >= 2;

  // A list of spawns comes whole or waits. Without this, an actor with no room nearby is left out.
  bool places_every_spawn = version >= 2;
  // What needs room and has none is refused or, if that would tell of the unseen, gets an event.
  bool tells_of_no_room = version >= 2;
  bool spends_negative_restores = version >= 2;
  // A shield has its amount for each stack, up to `max_stacks`.
  bool stacks_shields = version >= 2;
  // A cast is final if it could have reached something unseen, whether or not anything was there.
  bool cancels_by_knowledge = version >= 2;
  // `travel` goes any distance, round traps and past friends, and says when it is cut short.
  bool travels_with_care = version >= 2;
  // A shop that opens withdraws its customer's queued moves, which would walk past it.
  bool shops_stop_queued_moves = version >= 2;
  // AIs strike no blow that does nothing, and do not go on swapping items or casting for next to nothing.
  bool ais_skip_useless_actions = version >= 2;
  // An action is not refused for what its dice, its scripts or a secret would do to a scaled factor. The factor stays.
  bool refolds_by_knowledge = version >= 2;
  // Scripts have `print`, text and lists in variables, and all else that 1.0.0's would have failed on.
  bool has_wider_scripts = version >= 2;

  friend bool operator==(const Ruleset&, const Ruleset&) = default;
};

// New matches get this one.
inline constexpr Ruleset latest_rules;

// For a version from 1 to the latest.
constexpr Ruleset rules_of_version(int version) { return {.version = version}; }

}  // namespace fray::engine
