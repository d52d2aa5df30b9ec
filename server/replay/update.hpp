#pragma once

#include <istream>

#include "fray/content/pack.hpp"
#include "fray/replay/outcomes.hpp"
#include "fray/replay/reader.hpp"

namespace fray::replay {

struct Updated {
  std::string recording;
  Outcomes outcomes;
  // The first step that is refused or has other events; 0 if there is none.
  std::int64_t first_change = 0;
  // Of bots and of the clock, for which the match no longer has a place.
  std::int64_t inputs_passed_over = 0;
  // The old lines whose inputs it lacks, or empty; and which is the first of them, and why.
  std::string rest;
  std::string refusal;

  bool loses_its_ending() const { return outcomes.was.is_finished && !outcomes.now.is_finished; }
};

// What happens where a player's input no longer applies, and where a match that ended now needs more of them.
enum class Gaps : std::uint8_t { end_it, go_to_bots };

// Records the same players' inputs under the latest rules, and under `pack` if there is one. Bots choose afresh
// after the first change. Throws on a recording that is not whole.
Updated update(std::istream& recording, const std::shared_ptr<const content::Pack>& pack, Gaps gaps = Gaps::end_it);
// The same under just that pack and its rules, for a reader that has the recorded one.
Updated update(Reader& reader, const std::shared_ptr<const content::Pack>& pack, Gaps gaps);

}  // namespace fray::replay
