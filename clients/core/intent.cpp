#include "fray/client/intent.hpp"

#include <algorithm>

#include "fray/protocol/error.hpp"

namespace fray::client {
namespace {

using protocol::Action;
using protocol::Entity;

const Entity& actor_of(const Match& match) {
  if (const Entity* actor = match.my_actor()) return *actor;
  throw protocol::Error("illegal_action", "you have no actor in this match");
}

Action cast_or_cancel(const Entity& actor, int slot) {
  const bool active = std::ranges::count(actor.active, slot) > 0;
  return {.kind = active ? "cancel" : "cast", .slot = slot};
}

// The ledger keeps the order of the casts. A skill that left no factor there counts as the earliest.
std::ptrdiff_t lateness(const Entity& actor, int slot) {
  const auto by_slot = [&](const protocol::Factor& factor) { return factor.by == actor.id && factor.slot == slot; };
  return actor.ledger.rend() - std::find_if(actor.ledger.rbegin(), actor.ledger.rend(), by_slot);
}

Action cancel_latest(const Entity& actor) {
  std::optional<int> latest;
  for (int slot = 0; slot < std::ssize(actor.skills); ++slot) {
    if (std::ranges::count(actor.active, slot) == 0 || !actor.skills[slot].cancellable) continue;
    if (!latest || lateness(actor, slot) >= lateness(actor, *latest)) latest = slot;
  }
  if (!latest) throw protocol::Error("cancel_refused", "there is nothing to cancel");
  return {.kind = "cancel", .slot = latest};
}

Action use(const Entity& actor, int index) {
  if (index < 0 || index >= std::ssize(actor.items)) throw protocol::Error("illegal_action", "you have no such item");
  return {.kind = "use", .item = actor.items[index].name};
}

}  // namespace

Action action_for(const Intent& intent, const Match& match) {
  switch (intent.kind) {
    case Intent::Kind::move:
      return {.kind = "move", .dir = intent.dir};
    case Intent::Kind::skill:
      return cast_or_cancel(actor_of(match), intent.index);
    case Intent::Kind::cancel_latest:
      return cancel_latest(actor_of(match));
    case Intent::Kind::item:
      return use(actor_of(match), intent.index);
    case Intent::Kind::wait:
      break;
  }
  return {.kind = "wait"};
}

}  // namespace fray::client
