#pragma once

#include <array>
#include <concepts>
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

  // Several at once share one test for room.
  [[gnu::always_inline]] void put_numbers(std::same_as<std::int64_t> auto... numbers) {
    static_assert(sizeof...(numbers) * longest_number <= spare_bytes);
    if (next_ > last_start_) [[unlikely]]
      make_room(0);
    Byte* next = next_;
    ((next = write_number(next, numbers)), ...);
    next_ = next;
  }
  [[gnu::always_inline]] void put_number(std::int64_t number) { put_numbers(number); }

  // Inline, so that a name that is known when compiling is a few stores.
  [[gnu::always_inline]] void put_text(std::string_view text) {
    if (last_start_ - next_ < std::ssize(text)) [[unlikely]]
      make_room(text.size());
    Byte* next = write_number(next_, std::ssize(text));
    next_ = next + text.size();
    if (!text.empty()) std::memcpy(next, text.data(), text.size());
  }

  std::size_t size() const { return static_cast<std::size_t>(next_ - first_); }
  std::string_view bytes() const { return {reinterpret_cast<const char*>(first_), size()}; }
  void keep_first(std::size_t count) { next_ = first_ + count; }
  // XXH3, 64 bits.
  std::uint64_t hash() const;

 private:
  // Unlike `char`, this cannot alias other values, so the compiler keeps those in registers.
  using Byte = char8_t;

  static constexpr std::size_t longest_number = 10;
  static constexpr std::size_t spare_bytes = 32;

  [[gnu::always_inline]] static Byte* write_number(Byte* next, std::int64_t number) {
    // Nearly every number takes one byte.
    if (number >= 0 && number < 0x40) [[likely]] {
      *next = static_cast<Byte>(2 * number);
      return next + 1;
    }
    auto zigzag = (static_cast<std::uint64_t>(number) << 1) ^ static_cast<std::uint64_t>(number >> 63);
    for (; zigzag >= 0x80; zigzag >>= 7) *next++ = static_cast<Byte>(zigzag | 0x80);
    *next = static_cast<Byte>(zigzag);
    return next + 1;
  }
  [[gnu::noinline, gnu::cold]] void make_room(std::size_t wanted);

  // Enough for most digests.
  std::array<Byte, 1024> small_;
  std::vector<Byte> large_;
  Byte* first_ = small_.data();
  Byte* next_ = first_;
  // From here there are still `spare_bytes`.
  Byte* last_start_ = first_ + small_.size() - spare_bytes;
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
