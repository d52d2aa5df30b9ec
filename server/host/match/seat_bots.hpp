#pragma once

#include <map>

#include "fray/bots/kind.hpp"
#include "fray/host/match/match_record.hpp"

namespace fray::bots {
class Bot;
}

namespace fray::host {

// The bots that play a match's seats. One thinks at a time, a little at each call, so that the `Pacer` can stop at the
// end of a slice. What they have in mind is not stored: after a restart they think again.
class SeatBots {
 public:
  // `usual` is the server's kind, for a match whose creator named none.
  explicit SeatBots(std::optional<bots::Kind> usual);
  ~SeatBots();

  // After each step.
  void watch(const MatchRecord& record);
  // Empty if none has anything to do, or while one `is_thinking`.
  std::optional<engine::Command> think(const MatchRecord& record);
  bool is_thinking() const { return thinker_.has_value(); }
  std::size_t bytes() const;

 private:
  bots::Kind kind_for(const MatchRecord& record) const;
  bots::Bot& bot_of(const MatchRecord& record, engine::Seat seat);

  std::optional<bots::Kind> usual_;
  std::map<engine::Seat, std::unique_ptr<bots::Bot>> bots_;
  std::optional<engine::Seat> thinker_;
};

}  // namespace fray::host
