#include "fray/protocol/framing.hpp"

#include <utility>

namespace fray::protocol {

void LineSplitter::feed(std::string_view bytes) {
  buffer_.erase(0, start_);
  searched_ -= std::exchange(start_, 0);
  buffer_ += bytes;
}

std::optional<LineSplitter::Line> LineSplitter::next() {
  for (std::size_t end = buffer_.find('\n', searched_); end != std::string::npos; end = buffer_.find('\n', searched_)) {
    std::string_view text = std::string_view(buffer_).substr(start_, end - start_);
    start_ = searched_ = end + 1;
    if (std::exchange(dropping_, false)) continue;
    if (text.ends_with('\r')) text.remove_suffix(1);
    if (text.size() > longest_bytes_) return Line{.too_long = true};
    if (text.find_first_not_of(" \t\r") != std::string_view::npos) return Line{text};
  }
  searched_ = buffer_.size();
  // One more byte may be the CR of a line that just fits.
  if (!dropping_ && searched_ - start_ <= longest_bytes_ + 1) return {};
  start_ = searched_;
  if (std::exchange(dropping_, true)) return {};
  return Line{.too_long = true};
}

}  // namespace fray::protocol
