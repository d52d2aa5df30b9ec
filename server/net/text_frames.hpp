#pragma once

#include <string>
#include <string_view>

namespace fray::net {

// Lines as a server's WebSocket messages, one uncompressed frame each, so that several can leave in one write.
struct TextFrames {
  std::string bytes;
  // How much of the lines they carry.
  std::size_t line_bytes = 0;
};

inline constexpr std::size_t most_framed_bytes = std::size_t{16} << 10;

// Of the first lines, up to `most_framed_bytes` of them. It stops before a line of `too_long` bytes or more.
TextFrames frame_lines(std::string_view lines, std::size_t too_long);

}  // namespace fray::net
