#include "fray/client/ui/detail/pacing.hpp"

#include <fmt/format.h>

#include "fray/client/model.hpp"
#include "fray/client/ui/detail/rounds.hpp"

namespace fray::client::ui::detail {
namespace {

namespace event = protocol::event;

// Bots can play faster than anyone watches. Beyond these, the oldest events are told at once.
constexpr std::size_t most_events_waiting = 4096;
constexpr int most_phases_waiting = 4;
constexpr int herald_beats = 11;

template <class... Kinds>
bool is_one_of(const protocol::Event& event) {
  return (std::holds_alternative<Kinds>(event) || ...);
}

// How long an event is dwelt on. Empty for one that only keeps the books, and so never waits for the one before it.
std::optional<int> beats_of(const Match& match, const protocol::Event& event) {
  // Without a map there is only the log to follow, and that takes longer than watching.
  const int slowness = match.has_map() ? 2 : 3;
  if (const auto* hp = std::get_if<event::Hp>(&event)) {
    return hp->applied == 0 && hp->effect != "damage" ? std::nullopt : std::optional(3 * slowness);
  }
  if (is_one_of<event::Moved>(event)) return 1;
  if (is_one_of<event::Marched, event::Attacked>(event)) return 2;
  if (is_one_of<event::StatusAdded, event::Died>(event)) return 2 * slowness;
  if (is_one_of<event::Cast, event::Used, event::Missed, event::Deployed, event::ChoiceDropped, event::LevelUp>(event))
    return 3 * slowness;
  if (is_one_of<event::PhaseBegan>(event)) return match.in_phases() ? herald_beats : 0;
  if (is_one_of<event::Finished, event::TurnEnded, event::Resolving, event::Reserved>(event)) return 0;
  const auto* turn = std::get_if<event::TurnOpened>(&event);
  return turn != nullptr && turn->required ? std::optional(0) : std::nullopt;
}

// The `changed` that says who is in reserve comes only at the end of the update, after the blows that hit the newcomer.
// On a map the newcomer's cell comes with it, so there it has to wait.
void switch_early(protocol::State& state, const protocol::Event& event) {
  for (protocol::Entity& entity : state.entities) {
    const auto* left = std::get_if<event::Reserved>(&event);
    const auto* came = std::get_if<event::Deployed>(&event);
    if (left != nullptr && left->id == entity.id) entity.reserve = true;
    if (came != nullptr && came->id == entity.id && state.map.empty()) entity.reserve = false;
  }
}

Herald herald_of(const Match& match, const event::PhaseBegan& began) {
  const std::string round = fmt::format("Round {}", began.round);
  if (began.team.empty()) return {{round, Tone::notice}};
  return {phase_title(match, began.team), round};
}

}  // namespace

void Pacing::hear(const Match& live, const protocol::Event& event, Clock::time_point now) {
  // In other modes only a march is slowed down, and what has to wait behind it.
  const bool is_paced = live.has_rounds() || is_one_of<event::Marched>(event) || now < due_;
  if (!shown_ && (!is_paced || live.in_real_time())) return feed_->hear(live, event);
  const bool must_wait = (now < due_ && beats_of(live, event)) || is_one_of<event::Reserved, event::Deployed>(event);
  if (!shown_ && !must_wait) return tell(live, event, now);
  if (!shown_) shown_ = live;
  waiting_.push_back(event);
  if (is_one_of<event::PhaseBegan>(event)) ++phases_waiting_;
  while (waiting_.size() > most_events_waiting || phases_waiting_ > most_phases_waiting) tell_next(now);
}

void Pacing::follow(const Match& live) {
  if (!shown_) return;
  protocol::State state = std::move(shown_->state);
  *shown_ = live;
  shown_->state = std::move(state);
}

bool Pacing::advance(Clock::time_point now) {
  bool changed = false;
  for (; shown_ && (now >= due_ || !beats_of(*shown_, waiting_.front())); changed = true) tell_next(now);
  if (herald_ && now >= herald_until_) {
    herald_.reset();
    changed = true;
  }
  if (latest_ && now >= due_) {
    latest_.reset();
    changed = true;
  }
  return changed;
}

void Pacing::skip() {
  while (shown_) tell_next(Clock::now());
  due_ = {};
  herald_.reset();
  latest_.reset();
}

void Pacing::restart() {
  shown_.reset();
  waiting_.clear();
  phases_waiting_ = 0;
  is_resolving_ = false;
  skip();
}

void Pacing::tell(const Match& match, const protocol::Event& event, Clock::time_point now) {
  feed_->hear(match, event);
  if (is_one_of<event::Resolving>(event)) is_resolving_ = true;
  const std::optional<int> beats = beats_of(match, event);
  if (!beats) return;
  due_ = now + time_of(*beats);
  latest_ = cue_for(match, event);
  herald_.reset();
  if (const auto* began = std::get_if<event::PhaseBegan>(&event)) {
    is_resolving_ = false;
    herald_ = herald_of(match, *began);
    herald_until_ = now + time_of(herald_beats);
  }
}

void Pacing::tell_next(Clock::time_point now) {
  const protocol::Event event = std::move(waiting_.front());
  waiting_.pop_front();
  if (is_one_of<event::PhaseBegan>(event)) --phases_waiting_;
  tell(*shown_, event, now);
  apply_event(shown_->state, event);
  switch_early(shown_->state, event);
  if (waiting_.empty()) shown_.reset();
}

Clock::duration Pacing::time_of(int beats) const {
  return std::chrono::duration_cast<Clock::duration>(beat_ * beats / speed_);
}

}  // namespace fray::client::ui::detail
