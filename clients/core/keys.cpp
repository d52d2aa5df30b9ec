#include "fray/client/keys.hpp"

#include <algorithm>

namespace fray::client {
namespace {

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

constexpr std::array help{
    KeyHelp{"arrows  h j k l", "move, or attack what stands there"},
    KeyHelp{"numpad  y u b n", "the same, with diagonals"},
    KeyHelp{".  space", "wait, which ends the turn"},
    KeyHelp{"1 to 9", "cast a skill; again to cancel it"},
    KeyHelp{"c", "cancel the latest skill"},
    KeyHelp{"a s d f g", "use an item"},
    KeyHelp{"?", "this help"},
    KeyHelp{"q", "quit"},
};

std::optional<int> place_in(std::string_view keys, Key pressed) {
  const auto found = std::ranges::find(keys, pressed, [](char letter) { return static_cast<Key>(letter); });
  if (found == keys.end()) return {};
  return static_cast<int>(found - keys.begin());
}

}  // namespace

std::optional<Intent> intent_for(Key pressed) {
  using Kind = Intent::Kind;
  for (const Heading& heading : headings) {
    if (pressed == heading.arrow || pressed == heading.letter) return Intent{Kind::move, std::string(heading.dir)};
  }
  if (pressed == U'.' || pressed == U' ' || pressed == key::centre) return Intent{Kind::wait};
  if (pressed == U'c') return Intent{Kind::cancel_latest};
  if (const auto slot = place_in(skill_keys, pressed)) return Intent{.kind = Kind::skill, .index = *slot};
  if (const auto place = place_in(item_keys, pressed)) return Intent{.kind = Kind::item, .index = *place};
  return {};
}

std::span<const KeyHelp> key_help() { return help; }

}  // namespace fray::client
