#include "fray/client/ui/detail/own_matches.hpp"

#include <algorithm>
#include <utility>

#include <fmt/format.h>

namespace fray::client::ui::detail {
namespace {

using protocol::MatchInfo;

constexpr int most_running_pages = 20;
// Notices that come together cost one listing.
constexpr std::chrono::milliseconds pause_after_notice{200};
// Nothing tells of a turn that has expired, or of a match that has ended.
constexpr std::chrono::seconds pause_between_listings{60};
constexpr std::chrono::seconds pause_after_refusal{5};

bool goes_on_by_itself(const MatchInfo& match) { return !match.deadline.empty() || match.players.size() > 1; }

// The server writes all times alike, so they sort as text.
auto urgency_of(const MatchInfo& match) {
  const bool waits = waits_for_player(match);
  return std::tuple(!waits, match.status == "finished", waits && match.deadline.empty(),
                    waits ? std::string_view(match.deadline) : std::string_view());
}

}  // namespace

void OwnMatches::fetch_more() {
  if (is_busy()) return;
  gathered_ = matches_;
  next_ = {.mine = true, .after = after_};
}

void OwnMatches::hear(const protocol::message::YourTurn& turn, Clock::time_point now) {
  seen_.erase(turn.match);
  due_ = std::min(due_, now + pause_after_notice);
}

void OwnMatches::forget_turn_in(std::string_view code) {
  const auto match = std::ranges::find(matches_, code, &MatchInfo::match);
  if (match != matches_.end()) match->your_turn = false;
}

bool OwnMatches::advance(Client& client, Clock::time_point now) {
  const bool changed = answer_ && take(*std::exchange(answer_, {}), now);
  if (is_asking_ || client.link() != Link::connected) return changed;
  if (is_wanted_ || (!next_ && now >= due_)) {
    is_wanted_ = false;
    due_ = Clock::time_point::max();
    gathered_.clear();
    pages_ = 0;
    next_ = {.mine = true, .status = "running"};
  }
  is_asking_ = next_.has_value();
  if (next_) client.send(*next_, [this](const Answer& answer) { answer_ = answer; });
  return changed;
}

bool OwnMatches::take(const Answer& answer, Clock::time_point now) {
  is_asking_ = false;
  const bool was_for_running = std::exchange(next_, {}).value().status.has_value();
  if (answer.refusal) due_ = std::min(due_, now + pause_after_refusal);
  if (answer.refusal || is_wanted_) return false;
  for (const MatchInfo& match : answer.ok.matches) {
    if (std::ranges::count(gathered_, match.match, &MatchInfo::match) == 0) gathered_.push_back(match);
  }
  if (was_for_running) {
    next_ = {.mine = true};
    if (!answer.ok.next.empty() && ++pages_ < most_running_pages)
      next_ = {.mine = true, .status = "running", .after = answer.ok.next};
    return false;
  }
  matches_ = std::exchange(gathered_, {});
  after_ = answer.ok.next;
  std::ranges::stable_sort(matches_, {}, urgency_of);
  const auto can_change = [](const MatchInfo& match) { return match.status != "finished" && goes_on_by_itself(match); };
  if (std::ranges::any_of(matches_, can_change)) due_ = std::min(due_, now + pause_between_listings);
  return true;
}

std::vector<const MatchInfo*> OwnMatches::calling(std::string_view apart_from) const {
  std::vector<const MatchInfo*> found;
  for (const MatchInfo& match : matches_) {
    if (waits_for_player(match) && match.match != apart_from && goes_on_by_itself(match)) found.push_back(&match);
  }
  return found;
}

Sentence OwnMatches::news(std::string_view apart_from) const {
  const std::vector<const MatchInfo*> found = calling(apart_from);
  if (std::ranges::all_of(found, [&](const MatchInfo* match) { return seen_.contains(match->match); })) return {};
  const std::string where = found.size() == 1
                                ? fmt::format("{} ({})", capitalised(found.front()->title), found.front()->match)
                                : fmt::format("{} matches", found.size());
  return {fmt::format("It is your turn in {}: press O.", where), Tone::good};
}

void OwnMatches::mark_seen() {
  seen_.clear();
  for (const MatchInfo* match : calling({})) seen_.insert(match->match);
}

}  // namespace fray::client::ui::detail
