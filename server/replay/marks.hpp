#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include <nlohmann/json_fwd.hpp>

namespace fray::replay {

// A player's "something went wrong here".
struct Mark {
  std::int64_t step = 0;
  std::int64_t seat = 0;
  std::string name;
  std::string note;

  // `Bo: the rat hit me twice`. It is a player's own text, and not yet printable.
  std::string text() const;
};

// Of a recording's header. No rule reads them, so one that is malformed is passed over.
std::vector<Mark> marks_in(const nlohmann::json& header);

}  // namespace fray::replay
