#pragma once

#include <vector>

#include "fray/content/node.hpp"
#include "fray/engine/model/pack.hpp"

namespace fray::content {

// An entry of the section `zones`.
void read_zone(Fields& fields, const engine::Pack& pack, engine::Zone& zone);

// Null for "bag", and for a fault.
const engine::Zone* read_zone_name(const Node& node, const engine::Pack& pack);

// The `zones` of an actor or a spawn. It replaces the contents of those that it names. The items must have been read.
void read_zone_contents(const Node& node, const engine::Pack& pack, std::vector<engine::ZoneContents>& zones);

// An item's `after_use`.
void read_after_use(const Node& node, const engine::Pack& pack, engine::Ability& item);

}  // namespace fray::content
