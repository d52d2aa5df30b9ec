#pragma once

#include <cstdint>
#include <cstring>
#include <string_view>
#include <vector>

// Numbers and text as bytes, the same on every machine. A number is a zigzag varint, and text has its length first.
namespace fray::engine {

class ByteWriter {
 public:
  ByteWriter() = default;
  ByteWriter(const ByteWriter&) = delete;
  ByteWriter& operator=(const ByteWriter&) = delete;

  [[gnu::always_inline]] void put_number(std::int64_t number) {
    const auto zigzag = (static_cast<std::uint64_t>(number) << 1) ^ static_cast<std::uint64_t>(number >> 63);
    if (zigzag >= 0x4000 || end_ - next_ < 2) return put_varint(zigzag);
    // Nearly every number takes one byte or two.
    if (zigzag >= 0x80) *next_++ = static_cast<Byte>(zigzag | 0x80);
    *next_++ = static_cast<Byte>(zigzag >= 0x80 ? zigzag >> 7 : zigzag);
  }

  // Inline, so that a name that is known when compiling is a few stores.
  [[gnu::always_inline]] void put_text(std::string_view text) {
    put_number(std::ssize(text));
    if (text.empty()) return;
    if (end_ - next_ < std::ssize(text)) make_room(text.size());
    std::memcpy(next_, text.data(), text.size());
    next_ += text.size();
  }

  std::size_t size() const { return static_cast<std::size_t>(next_ - buffer_.data()); }
  std::string_view bytes() const { return {reinterpret_cast<const char*>(buffer_.data()), size()}; }
  void keep_first(std::size_t count) { next_ = buffer_.data() + count; }
  // XXH3, 64 bits.
  std::uint64_t hash() const;

 private:
  // Unlike `char`, this cannot alias other values, so the compiler keeps those in registers.
  using Byte = char8_t;

  void put_varint(std::uint64_t number);
  void make_room(std::size_t wanted);

  std::vector<Byte> buffer_ = std::vector<Byte>(512);
  Byte* next_ = buffer_.data();
  Byte* end_ = next_ + buffer_.size();
};

// Throws std::logic_error on bytes that no writer wrote.
class ByteReader {
 public:
  explicit ByteReader(std::string_view bytes) : rest_(bytes) {}

  std::int64_t take_number();
  // Of text, or of a list whose items take at least a byte each.
  std::size_t take_length();
  std::string_view take_text();

  bool at_end() const { return rest_.empty(); }

 private:
  std::string_view rest_;
};

}  // namespace fray::engine
