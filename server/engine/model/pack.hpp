#pragma once

#include <functional>
#include <set>

#include "fray/engine/model/ability.hpp"
#include "fray/engine/model/mechanisms.hpp"
#include "fray/engine/model/ruleset.hpp"
#include "fray/engine/model/scenario.hpp"
#include "fray/engine/model/table.hpp"
#include "fray/engine/model/terrain_kind.hpp"

// A game's content. It is immutable once loaded and outlives every battle that uses it, so state may point into it.
namespace fray::engine {

struct ScriptCall;
struct ScriptResult;

// One of a pack's functions: see script.hpp. It may be run on several threads at once.
struct Script : Definition {
  std::function<ScriptResult(const ScriptCall&)> run;
  // It may call `fray.refuse`.
  bool may_refuse = false;
};

// Every pack has the stats `max_hp` and `speed`, whose base values are the actor's `hp` and `speed`.
enum class StatRole : std::uint8_t { plain, max_hp, speed };

struct Stat : Definition {
  StatRole role = StatRole::plain;
  // For an actor that does not list it.
  int base = 0;
};

// Mana, ammunition, gold. Both amounts are without dice.
struct Resource : Definition {
  std::optional<Formula> max;
  // At the start of each of its holder's turns.
  Formula regen;
};

// Its modifiers, such as armour, are for all damage of its type.
struct DamageType : Definition {
  Passives passives;
};

// For other formulas to use.
struct NamedFormula : Definition {
  std::string text;
};

// What applying a status does to an actor that has it. `stack` also refreshes.
enum class Stacking : std::uint8_t { refresh, extend, stack, ignore };
constexpr auto names_of(Stacking) { return name_list("refresh", "extend", "stack", "ignore"); }

struct StatusKind : Definition {
  Look look;
  // How many of its bearer's turns that begin with it; 0 is the rest of this turn. Absent for a lasting one.
  std::optional<int> turns;
  Stacking stacking = Stacking::refresh;
  int max_stacks = limits::stacks;
  bool harmful = false;

  bool stun = false;
  bool invincible = false;
  // The damage that it absorbs before it ends. Without dice.
  std::optional<Formula> shield;
  Passives passives;
};

// A projectile, a trap, a patch of fire, a shop's counter.
struct ObjectKind : Definition {
  Look look;
  Size size;
  // Thousandths of a cell each tick, when fired.
  int speed = cell_units;
  // How many actors it passes through, and how often it rebounds. `true` in a pack is `limits::endless`.
  int pierce = 0;
  int bounce = 0;
  std::optional<int> lifetime_ticks;
  // It hits those who stay in it again this often.
  std::optional<int> repeat_ticks;
  // An object without a team hits everyone.
  Side hits = Side::enemies;
  Effects on_hit;
  // Where it ends, unless it left the field.
  Effects on_expire;
  Variables variables;
  Passives passives;
};

// Its name is empty.
struct Option : Definition {
  Tally<Resource> price;
  Effects effects;
  std::vector<Condition> conditions;
  // It is offered beside any that are drawn.
  bool is_always_offered = false;
};

struct Prompt : Definition {
  std::vector<Option> options;
  // It stays open after a choice, and closes with the turn.
  bool shop = false;
  // Its seat can do nothing else until it has answered, and the battle waits for that.
  bool is_required = false;
  // Its one option is on offer once for each actor in its holder's reserve, and is aimed at that actor.
  bool is_of_reserve = false;
};

struct Level {
  // The total needed; it rises from level to level.
  int experience = 0;
  Effects effects;
};

struct Loot {
  // One of these two.
  const Ability* item = nullptr;
  const Table* table = nullptr;
  int count = 1;
  int chance = 100;
};

// How an actor without a seat chooses what to do.
enum class Ai : std::uint8_t { idle, wander, guard, chase, follow };
constexpr auto names_of(Ai) { return name_list("idle", "wander", "guard", "chase", "follow"); }

struct ActorKind : Definition {
  Look look;
  Size size;
  Hp max_hp = 1;
  int speed = 100;
  // Only plain stats.
  Tally<Stat> stats;
  // Which it has, and how much at first.
  Tally<Resource> resources;

  Attack attack;
  Odds odds;
  int move_cost = standard_cost;
  int attack_cost = standard_cost;
  // What it may spend on one march. Without dice. One that has this takes no steps.
  std::optional<Formula> movement;
  bool counter = false;
  bool advance = false;

  std::vector<const Ability*> skills;
  Tally<Ability> items;
  // In the pack's order. An entry for the bag has items with variables of their own.
  std::vector<ZoneContents> zones;
  Variables variables;
  bool can_give = false;
  // Statuses that it has for good.
  std::vector<const StatusKind*> traits;
  // From level 2 on.
  std::vector<Level> levels;

  Passives passives;

  Ai ai = Ai::idle;
  // In its place.
  const Script* ai_script = nullptr;
  // How far its AI sees. By default, the scenario's `sight` under fog and without limit otherwise.
  std::optional<int> sight;
  int keep_range = 0;
  // Percent of its HP.
  int flee_below = 0;

  // Given to each living seated actor of its killer's team.
  int experience = 0;
  std::vector<Loot> loot;
  bool leaves_corpse = true;
};

// An image of equal tiles, numbered from 0 in reading order.
struct Tileset {
  std::string file;
  // SHA-256 of the file, in hexadecimal.
  std::string hash;
  Size tile;
  int tiles = 0;
  std::map<Tile, int> terrain;
};

struct Pack : Definition {
  // The version under which it was read, and under which its battles are played.
  Ruleset ruleset;
  DeathRule death = DeathRule::at_once;
  int critical_percent = 200;
  const DamageType* default_damage_type = nullptr;
  std::optional<Tileset> tileset;
  Catalog<Script> scripts;
  Catalog<Table> tables;
  Catalog<Stat> stats;
  Catalog<Resource> resources;
  Catalog<VariableKind> variables;
  Catalog<NamedFormula> formulas;
  Catalog<Zone> zones;
  Catalog<DamageType> damage_types;
  Catalog<StatusKind> statuses;
  Catalog<ObjectKind> objects;
  Catalog<TerrainKind> terrain;
  TileKinds tiles;
  Catalog<Prompt> prompts;
  Catalog<Ability> skills;
  Catalog<Ability> items;
  Catalog<ActorKind> actors;
  Catalog<Scenario> scenarios;
  // All that its definitions have.
  std::set<std::string, std::less<>> known_tags;
  Mechanisms uses;
};

}  // namespace fray::engine
