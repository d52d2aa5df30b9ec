#pragma once

#include <optional>
#include <string>

#include "fray/content/node.hpp"
#include "fray/replay/names.hpp"

// What scripted tests call entities.
namespace fray::replay {

// The entity that a script means by `5`, `"#5"`, `"rat #5"`, `"seat 0"`, a `ref` or a kind of which there has been only
// one. If there is none, that is reported.
std::optional<engine::EntityId> find_entity(const content::Node& name, const engine::World& world, const Names& names);
// The same for the key of `place`.
std::optional<engine::EntityId> find_named_entity(const std::string& name, const content::Node& place,
                                                  const engine::World& world, const Names& names);

// What the seat's team calls it. For one that it has never seen, an id that names nobody.
int id_known_to(engine::Seat seat, const engine::World& world, engine::EntityId id);

// `rat #5`
std::string label_of(const engine::Entity& entity);

struct Label {
  std::string kind;
  std::optional<int> id;
};

Label split_label(const std::string& text);

}  // namespace fray::replay
