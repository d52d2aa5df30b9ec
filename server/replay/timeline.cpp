#include "fray/replay/timeline.hpp"

#include <fmt/core.h>

#include "fray/replay/reader.hpp"

namespace fray::replay {
namespace {

// Keyframes are spaced by the engine's own count of work, so a seek costs about the same in a duel and in a horde.
constexpr std::int64_t effort_between_keyframes = std::int64_t{2000} * engine::effort_of::actor_turn;
constexpr std::int64_t effort_of_any_step = std::int64_t{10} * engine::effort_of::actor_turn;

std::size_t bytes_of(const engine::Input& input) {
  const auto* command = std::get_if<engine::Command>(&input);
  return sizeof(input) +
         (command == nullptr ? 0 : command->action.item.size() + (command->action.slots.size() * sizeof(int)));
}

}  // namespace

engine::Facts Timeline::facts(std::int64_t step) const {
  const auto found = facts_.find(step);
  return found != facts_.end() ? found->second : engine::Facts();
}

TimelineBuilder::TimelineBuilder(Origin origin, std::size_t keyframe_budget_bytes)
    : timeline_(std::move(origin)),
      battle_(timeline_.setup_),
      budget_bytes_(keyframe_budget_bytes),
      effort_between_keyframes_(effort_between_keyframes) {
  add_keyframe();
}

void TimelineBuilder::add(RecordedInput recorded, std::optional<std::uint64_t> digest) {
  const std::int64_t step = timeline_.steps() + 1;
  if (step > limits::timeline_steps) {
    throw std::runtime_error(fmt::format("only the first {} steps can be shown", limits::timeline_steps));
  }
  if (const engine::Verdict refusal = play_again(battle_, recorded)) {
    throw std::runtime_error(fmt::format("step {} is now refused: {}", step, refusal->reason));
  }
  if (digest && battle_.digest() != *digest) {
    throw std::runtime_error(fmt::format("step {} does not play as it was recorded", step));
  }
  timeline_.input_bytes_ += bytes_of(timeline_.inputs_.emplace_back(std::move(recorded.input)));
  if (engine::Facts facts = battle_.facts(); facts != engine::Facts()) {
    timeline_.input_bytes_ += (2 * sizeof(facts)) + engine::list_bytes(facts.exhausted);
    timeline_.facts_.emplace(step, std::move(facts));
  }
  effort_ += effort_of_any_step + battle_.effort();
  if (effort_ >= effort_between_keyframes_) add_keyframe();
}

void TimelineBuilder::add_keyframe() {
  std::vector<Timeline::Keyframe>& keyframes = timeline_.keyframes_;
  keyframes.push_back({timeline_.steps(), battle_.save()});
  timeline_.keyframe_bytes_ += keyframes.back().saved.size();
  timeline_.cursor_bytes_ = std::max(timeline_.cursor_bytes_, battle_.bytes());
  effort_ = 0;
  if (timeline_.keyframe_bytes_ <= budget_bytes_) return;
  // Seeks get slower rather than memory larger.
  std::vector<Timeline::Keyframe> kept;
  timeline_.keyframe_bytes_ = 0;
  for (std::size_t index = 0; index < keyframes.size(); index += 2) {
    timeline_.keyframe_bytes_ += kept.emplace_back(std::move(keyframes[index])).saved.size();
  }
  keyframes = std::move(kept);
  effort_between_keyframes_ *= 2;
}

TimelinePointer TimelineBuilder::finish(std::string match, std::string warning, std::vector<Mark> marks) && {
  timeline_.marks_ = std::move(marks);
  timeline_.match_ = std::move(match);
  timeline_.warning_ = std::move(warning);
  return std::make_shared<const Timeline>(std::move(timeline_));
}

TimelinePointer read_timeline(std::istream& recording, const std::shared_ptr<const content::Pack>& pack) {
  Reader reader(recording, pack);
  TimelineBuilder builder(reader.origin());
  std::string warning;
  try {
    while (const auto step = reader.next())
      builder.add({step->input, step->facts, step->skills}, pack ? std::nullopt : std::optional(step->digest()));
  } catch (const std::exception& fault) {
    warning = fault.what();
  }
  return std::move(builder).finish(reader.match(), std::move(warning), reader.marks());
}

Cursor::Cursor(TimelinePointer timeline) : timeline_(std::move(timeline)), battle_(timeline_->setup_) {}

void Cursor::advance() {
  engine::require(!battle_.apply(timeline_->input(step_ + 1), timeline_->facts(step_ + 1)),
                  "a timeline's inputs apply again");
  ++step_;
}

bool Cursor::approach(std::int64_t target) {
  target = std::clamp<std::int64_t>(target, 0, timeline_->steps());
  if (step_ == target) return false;
  const auto& keyframe =
      *std::prev(std::ranges::upper_bound(timeline_->keyframes_, target, {}, &Timeline::Keyframe::step));
  if (step_ < keyframe.step || step_ > target) {
    battle_ = engine::Battle::restore(timeline_->setup_, keyframe.saved);
    step_ = keyframe.step;
  } else {
    advance();
  }
  return true;
}

void Cursor::seek(std::int64_t target) {
  while (approach(target)) {
  }
}

}  // namespace fray::replay
