#pragma once

#include <vector>

#include "fray/store/store.hpp"
#include "fray/support/json_writer.hpp"

namespace fray::host {

// The players' last lines, for those who were away. Each team's have slots of their own, so what drops out of the lines
// to everyone tells nothing of how much a team has said.
class RecentChat {
 public:
  static constexpr int everyone = -1;

  struct Line {
    int seat = 0;
    std::string name;
    std::string text;
    // The number of the team that it was said to, or `everyone`.
    int team = everyone;
    std::int64_t millis = 0;
    // From 0, over the whole match.
    std::int64_t number = 0;
    std::int64_t slot = 0;
  };

  RecentChat() = default;
  // Passes over lines that cannot be read.
  explicit RecentChat(const store::Chat& saved);

  // Gives the line its number and its slot, and puts it into `unsaved`.
  void add(Line line, store::Chat& unsaved);
  std::int64_t next_number() const { return lines_.empty() ? 0 : lines_.back().number + 1; }
  // The field `chat`, unless it would be empty: the lines to everyone, and those to `team` from that number on.
  void write(JsonWriter& out, int team, std::int64_t first_of_team) const;
  std::size_t bytes() const;

 private:
  // Oldest first.
  std::vector<Line> lines_;
};

}  // namespace fray::host
