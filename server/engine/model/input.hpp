#pragma once

#include <memory>
#include <string>
#include <variant>
#include <vector>

#include "fray/engine/model/geometry.hpp"

namespace fray::engine {

// From `travel` to `follow` they are orders: they say what a seat's actors do in turns to come.
enum class ActionKind : std::uint8_t {
  move,
  wait,
  cast,
  cancel,
  use,
  attack,
  pick_up,
  drop,
  stairs,
  choose,
  end_turn,
  travel,
  rest,
  hold,
  withdraw,
  explore,
  follow,
  put,
  give,
  march
};
constexpr auto names_of(ActionKind) {
  return name_list("move", "wait", "cast", "cancel", "use", "attack", "pick_up", "drop", "stairs", "choose", "end_turn",
                   "travel", "rest", "hold", "withdraw", "explore", "follow", "put", "give", "march");
}

inline constexpr std::string_view bag_name = "bag";
// The `slot` of a `cancel` that takes back a march.
inline constexpr int slot_of_march = -1;

// It names content by name, so that a recorded action still applies under an edited pack. In a `Command`, its ids are
// those that the seat's team knows.
struct Action {
  ActionKind kind = ActionKind::wait;
  std::optional<Direction> direction;
  int slot = 0;
  std::string item;
  // May be left out: then it is the first actor that has yet to act.
  EntityId actor = EntityId::none;
  EntityId target = EntityId::none;
  std::optional<Cell> at;
  int option = 0;
  // For `hold`: the skills to cast, and which way, if not the way that the actor last moved.
  std::vector<int> slots;
  std::optional<Direction> aim;
  // Where the item lies, if not in the bag, and its place there if it is not the first of its name.
  std::string zone;
  std::optional<int> index;
  // For `put`.
  std::string into;

  static Action move(Direction direction) { return {.kind = ActionKind::move, .direction = direction}; }
  static Action wait() { return {}; }
  static Action cast(int slot) { return {.kind = ActionKind::cast, .slot = slot}; }
  static Action cancel(int slot) { return {.kind = ActionKind::cancel, .slot = slot}; }
  static Action use(std::string item) { return {.kind = ActionKind::use, .item = std::move(item)}; }
  static Action attack(EntityId target) { return {.kind = ActionKind::attack, .target = target}; }
  static Action choose(int option) { return {.kind = ActionKind::choose, .option = option}; }

  friend bool operator==(const Action&, const Action&) = default;
};

// The actors of absent seats leave the battle until an `Enter`.
struct Start {
  std::vector<Seat> absent;
};

// Moves a real-time clock on. With no ticks, it goes on with a step that was cut off at its limit of work.
struct Advance {
  int ticks = 0;
};

struct Command {
  Seat seat{};
  Action action;
  // It waits for the seat's turn. In real time only `hold` and `withdraw` can do without.
  bool queue = false;
  // The rules treat it alike; a recording that is brought up to date lets the bot choose afresh.
  bool by_bot = false;
};

// Before the start, chooses the seat's class. After it, brings in an absent seat. An empty class is the spawn's own.
struct Enter {
  Seat seat{};
  std::string actor_class;
};

// Hands a seat to a bot, or back to its player.
struct Control {
  Seat seat{};
  bool bot = false;
};

// A seat with an open turn ran out of time, and its actors wait.
struct Timeout {
  Seat seat{};
};

struct Resign {
  Seat seat{};
};

// Ends a battle from outside, also one that has not started.
struct End {
  std::optional<std::string> winner;
};

// A backend's gift, such as a paid continue: the actor with that `ref` gets a skill's effects, at no cost.
struct Boon {
  std::string skill;
  std::string ref;
};

// All that can change a battle.
using Input = std::variant<Start, Advance, Command, Enter, Control, Timeout, Resign, End, Boon>;

enum class RefusalCode : std::uint8_t { not_your_turn, illegal_action, cancel_refused };
constexpr auto names_of(RefusalCode) { return name_list("not_your_turn", "illegal_action", "cancel_refused"); }

inline constexpr std::string_view refusal_without_target = "that needs a target";
// For a pack that gives no sentence of its own.
inline constexpr std::string_view usual_refusal = "that is not allowed now";
inline constexpr std::string_view refusal_of_failed_script = "that action's script failed; the server's log says where";

struct ScriptRefusal {
  std::string text;
  // For the log, if the script failed.
  std::optional<std::string> error;
  std::vector<std::string> printed;
};

struct Refusal {
  RefusalCode code = RefusalCode::illegal_action;
  std::string_view reason;
  // Holds the reason, if a script gave it.
  std::shared_ptr<const ScriptRefusal> of_script;
};

inline Refusal illegal(std::string_view reason) noexcept { return {RefusalCode::illegal_action, reason}; }
inline Refusal out_of_turn(std::string_view reason) noexcept { return {RefusalCode::not_your_turn, reason}; }
inline Refusal no_cancel(std::string_view reason) noexcept { return {RefusalCode::cancel_refused, reason}; }

// Empty when the input is accepted.
using Verdict = std::optional<Refusal>;

}  // namespace fray::engine
