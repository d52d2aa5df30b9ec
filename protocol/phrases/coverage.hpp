#pragma once

#include <algorithm>
#include <string_view>
#include <type_traits>
#include <variant>

#include "fray/phrase_table.hpp"

// Makes the build fail for an event that phrases.json leaves out.
namespace fray::protocol::phrases {

// One instance for each event, so that the compiler's error names the one at fault.
template <class Name>
constexpr bool has_a_phrase() {
  static_assert(std::ranges::count(events_in_table, Name::value) == 1,
                "give this event a sentence in protocol/phrases.json, or null if it is silent");
  return true;
}

// `NameOf<Kind>::value` is that event's name on the wire.
template <template <class> class NameOf, class... Kinds>
constexpr bool every_event_has_a_phrase(std::type_identity<std::variant<Kinds...>> /*events*/) {
  return (has_a_phrase<NameOf<Kinds>>() && ...);
}

}  // namespace fray::protocol::phrases
