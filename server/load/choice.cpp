#include "fray/load/choice.hpp"

#include <algorithm>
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

bool is_march(std::string_view action) { return action.starts_with(R"({"kind":"march")"); }

constexpr std::string_view opening_of_cells = R"("cells":[)";

// With nothing else to do, it would march and cancel for ever.
bool cancels_a_march(std::string_view action) {
  return action.starts_with(R"({"kind":"cancel")") && place_of(R"("slot":)", action) == std::string_view::npos;
}

bool is_left_alone(std::string_view action) {
  return cancels_a_march(action) || (!is_march(action) && place_of(opening_of_cells, action) != std::string_view::npos);
}

// Its cells come last, as runs of `[x,y,length]`. It goes to the first cell of one.
void aim_march(std::string& march, std::uint64_t roll) {
  const std::size_t cells = place_of(opening_of_cells, march);
  if (cells == std::string::npos) return;
  std::string_view runs = std::string_view(march).substr(cells + opening_of_cells.size());
  const auto count = static_cast<std::uint64_t>(std::ranges::count(runs, '['));
  if (count == 0) return;
  for (std::uint64_t left = 1 + (roll % count); left > 0; --left) runs.remove_prefix(runs.find('[') + 1);
  const std::string cell(runs.substr(0, runs.find(',', runs.find(',') + 1)));
  march.resize(cells);
  march += R"("at":[)" + cell + "]}";
}

}  // namespace

std::string_view legal_in(std::string_view update) {
  constexpr std::string_view opening = R"({"event":"legal","actions":[)";
  const std::size_t place = place_of(opening, update);
  return place == std::string_view::npos ? "" : update.substr(place + opening.size());
}

bool tells_of_the_end(std::string_view update) {
  return place_of(R"({"event":"finished","winner":)", update) != std::string_view::npos;
}

void pick_action(std::string_view legal, std::uint64_t roll, std::string& picked) {
  std::array<std::string_view, 64> choices;
  std::size_t count = 0;
  std::string_view pass;
  for (std::string_view action; count < choices.size() && !(action = take_action(legal)).empty();) {
    if (passes(action)) {
      pass = action;
    } else if (!is_left_alone(action)) {
      choices[count++] = action;
    }
  }
  picked = count == 0 ? pass : choices[roll % count];
  if (is_march(picked)) aim_march(picked, roll / choices.size());
}

std::string_view pick_hold(std::uint64_t roll) {
  constexpr std::array holds{R"({"kind":"hold","dir":"n"})", R"({"kind":"hold","dir":"e"})",
                             R"({"kind":"hold","dir":"s"})", R"({"kind":"hold","dir":"w"})"};
  return holds[roll % holds.size()];
}

}  // namespace fray::load
