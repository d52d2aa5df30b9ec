#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <optional>
#include <stdexcept>
#include <string_view>

namespace fray::engine {

// Pins the rules, the AIs and the digest's encoding. A match keeps the version that it started with.
inline constexpr int rules_version = 1;

enum class EntityId : std::int32_t { none = 0 };
enum class Seat : std::uint8_t {};
// An index into the scenario's teams.
enum class Team : std::uint8_t {};
using Tick = std::int64_t;
using Hp = std::int32_t;

template <class Enum>
constexpr int number_of(Enum value) {
  return static_cast<int>(value);
}

// An enum that has a `names_of` overload is written by name: in packs, on the wire and in digests.
template <class Enum>
concept NamedEnum = requires(Enum value) { names_of(value); };

template <NamedEnum Enum>
constexpr std::string_view name_of(Enum value) {
  return names_of(value)[number_of(value)];
}

template <NamedEnum Enum>
constexpr std::optional<Enum> from_name(std::string_view name) {
  const auto names = names_of(Enum{});
  const auto found = std::ranges::find(names, name);
  if (found == names.end()) return {};
  return static_cast<Enum>(found - names.begin());
}

constexpr auto name_list(auto... names) { return std::array{std::string_view(names)...}; }

// Checked in release builds too. It throws, so that a broken match ends only itself.
constexpr void require(bool holds, const char* invariant) {
  if (!holds) throw std::logic_error(invariant);
}

}  // namespace fray::engine
