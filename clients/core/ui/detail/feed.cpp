#include "fray/client/ui/detail/feed.hpp"

#include <algorithm>
#include <utility>

#include <fmt/format.h>

namespace fray::client::ui::detail {
namespace {

constexpr std::size_t most_log_lines = 500;
constexpr std::size_t most_cues = 4096;

}  // namespace

void Feed::follow(const std::string& code) {
  if (code == code_) return;
  code_ = code;
  restart();
}

void Feed::restart() {
  log_.clear();
  last_said_.clear();
  fatal_blow_.clear();
  casts_.clear();
  cues_ = {Cue{}};
}

void Feed::hear(const Match& match, const protocol::Event& event) {
  follow(match.code);
  if (auto sentence = narrate(match, event)) {
    const auto* hp = std::get_if<protocol::event::Hp>(&event);
    if (hp != nullptr && hp->applied != 0 && sentence->tone == Tone::bad) fatal_blow_ = sentence->text;
    say(std::move(*sentence));
  }
  if (auto cue = cue_for(match, event); cue && cues_.size() < most_cues) cues_.push_back(std::move(*cue));
  const auto* cast = std::get_if<protocol::event::Cast>(&event);
  if (cast == nullptr || !match.is_my_turn()) return;
  std::erase(casts_, Cast{cast->id, cast->slot});
  casts_.push_back({cast->id, cast->slot});
}

void Feed::say(Sentence sentence) {
  if (sentence.text == last_said_ && !log_.empty()) {
    log_.back().text = fmt::format("{} (×{})", last_said_, ++times_said_);
    return;
  }
  last_said_ = sentence.text;
  times_said_ = 1;
  log_.push_back(std::move(sentence));
  if (log_.size() > most_log_lines) log_.pop_front();
}

std::vector<Cue> Feed::take_cues() { return std::exchange(cues_, {}); }

std::ptrdiff_t Feed::cast_number(Cast cast) const {
  return casts_.rend() - std::find(casts_.rbegin(), casts_.rend(), cast);
}

}  // namespace fray::client::ui::detail
