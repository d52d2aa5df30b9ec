#pragma once

#include <span>
#include <string>
#include <vector>

#include <nlohmann/json_fwd.hpp>

#include "fray/engine/battle.hpp"
#include "fray/support/json_writer.hpp"

// An input as journals and recordings keep it.
namespace fray::replay {

struct RecordedInput {
  engine::Input input;
  engine::Facts facts;
  // See skill_names.hpp. A journal has none, since its pack is pinned.
  std::vector<std::string> skills;
};

void write_input(JsonWriter& out, const engine::Input& input, const engine::Facts& facts = {},
                 std::span<const std::string> skills = {});
// Throws on what is no input.
RecordedInput read_input(const nlohmann::json& given);

// The facts' fields, for an object that has others too.
void write_facts(JsonWriter& out, const engine::Facts& facts);
engine::Facts read_facts(const nlohmann::json& fields);

// Applies it as it was meant and as it went. Its slots become those that were used.
[[nodiscard]] engine::Verdict play_again(engine::Battle& battle, RecordedInput& recorded);

// `seat 0 casts mend`. The world lends the name of a skill that is not given.
std::string describe_input(const engine::Input& input, const engine::World& world,
                           std::span<const std::string> skills = {});

}  // namespace fray::replay
