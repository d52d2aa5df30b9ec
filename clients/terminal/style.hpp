#pragma once

#include <cstdint>
#include <optional>

#include "fray/client/ui/looks.hpp"
#include "fray/client/wording.hpp"

namespace fray::terminal {

// Colour never carries a meaning alone, since NO_COLOR takes it away.
struct Style {
  // 0xRRGGBB. Empty for the terminal's own.
  std::optional<std::uint32_t> color;
  bool bold = false;
  bool dim = false;
  bool reverse = false;
  // One of the 256 colours, behind the text. A terminal with fewer leaves it out.
  std::optional<std::uint8_t> tint;
};

namespace style {

inline constexpr Style plain{};
inline constexpr Style strong{.bold = true};
inline constexpr Style faint{.color = 0x878787, .dim = true};
inline constexpr Style remembered{.color = 0x5f5f5f, .dim = true};
inline constexpr Style frame{.color = 0x5f5f87, .dim = true};
inline constexpr Style accent{.color = 0x5fafd7, .bold = true};
inline constexpr Style good{.color = 0x5faf5f};
inline constexpr Style bad{.color = 0xd75f5f};
inline constexpr Style notice{.color = 0xd7af5f};

inline constexpr std::uint8_t reach_tint = 18;
inline constexpr std::uint8_t threat_tint = 52;
inline constexpr std::uint8_t threatened_reach_tint = 54;
inline constexpr std::uint8_t path_tint = 94;
// Little brighter than its tint, so that the map stays readable through it.
inline constexpr Style hatching{.color = 0x870000};

constexpr Style bold(Style base) { return {.color = base.color, .bold = true}; }
constexpr Style badge(Style base) { return {.color = base.color, .bold = true, .reverse = true}; }

constexpr Style of(client::ui::Rgb color) {
  return {.color = (std::uint32_t{color.red} << 16) | (std::uint32_t{color.green} << 8) | color.blue};
}

constexpr Style of(client::Tone tone) {
  if (tone == client::Tone::good) return good;
  if (tone == client::Tone::bad) return bad;
  return tone == client::Tone::notice ? notice : plain;
}

}  // namespace style
}  // namespace fray::terminal
