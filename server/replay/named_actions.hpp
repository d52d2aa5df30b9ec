#pragma once

#include <functional>
#include <optional>

#include <nlohmann/json_fwd.hpp>

#include "fray/content/node.hpp"
#include "fray/replay/names.hpp"

// A script names skills, actors and options, where the wire has slots, numbers and the ids that the seat's team knows.
namespace fray::replay {

// Empty if it was reported.
std::optional<engine::Action> read_named_action(const content::Node& action, engine::Seat seat,
                                                const engine::World& world, const Names& names);

// What a script calls each of an actor's slots: its skill's name, and for a repeat "firebolt #2".
std::vector<std::string> slot_names(const engine::Actor& actor);
// Empty if it was reported, at that place.
std::optional<int> slot_named(const engine::Actor& actor, const content::Node& place, std::string_view name);

// What a script calls the entity with that true id.
using Namer = std::function<nlohmann::ordered_json(engine::EntityId)>;

nlohmann::ordered_json named_action(const engine::Command& command, const engine::World& world, const Namer& name);

// Its title or, if it has none, the name of what it gives.
std::string_view name_for(const engine::Option& option);
// That, or its number if that would not tell it from the others.
nlohmann::ordered_json named_option(const engine::Prompt& prompt, const engine::Option& option, int number);

}  // namespace fray::replay
