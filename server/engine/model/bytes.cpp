#include "fray/engine/model/bytes.hpp"

#include <xxhash.h>

#include "fray/engine/model/types.hpp"

namespace fray::engine {

std::uint64_t ByteWriter::hash() const { return XXH3_64bits(first_, size()); }

void ByteWriter::make_room(std::size_t wanted) {
  const std::size_t used = size();
  std::vector<Byte> larger(2 * (used + wanted + spare_bytes));
  std::copy_n(first_, used, larger.data());
  large_ = std::move(larger);
  first_ = large_.data();
  next_ = first_ + used;
  last_start_ = first_ + large_.size() - spare_bytes;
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
