#pragma once

#include <deque>
#include <map>

#include "fray/client/ui/detail/clocks.hpp"

namespace fray::client::ui::detail {

inline constexpr std::ptrdiff_t chat_lines_shown = 3;

// What the players of a match have said and pointed at. It is kept apart from the log, where blows would bury it.
class Chat {
 public:
  struct Line {
    Sentence sentence;
    Clock::time_point at;
    // Of a player's line, which a snapshot may tell again.
    std::optional<protocol::ChatLine> said;
  };

  void hear(const protocol::message::Chat& chat, Clock::time_point now);
  void hear(const Match& match, const protocol::message::PingCell& ping, Clock::time_point now);
  // Adds those of a snapshot's lines that it has not heard, each with its time, and returns how many they are.
  std::ptrdiff_t catch_up(const std::vector<protocol::ChatLine>& kept, Clock::time_point now);

  // Oldest first.
  const std::deque<Line>& lines() const { return lines_; }
  std::vector<Sentence> last_lines() const { return lines_since(Clock::time_point::min()); }
  // Those of the last lines that are still worth a place on the screen.
  std::vector<Sentence> fresh_lines(Clock::time_point now) const;
  std::vector<protocol::Cell> pings(Clock::time_point now) const;
  // A teammate's latest, once, while its line is fresh.
  std::optional<protocol::Cell> take_unseen_ping(Clock::time_point now);

 private:
  struct Ping {
    protocol::Cell cell{};
    Clock::time_point at;
  };

  void add(Line line);
  std::ptrdiff_t count_heard(const std::vector<protocol::ChatLine>& kept, bool of_team) const;
  std::vector<Sentence> lines_since(Clock::time_point since) const;

  std::deque<Line> lines_;
  // By seat.
  std::map<int, Ping> pings_;
  std::optional<int> unseen_from_;
};

}  // namespace fray::client::ui::detail
