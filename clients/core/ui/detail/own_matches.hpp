#pragma once

#include <set>

#include "fray/client/client.hpp"
#include "fray/client/ui/detail/clocks.hpp"

namespace fray::client::ui::detail {

inline bool waits_for_player(const protocol::MatchInfo& match) { return match.your_turn && !match.paused; }

// The matches in which the player has a seat, kept up to date beside whatever is on the screen. It has all that are
// running, since the oldest may be the one that waits, and the rest a page at a time.
class OwnMatches {
 public:
  void refresh() { is_wanted_ = true; }
  void fetch_more();
  void hear(const protocol::message::YourTurn& turn, Clock::time_point now);
  // What was listed of the match that the player has just been in is out of date.
  void forget_turn_in(std::string_view code);
  // Takes in an answer, and sends the request that is due. Returns whether the list has changed.
  bool advance(Client& client, Clock::time_point now);

  bool is_busy() const { return is_wanted_ || next_ || is_asking_; }
  bool has_more() const { return !after_.empty(); }
  // Those that wait for the player, the most urgent first; then the others that go on; then those that are over.
  const std::vector<protocol::MatchInfo>& all() const { return matches_; }
  // Those where a clock or another player waits. A game that is played alone can always wait.
  std::vector<const protocol::MatchInfo*> calling(std::string_view apart_from) const;
  // "It is your turn in Duel (K7Q2M9XA): press O." Empty once the player has looked.
  Sentence news(std::string_view apart_from) const;
  void mark_seen();

 private:
  bool take(const Answer& answer, Clock::time_point now);

  std::vector<protocol::MatchInfo> matches_;
  // The cursor for `fetch_more`.
  std::string after_;
  std::set<std::string> seen_;

  bool is_wanted_ = false;
  Clock::time_point due_ = Clock::time_point::max();
  // The request that is under way, or goes next.
  std::optional<protocol::request::Matches> next_;
  bool is_asking_ = false;
  std::optional<Answer> answer_;
  std::vector<protocol::MatchInfo> gathered_;
  int pages_ = 0;
};

}  // namespace fray::client::ui::detail
