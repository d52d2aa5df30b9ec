#include "fray/client/ui/detail/held_keys.hpp"

#include <algorithm>

namespace fray::client::ui::detail {
namespace {

bool is_skill(Key key) { return skill_keys.find(key) != std::u32string_view::npos; }

}  // namespace

bool HeldKeys::heeds(Key key) { return is_skill(key) || direction_for(key); }

void HeldKeys::down(Key key, Clock::time_point earliest_release) {
  std::erase_if(keys_, [&](const Held& held) { return held.key == key; });
  keys_.push_back({key, earliest_release});
}

void HeldKeys::up(Key key) {
  const auto held = std::ranges::find(keys_, key, &Held::key);
  if (held != keys_.end()) held->is_up = true;
}

void HeldKeys::tap(Key key, Clock::time_point release) {
  if (is_skill(key)) {
    if (std::erase_if(keys_, [&](const Held& held) { return held.key == key; }) == 0) keys_.push_back({key});
    return;
  }

  std::erase_if(keys_, [](const Held& held) { return !is_skill(held.key); });
  keys_.push_back({key, release, true});
}

std::optional<protocol::Action> HeldKeys::changed_action(const protocol::State& state, Clock::time_point now) {
  std::erase_if(keys_, [&](const Held& held) { return held.is_up && now >= held.earliest_release; });
  protocol::Action action{.kind = "hold", .dir = direction_of(state, heading())};
  for (const Held& held : keys_) {
    if (!is_skill(held.key)) continue;
    if (!action.slots) action.slots.emplace();
    action.slots->push_back(static_cast<int>(skill_keys.find(held.key)));
    action.aim = direction_of(state, offset_of(aim_.value_or("")));
  }
  if (action == last_sent_) return {};
  return last_sent_ = action;
}

Cell HeldKeys::heading() const {
  Cell sum{};
  for (const Held& held : keys_) sum = plus(sum, offset_of(direction_for(held.key).value_or("")));
  return sum;
}

}  // namespace fray::client::ui::detail
