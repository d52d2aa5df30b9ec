#pragma once

#include <istream>
#include <string>
#include <vector>

#include "fray/replay/reader.hpp"

namespace fray::replay {

struct Comparison {
  // Their inputs and results, whatever their packs look like.
  bool play_alike = true;
  // Printable: how their origins differ, where they part, and how each ends.
  std::vector<std::string> lines;
};

// Compares what two files say. A damaged one is compared as far as it is whole, and is like no other.
Comparison compare(Reader& was, Reader& now);

}  // namespace fray::replay
