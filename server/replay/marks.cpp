#include "fray/replay/marks.hpp"

#include "fray/replay/json_access.hpp"

namespace fray::replay {

using nlohmann::json;

std::string Mark::text() const {
  const std::string who = name.empty() ? "seat " + std::to_string(seat) : name;
  return note.empty() ? who : who + ": " + note;
}

std::vector<Mark> marks_in(const json& header) {
  std::vector<Mark> marks;
  for (const json& mark : member(member(header, "history"), "marks")) {
    const auto text = [&](const char* field) {
      return member(mark, field).is_string() ? mark[field].get<std::string>() : std::string();
    };
    if (!member(mark, "step").is_number_unsigned() || !member(mark, "seat").is_number_unsigned()) continue;
    marks.push_back({mark["step"], mark["seat"], text("name"), text("note")});
  }
  return marks;
}

}  // namespace fray::replay
