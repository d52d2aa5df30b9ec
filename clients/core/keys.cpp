#include "fray/client/keys.hpp"

#include <algorithm>
#include <array>

namespace fray::client {
namespace {

constexpr std::size_t longest_field_bytes = 1024;

struct Heading {
  std::string_view dir;
  Key arrow;
  Key letter;
};

constexpr std::array headings{
    Heading{"n", key::up, U'k'},         Heading{"ne", key::page_up, U'u'}, Heading{"e", key::right, U'l'},
    Heading{"se", key::page_down, U'n'}, Heading{"s", key::down, U'j'},     Heading{"sw", key::end, U'b'},
    Heading{"w", key::left, U'h'},       Heading{"nw", key::home, U'y'},
};

constexpr auto key_names = std::to_array<std::pair<Key, std::string_view>>({
    {key::backspace, "Bksp"},
    {key::tab, "Tab"},
    {key::enter, "Enter"},
    {key::escape, "Esc"},
    {U' ', "Space"},
    {key::up, "↑"},
    {key::down, "↓"},
    {key::left, "←"},
    {key::right, "→"},
    {key::home, "Home"},
    {key::end, "End"},
    {key::page_up, "PgUp"},
    {key::page_down, "PgDn"},
});

bool is_printable(Key key) {
  const bool is_control = key < 0x20 || (key >= 0x7f && key < 0xa0);
  const bool is_surrogate = key >= 0xd800 && key < 0xe000;
  return !is_control && !is_surrogate && key < key::up;
}

std::string utf8_of(Key letter) {
  if (letter < 0x80) return {static_cast<char>(letter)};
  int followers = 1;
  if (letter >= 0x800) ++followers;
  if (letter >= 0x10000) ++followers;
  std::string bytes{static_cast<char>((0xff80U >> followers) | (letter >> (6 * followers)))};
  while (followers-- > 0) bytes += static_cast<char>(0x80U | ((letter >> (6 * followers)) & 0x3fU));
  return bytes;
}

}  // namespace

std::optional<std::string> direction_for(Key pressed) {
  for (const Heading& heading : headings) {
    if (pressed == heading.arrow || pressed == heading.letter) return std::string(heading.dir);
  }
  return {};
}

std::optional<std::string> aim_for(Key pressed) {
  return pressed >= U'A' && pressed <= U'Z' ? direction_for(pressed - U'A' + U'a') : std::nullopt;
}

bool is_wait(Key pressed) { return pressed == key::wait || pressed == U' ' || pressed == key::centre; }

std::string name_of(Key key) {
  const auto named = std::ranges::find(key_names, key, &std::pair<Key, std::string_view>::first);
  if (named != key_names.end()) return std::string(named->second);
  return is_printable(key) ? utf8_of(key) : "";
}

bool edit_text(std::string& text, Key pressed) {
  if (pressed == key::backspace) {
    while (!text.empty() && (text.back() & 0xc0) == 0x80) text.pop_back();
    if (!text.empty()) text.pop_back();
    return true;
  }
  if (is_printable(pressed) && text.size() < longest_field_bytes) text += utf8_of(pressed);
  return is_printable(pressed);
}

}  // namespace fray::client
