#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <optional>
#include <stdexcept>
#include <string_view>

namespace fray::engine {

enum class EntityId : std::int32_t { none = 0 };
enum class Seat : std::uint8_t {};
// An index into the scenario's teams.
enum class Team : std::uint8_t {};
inline constexpr Team no_team{255};

// A set of teams, a bit for each.
using Teams = std::uint64_t;
inline constexpr Teams everyone = ~Teams{0};
constexpr Teams only(Team team) { return team == no_team ? 0 : Teams{1} << static_cast<int>(team); }

using Tick = std::int64_t;
using Hp = std::int32_t;

template <class Enum>
constexpr int number_of(Enum value) {
  return static_cast<int>(value);
}

constexpr EntityId next_id(EntityId id) { return EntityId{number_of(id) + 1}; }

// An enum that has a `names_of` overload is written by name: in packs, on the wire and in digests.
template <class Enum>
concept NamedEnum = requires(Enum value) { names_of(value); };

template <NamedEnum Enum>
inline constexpr auto all_names = names_of(Enum{});

template <NamedEnum Enum>
constexpr std::string_view name_of(Enum value) {
  return all_names<Enum>[number_of(value)];
}

template <NamedEnum Enum>
constexpr std::optional<Enum> from_name(std::string_view name) {
  const auto& names = all_names<Enum>;
  const auto found = std::ranges::find(names, name);
  if (found == names.end()) return {};
  return static_cast<Enum>(found - names.begin());
}

constexpr auto name_list(auto... names) { return std::array{std::string_view(names)...}; }

// Out of line, or each check would keep its function from being inlined.
[[noreturn, gnu::noinline, gnu::cold]] inline void report_broken(const char* invariant) {
  throw std::logic_error(invariant);
}

// Checked in release builds too. It throws, so that a broken match ends only itself.
constexpr void require(bool holds, const char* invariant) {
  if (!holds) report_broken(invariant);
}

}  // namespace fray::engine
