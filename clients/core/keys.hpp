#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>

namespace fray::client {

// A character, or one of the keys below. A numpad key counts as the arrow or page key that is printed on it.
using Key = char32_t;

namespace key {

inline constexpr Key backspace = U'\b';
inline constexpr Key tab = U'\t';
inline constexpr Key enter = U'\n';
inline constexpr Key escape = 0x1b;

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

// What keys do in a match.
inline constexpr Key wait = U'.';
inline constexpr Key cancel = U'c';
inline constexpr Key attack = U'f';
inline constexpr Key end_turn = U'e';
inline constexpr Key pick_up = U'g';
inline constexpr Key stairs_down = U'>';
inline constexpr Key stairs_up = U'<';
inline constexpr Key rest = U'r';
inline constexpr Key explore = U'w';
inline constexpr Key follow = U'F';
inline constexpr Key hurry = U'!';
inline constexpr Key ping = U'P';
inline constexpr Key view_friend = U'v';
inline constexpr Key players = U'W';
inline constexpr Key commands = U':';
inline constexpr Key withdraw = backspace;
inline constexpr Key look = U'x';
inline constexpr Key threat = U'E';
inline constexpr Key inventory = U'i';
inline constexpr Key zones = U'D';
inline constexpr Key previous_slot = U'[';
inline constexpr Key next_slot = U']';
inline constexpr Key sheet = U'z';
inline constexpr Key prompt = U'o';
inline constexpr Key messages = U'm';
inline constexpr Key earlier_chat = U'M';
inline constexpr Key chat = U't';
inline constexpr Key team_chat = U'T';
inline constexpr Key pause = U'p';
inline constexpr Key mark = U'X';
inline constexpr Key own_matches = U'O';
inline constexpr Key help = U'?';
inline constexpr Key quit = U'q';
// In a recording.
inline constexpr Key view = U'v';
inline constexpr Key fork = U'f';

}  // namespace key

inline constexpr std::u32string_view skill_keys = U"1234567890";
inline constexpr std::u32string_view item_keys = U"asd";

// "ne" for Page Up and for `u`.
std::optional<std::string> direction_for(Key pressed);
// The same for the capital letters, which aim in real time.
std::optional<std::string> aim_for(Key pressed);
bool is_wait(Key pressed);

// "Enter", "?".
std::string name_of(Key key);

// Edits a line of UTF-8 as a text field does. Returns whether the key was one for that.
bool edit_text(std::string& text, Key pressed);

}  // namespace fray::client
