#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "fray/replay/narration.hpp"

namespace fray::replay {

struct Change {
  // Its keys and indexes, joined by dots.
  std::string field;
  // As JSON.
  std::string was = "null";
  std::string now = "null";
  // `applied was 12, is now 14`
  std::string text;
};

// Up to `most` fields in which two values differ.
std::vector<Change> changes_between(const nlohmann::json& was, const nlohmann::json& now, std::size_t most);

struct Difference : Change {
  // From 1; 0 if the events agree.
  std::size_t event = 0;
  // Whose state differs, if that is known: `rat #5` or `the match`.
  std::string subject;

  // Then the cause may show only in a later step.
  bool is_only_in_state() const { return field == "digest" || !subject.empty(); }
};

// Of two lines of one step, apart from fields that only the second has. Their digests may be of different versions.
bool have_same_events(std::string_view was, std::string_view now);

// The first thing in which two lines of one step differ in meaning. Its text names the event too:
// `event 2, hp of orc #5: applied was 12, is now 14`.
std::optional<Difference> first_difference(std::string_view was, std::string_view now, Names names);

}  // namespace fray::replay
