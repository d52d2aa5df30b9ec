#pragma once

#include <span>

#include "fray/client/intent.hpp"

namespace fray::client {

// A character, or one of the keys below. A numpad key counts as the arrow or page key that is printed on it.
using Key = char32_t;

namespace key {

inline constexpr Key backspace = U'\b';
inline constexpr Key tab = U'\t';
inline constexpr Key enter = U'\n';
inline constexpr Key escape = 0x1b;
inline constexpr Key help = U'?';
inline constexpr Key quit = U'q';

// Past the end of Unicode.
inline constexpr Key up = 0x110000;
inline constexpr Key down = up + 1;
inline constexpr Key left = up + 2;
inline constexpr Key right = up + 3;
inline constexpr Key home = up + 4;
inline constexpr Key end = up + 5;
inline constexpr Key page_up = up + 6;
inline constexpr Key page_down = up + 7;
inline constexpr Key centre = up + 8;

}  // namespace key

inline constexpr std::string_view skill_keys = "123456789";
inline constexpr std::string_view item_keys = "asdfg";

std::optional<Intent> intent_for(Key pressed);

struct KeyHelp {
  std::string_view keys;
  std::string_view meaning;
};

std::span<const KeyHelp> key_help();

}  // namespace fray::client
