#pragma once

#include <string>

#include "fray/replay/format.hpp"
#include "fray/replay/origin.hpp"

namespace fray::replay {

// Plays a match from its origin, and writes its recording.
class Recorder {
 public:
  // `history` is a JSON object for the header, or empty: when the match was played, and by whom. No replay reads it.
  Recorder(const Origin& origin, std::string_view match, std::string_view history = {});

  // A refused input is not recorded.
  [[nodiscard]] engine::Verdict apply(const engine::Input& input, std::optional<engine::Facts> recorded = {});

  const engine::Battle& battle() const { return battle_; }
  std::int64_t steps() const { return steps_; }
  // Of the latest step, without a line end.
  const std::string& line() const { return line_; }
  std::size_t bytes() const { return text_.size(); }

  // The whole recording, with its closing line.
  std::string finish() &&;

 private:
  void keep_line();

  engine::Battle battle_;
  std::int64_t steps_ = 0;
  Checksum checksum_;
  std::string line_;
  std::string text_;
};

}  // namespace fray::replay
