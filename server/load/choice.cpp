#include "fray/load/choice.hpp"

#include <array>
#include <cstring>

namespace fray::load {
namespace {

// Many times faster than `find` where the first letter is a quote.
std::size_t place_of(std::string_view wanted, std::string_view text) {
  const void* found = memmem(text.data(), text.size(), wanted.data(), wanted.size());
  return found == nullptr ? std::string_view::npos : static_cast<const char*>(found) - text.data();
}

// An action holds no other object, but an item's name may hold anything.
std::string_view take_action(std::string_view& rest) {
  if (!rest.starts_with('{')) return {};
  std::size_t end = 0;
  for (bool in_text = false; end < rest.size() && (in_text || rest[end] != '}'); end += rest[end] == '\\' ? 2 : 1) {
    in_text = in_text != (rest[end] == '"');
  }
  const std::string_view action = rest.substr(0, end + 1);
  rest.remove_prefix(std::min(action.size() + 1, rest.size()));
  return action;
}

bool passes(std::string_view action) {
  return action.starts_with(R"({"kind":"wait")") || action.starts_with(R"({"kind":"end_turn")");
}

bool needs_a_cell(std::string_view action) { return place_of(R"("cells":[)", action) != std::string_view::npos; }

}  // namespace

std::string_view legal_in(std::string_view update) {
  constexpr std::string_view opening = R"({"event":"legal","actions":[)";
  const std::size_t place = place_of(opening, update);
  return place == std::string_view::npos ? "" : update.substr(place + opening.size());
}

bool tells_of_the_end(std::string_view update) {
  return place_of(R"({"event":"finished","winner":)", update) != std::string_view::npos;
}

std::string_view pick_action(std::string_view legal, std::uint64_t roll) {
  std::array<std::string_view, 64> choices;
  std::size_t count = 0;
  std::string_view pass;
  for (std::string_view action; count < choices.size() && !(action = take_action(legal)).empty();) {
    if (passes(action)) {
      pass = action;
    } else if (!needs_a_cell(action)) {
      choices[count++] = action;
    }
  }
  return count == 0 ? pass : choices[roll % count];
}

std::string_view pick_hold(std::uint64_t roll) {
  constexpr std::array holds{R"({"kind":"hold","dir":"n"})", R"({"kind":"hold","dir":"e"})",
                             R"({"kind":"hold","dir":"s"})", R"({"kind":"hold","dir":"w"})"};
  return holds[roll % holds.size()];
}

}  // namespace fray::load
