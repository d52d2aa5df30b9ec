#include "fray/engine/model/bytes.hpp"

#include <xxhash.h>

#include "fray/engine/model/types.hpp"

namespace fray::engine {

std::uint64_t ByteWriter::hash() const { return XXH3_64bits(buffer_.data(), size()); }

void ByteWriter::put_varint(std::uint64_t number) {
  constexpr int longest_bytes = 10;
  if (end_ - next_ < longest_bytes) make_room(longest_bytes);
  for (; number >= 0x80; number >>= 7) *next_++ = static_cast<Byte>(number | 0x80);
  *next_++ = static_cast<Byte>(number);
}

void ByteWriter::make_room(std::size_t wanted) {
  const std::size_t used = size();
  buffer_.resize(2 * (used + wanted));
  next_ = buffer_.data() + used;
  end_ = buffer_.data() + buffer_.size();
}

std::int64_t ByteReader::take_number() {
  std::uint64_t bits = 0;
  for (int shift = 0;; shift += 7) {
    require(!rest_.empty() && shift < 64, "a save's numbers are whole");
    const auto byte = static_cast<std::uint8_t>(rest_.front());
    rest_.remove_prefix(1);
    bits |= std::uint64_t{byte & 0x7fU} << shift;
    if (byte < 0x80) return static_cast<std::int64_t>((bits >> 1) ^ -(bits & 1));
  }
}

std::size_t ByteReader::take_length() {
  const std::int64_t length = take_number();
  require(length >= 0 && length <= std::ssize(rest_), "a save is as long as it says");
  return static_cast<std::size_t>(length);
}

std::string_view ByteReader::take_text() {
  const std::size_t length = take_length();
  const std::string_view text = rest_.substr(0, length);
  rest_.remove_prefix(length);
  return text;
}

}  // namespace fray::engine
