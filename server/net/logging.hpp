#pragma once

#include <cstdint>
#include <string>

namespace fray::net {

enum class LogFormat : std::uint8_t { text, json };

// Sends the log to stderr, one line to an entry whatever its text holds. An entry that starts with "match CODE" gets
// that code as a field in JSON.
void start_logging(const std::string& level, LogFormat format);

}  // namespace fray::net
