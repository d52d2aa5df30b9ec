#pragma once

#include "fray/host/match/audience.hpp"
#include "fray/host/match/match_record.hpp"

namespace fray::host {

struct FeedTerms {
  // A backend reads the feed. Without one, only players who are away need to hear of a turn.
  bool includes_followers = false;
  // Whose request is being answered, or null. One who joins is in the audience only after the commit.
  const Player* asker = nullptr;
};

// The feed's entries for the turns that `next` has, and that the record's stored agenda lacks.
std::vector<store::Turn> opened_turns(const MatchRecord& record, const Agenda& next, const Audience& audience,
                                      const FeedTerms& terms, Date now);

// What the entry's player is sent. Empty if they were following the match.
std::string your_turn_line(const std::string& entry);

}  // namespace fray::host
