#pragma once

#include <string>
#include <variant>

#include "fray/engine/geometry.hpp"

namespace fray::engine {

enum class ActionKind : std::uint8_t { move, wait, cast, cancel, use };
constexpr auto names_of(ActionKind) { return name_list("move", "wait", "cast", "cancel", "use"); }

// It names content by name, so that a recorded action still applies under an edited pack.
struct Action {
  ActionKind kind = ActionKind::wait;
  Direction direction = Direction::n;
  int slot = 0;
  std::string item;
  // May be left out: then it is the actor whose turn it is.
  EntityId actor = EntityId::none;

  static Action move(Direction direction) { return {.kind = ActionKind::move, .direction = direction}; }
  static Action wait() { return {}; }
  static Action cast(int slot) { return {.kind = ActionKind::cast, .slot = slot}; }
  static Action cancel(int slot) { return {.kind = ActionKind::cancel, .slot = slot}; }
  static Action use(std::string item) { return {.kind = ActionKind::use, .item = std::move(item)}; }

  friend bool operator==(const Action&, const Action&) = default;
};

struct Start {};

// Goes on with a step that was cut off at its limit of turns.
struct Advance {};

struct Command {
  Seat seat{};
  Action action;
};

// All that can change a battle.
using Input = std::variant<Start, Advance, Command>;

enum class RefusalCode : std::uint8_t { not_your_turn, illegal_action, cancel_refused };
constexpr auto names_of(RefusalCode) { return name_list("not_your_turn", "illegal_action", "cancel_refused"); }

struct Refusal {
  RefusalCode code = RefusalCode::illegal_action;
  std::string_view reason;
};

constexpr Refusal illegal(std::string_view reason) { return {RefusalCode::illegal_action, reason}; }

// Empty when the input is accepted.
using Verdict = std::optional<Refusal>;

}  // namespace fray::engine
