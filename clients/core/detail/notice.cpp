#include "fray/client/detail/notice.hpp"

#include <algorithm>

#include <nlohmann/json.hpp>

#include "fray/support/json_reading.hpp"

namespace fray::client::detail {

Notice read_notice(std::string_view line) {
  constexpr std::int64_t longest_heartbeat_ms = 86'400'000;
  nlohmann::json fields = nlohmann::json::parse(line);
  const auto text = [&](const char* name) { return fields[name].is_string() ? fields[name].get<std::string>() : ""; };
  const std::int64_t heartbeat_ms = whole_number(fields["heartbeat_ms"]).value_or(0);
  return {text("type"), text("reason"), text("message"),
          std::chrono::milliseconds(std::clamp<std::int64_t>(heartbeat_ms, 0, longest_heartbeat_ms))};
}

}  // namespace fray::client::detail
