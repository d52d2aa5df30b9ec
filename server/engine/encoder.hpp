#pragma once

#include <ranges>
#include <string_view>
#include <vector>

#include "fray/engine/state_fields.hpp"

namespace fray::engine {

// The byte encoding of saves and digests, the same on every machine. A number is a zigzag varint; text and lists have
// their length first; an optional has a flag first; enums, teams and content go by name.
class Encoder {
 public:
  explicit Encoder(const Scenario& scenario) : scenario_(scenario) {}
  Encoder(const Encoder&) = delete;
  Encoder& operator=(const Encoder&) = delete;

  void operator()(const auto&... values) { (put(values), ...); }
  void named(const Definition* definition, auto /*catalog*/) { put(definition); }

  void named_or_null(const Definition* definition, auto /*catalog*/) { put(definition); }

  std::string_view bytes() const {
    return {reinterpret_cast<const char*>(buffer_.data()), static_cast<std::size_t>(next_ - buffer_.data())};
  }
  void clear() { next_ = buffer_.data(); }
  // XXH3, 64 bits.
  std::uint64_t hash() const;

 private:
  // Unlike `char`, this cannot alias other values, so the compiler keeps those in registers.
  using Byte = char8_t;

  [[gnu::always_inline]] void put_number(std::int64_t number) {
    const auto zigzag = (static_cast<std::uint64_t>(number) << 1) ^ static_cast<std::uint64_t>(number >> 63);
    if (zigzag >= 0x80 || next_ == end_) return put_varint(zigzag);
    *next_++ = static_cast<Byte>(zigzag);
  }

  void put_varint(std::uint64_t number);
  void put_text(std::string_view text);
  void make_room(std::size_t wanted);

  void put(Team team) { put_text(team == no_team ? std::string_view() : scenario_.teams.at(number_of(team))); }
  void put(Wording /*wording*/) {}
  void put(const Definition* definition) { put_text(definition == nullptr ? std::string_view() : definition->name); }
  void put(const Ledger& ledger) { (*this)(ledger.opening(), ledger.factors(), ledger.invincible()); }

  template <class Value>
  void put(const std::optional<Value>& value) {
    put(value.has_value());
    if (value) put(*value);
  }

  template <class Value>
  void put(const Only<Value>& field) {
    put(field.value);
  }

  template <class... Kinds>
  void put(const std::variant<Kinds...>& value) {
    put(value.index());
    std::visit(*this, value);
  }

  template <class Value>
  void put(const Value& value) {
    if constexpr (std::is_pointer_v<Value>) {
      put(static_cast<const Definition*>(value));
    } else if constexpr (NamedEnum<Value>) {
      put_text(name_of(value));
    } else if constexpr (std::is_integral_v<Value> || std::is_enum_v<Value>) {
      put_number(static_cast<std::int64_t>(value));
    } else if constexpr (std::convertible_to<Value, std::string_view>) {
      put_text(value);
    } else if constexpr (std::ranges::range<Value>) {
      put(value.size());
      for (const auto& item : value) put(item);
    } else {
      walk(*this, value);
    }
  }

  const Scenario& scenario_;
  std::vector<Byte> buffer_ = std::vector<Byte>(512);
  Byte* next_ = buffer_.data();
  Byte* end_ = next_ + buffer_.size();
};

}  // namespace fray::engine
