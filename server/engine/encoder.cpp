#include "fray/engine/encoder.hpp"

#include <xxhash.h>

namespace fray::engine {

std::uint64_t Encoder::hash() const { return XXH3_64bits(buffer_.data(), bytes().size()); }

void Encoder::put_varint(std::uint64_t number) {
  constexpr int longest_bytes = 10;
  if (end_ - next_ < longest_bytes) make_room(longest_bytes);
  for (; number >= 0x80; number >>= 7) *next_++ = static_cast<Byte>(number | 0x80);
  *next_++ = static_cast<Byte>(number);
}

void Encoder::put_text(std::string_view text) {
  put_number(std::ssize(text));
  if (end_ - next_ < std::ssize(text)) make_room(text.size());
  for (const char c : text) *next_++ = static_cast<Byte>(c);
}

void Encoder::make_room(std::size_t wanted) {
  const std::size_t size = bytes().size();
  buffer_.resize(2 * (size + wanted));
  next_ = buffer_.data() + size;
  end_ = buffer_.data() + buffer_.size();
}

}  // namespace fray::engine
