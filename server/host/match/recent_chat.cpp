#include "fray/host/match/recent_chat.hpp"

#include <algorithm>

#include <nlohmann/json.hpp>
#include <spdlog/spdlog.h>

#include "fray/host/base/limits.hpp"

namespace fray::host {

NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(RecentChat::Line, seat, name, text, team, millis, number, slot)

RecentChat::RecentChat(const store::Chat& saved) {
  for (const auto& entry : saved) {
    try {
      lines_.push_back(nlohmann::json::parse(entry.second));
    } catch (const nlohmann::json::exception&) {
      spdlog::warn("a stored line of chat cannot be read");
    }
  }
  std::ranges::sort(lines_, {}, &Line::number);
}

void RecentChat::add(Line line, store::Chat& unsaved) {
  line.number = next_number();
  const std::int64_t kept = std::ranges::count(lines_, line.team, &Line::team);
  if (kept < limits::kept_chat_lines) {
    line.slot = (std::int64_t{line.team - everyone} * limits::kept_chat_lines) + kept;
  } else {
    const auto oldest = std::ranges::find(lines_, line.team, &Line::team);
    line.slot = oldest->slot;
    lines_.erase(oldest);
  }
  unsaved[line.slot] = nlohmann::json(line).dump();
  lines_.push_back(std::move(line));
}

void RecentChat::write(JsonWriter& out, int team, std::int64_t first_of_team) const {
  const auto is_shown = [&](const Line& line) {
    return line.team == everyone || (line.team == team && line.number >= first_of_team);
  };
  if (std::ranges::none_of(lines_, is_shown)) return;
  out.key("chat").array(lines_, [&](const Line& line) {
    if (!is_shown(line)) return;
    out.object([&] {
      out.field("seat", line.seat);
      out.field("name", line.name);
      out.field("text", line.text);
      if (line.team != everyone) out.field("team", true);
      out.field("time", format_date(date_at(line.millis)));
    });
  });
}

std::size_t RecentChat::bytes() const {
  std::size_t bytes = lines_.capacity() * sizeof(Line);
  for (const Line& line : lines_) bytes += line.name.size() + line.text.size();
  return bytes;
}

}  // namespace fray::host
