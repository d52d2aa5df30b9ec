#pragma once

#include <cstdint>
#include <string>
#include <string_view>

// Bots skim updates as text. Parsing each would make the load slower than the server that it measures.
namespace fray::load {

// The update's list of legal actions, from its first action on. Empty if it has none.
std::string_view legal_in(std::string_view update);
bool tells_of_the_end(std::string_view update);

// Sets `picked` to one of the actions as JSON, passing the turn only if it must. Empty if there are none.
void pick_action(std::string_view legal, std::uint64_t roll, std::string& picked);
// For real time, where a seat has no turns.
std::string_view pick_hold(std::uint64_t roll);

}  // namespace fray::load
