#pragma once

#include "fray/content/node.hpp"

// One reader for each kind of definition. Every name in the pack is known by the time they run.
namespace fray::content {

void read_skill(Fields& fields, const engine::Pack& pack, engine::Ability& skill);
void read_item(Fields& fields, const engine::Pack& pack, engine::Ability& item);
void read_actor(Fields& fields, const engine::Pack& pack, engine::ActorKind& actor);
void read_scenario(Fields& fields, const engine::Pack& pack, engine::Scenario& scenario);

}  // namespace fray::content
