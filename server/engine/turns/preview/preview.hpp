#pragma once

#include <optional>
#include <vector>

#include "fray/engine/turns/history.hpp"
#include "fray/engine/world/world.hpp"

// What an action would do. The ordinary rules play it, in the world as its team knows it, for each way in which the
// dice could fall.
namespace fray::engine {

struct Range {
  Hp least = 0;
  Hp most = 0;
};

// All the changes of HP of one kind, and with one cause, that one actor may make to another.
struct Blow {
  EntityId by = EntityId::none;
  EntityId target = EntityId::none;
  Change change = Change::damage;
  Cause cause = Cause::attack;
  std::optional<int> hit;
  int critical = 0;
  // Of their sum, where there is any.
  Range amount;
  bool is_certain = false;
};

struct Reached {
  EntityId id = EntityId::none;
  Range hp;
  std::vector<const Definition*> statuses;
};

// Its action is in the team's ids, and all else in true ones.
struct Preview {
  Action action;
  std::vector<Run> cells;
  std::vector<Cell> path;
  std::vector<Reached> recipients;
  std::vector<Blow> blows;
  bool is_delayed = false;
  bool is_uncertain = false;
};

struct PreviewAnswer {
  Verdict refusal;
  std::vector<Preview> previews;
  Effort effort = 0;
};

enum class Aims : std::uint8_t { as_given, every };

// For a seat that is in play. A command that is to be queued is previewed as if it could run now. With `Aims::every`
// it gives one for each legal aim, nearest first, for as long as its share of work lasts.
PreviewAnswer preview_of(const World& world, const History& history, const Command& command, Aims aims);

}  // namespace fray::engine
