#include "fray/net/text_frames.hpp"

namespace fray::net {
namespace {

// RFC 6455, section 5.2.
constexpr char final_text_frame = '\x81';
constexpr std::size_t length_in_two_bytes = 126;
// For the headers of an update and its answer.
constexpr std::size_t usual_header_bytes = 8;

}  // namespace

TextFrames frame_lines(std::string_view lines, std::size_t too_long) {
  TextFrames frames;
  std::string_view rest = lines.substr(0, most_framed_bytes);
  for (std::size_t length = rest.find('\n'); length < too_long; length = rest.find('\n')) {
    if (frames.bytes.empty()) frames.bytes.reserve(rest.size() + usual_header_bytes);
    frames.bytes += final_text_frame;
    if (length < length_in_two_bytes) {
      frames.bytes += static_cast<char>(length);
    } else {
      frames.bytes +=
          {static_cast<char>(length_in_two_bytes), static_cast<char>(length >> 8), static_cast<char>(length)};
    }
    frames.bytes += rest.substr(0, length);
    frames.line_bytes += length + 1;
    rest.remove_prefix(length + 1);
  }
  return frames;
}

}  // namespace fray::net
