#pragma once

#include <string>
#include <string_view>
#include <vector>

#include <nlohmann/json_fwd.hpp>

#include "fray/replay/names.hpp"

// Events in the words of the phrase table, as `fray replay` and `fray test` print them.
namespace fray::replay {

// One printable line, for any JSON at all: `orc #5 moves to [7,3]`. An event with no sentence is shown as JSON.
std::string narrate_event(const nlohmann::json& event, const Names& names);

// The same for a step's events, without those that only keep a client's model up to date.
std::vector<std::string> narrate_events(const nlohmann::json& events, const Names& names);

// `damage 15 from attack of hero #1 -> 5 HP`: a factor of a ledger, or an `hp` event.
std::string narrate_factor(const nlohmann::json& factor, const Names& names);

// The `name` of each kind of event that the engine has.
std::vector<std::string_view> event_names();

}  // namespace fray::replay
