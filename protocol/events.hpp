#pragma once

#include <string_view>
#include <variant>

#include "fray/protocol/state.hpp"

// What an update is made of. docs/protocol.md says what each does to the state.
namespace fray::protocol {
namespace event {

struct Started {
  static constexpr std::string_view event = "started";
};

struct Tick {
  static constexpr std::string_view event = "tick";
  std::int64_t tick = 0;
};

struct TurnOpened : Turn {
  static constexpr std::string_view event = "turn";
};

struct Legal {
  static constexpr std::string_view event = "legal";
  std::vector<Action> actions;
};

struct TurnEnded {
  static constexpr std::string_view event = "turn_ended";
  int id = 0;
};

struct Moved {
  static constexpr std::string_view event = "moved";
  int id = 0;
  Cell from{};
  Cell to{};
};

struct Attacked {
  static constexpr std::string_view event = "attacked";
  int id = 0;
  int target = 0;
  bool counter = false;
};

struct Cast {
  static constexpr std::string_view event = "cast";
  int id = 0;
  int slot = 0;
  std::string skill;
};

struct Cancelled {
  static constexpr std::string_view event = "cancelled";
  int id = 0;
  int slot = 0;
  std::string skill;
};

struct Used {
  static constexpr std::string_view event = "used";
  int id = 0;
  std::string item;
  int left = 0;
};

struct Hp : Factor {
  static constexpr std::string_view event = "hp";
  int id = 0;
  int max_hp = 0;
};

struct Settled {
  static constexpr std::string_view event = "settled";
  int id = 0;
};

struct Died {
  static constexpr std::string_view event = "died";
  int id = 0;
};

struct Spawned {
  static constexpr std::string_view event = "spawned";
  Entity entity;
};

struct Revised {
  static constexpr std::string_view event = "revised";
  Entity entity;
};

struct Removed {
  static constexpr std::string_view event = "removed";
  int id = 0;
};

struct Finished {
  static constexpr std::string_view event = "finished";
  std::optional<std::string> winner;
  std::string reason;
};

}  // namespace event

using Event = std::variant<event::Started, event::Tick, event::TurnOpened, event::Legal, event::TurnEnded, event::Moved,
                           event::Attacked, event::Cast, event::Cancelled, event::Used, event::Hp, event::Settled,
                           event::Died, event::Spawned, event::Revised, event::Removed, event::Finished>;

}  // namespace fray::protocol
