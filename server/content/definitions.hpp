#pragma once

#include "fray/content/node.hpp"

// One reader for each kind of definition. Every name in the pack is known by the time they run.
namespace fray::content {

class MapReader;

void read_resource(Fields& fields, const engine::Pack& pack, engine::Resource& resource);
void read_damage_type(Fields& fields, const engine::Pack& pack, engine::DamageType& type);
void read_status(Fields& fields, const engine::Pack& pack, engine::StatusKind& status);
void read_object(Fields& fields, const engine::Pack& pack, engine::ObjectKind& object);
void read_prompt(Fields& fields, const engine::Pack& pack, engine::Prompt& prompt);
void read_skill(Fields& fields, const engine::Pack& pack, engine::Ability& skill);
void read_item(Fields& fields, const engine::Pack& pack, engine::Ability& item);
void read_actor(Fields& fields, const engine::Pack& pack, engine::ActorKind& actor);
// Everything else must have been read.
void read_scenario(Fields& fields, const engine::Pack& pack, MapReader& map_reader, engine::Scenario& scenario);

}  // namespace fray::content
