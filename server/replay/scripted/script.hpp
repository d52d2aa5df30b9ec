#pragma once

#include <filesystem>

#include "fray/replay/verify.hpp"

// Tests that a pack's author writes by hand. docs/replays.md has their form.
namespace fray::replay {

struct TestResult {
  // Empty if the file as a whole is at fault.
  std::string name;
  Report report;
  // As far as it got. Empty if it could not start, or has a position, from which no recording can begin.
  std::string recording;
  // By its scripts.
  std::vector<std::string> printed;
  bool has_position = false;
};

enum class Recordings : std::uint8_t { kept, dropped };

// Runs those of a file's tests whose names hold `filter`. `file` only labels the text.
std::vector<TestResult> run_script(const std::string& file, std::string_view text,
                                   const std::shared_ptr<const content::Pack>& pack, std::string_view filter = {},
                                   Recordings recordings = Recordings::kept);

}  // namespace fray::replay
