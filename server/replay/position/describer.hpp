#pragma once

#include <set>

#include <nlohmann/json.hpp>

#include "fray/engine/world/world.hpp"

namespace fray::replay {

// Writes the parts of a position.
class Describer {
 public:
  using Json = nlohmann::ordered_json;

  Describer(const engine::World& world, const std::set<engine::EntityId>& left_out)
      : world_(world), left_out_(left_out) {}

  Json position(const engine::Scenario& usual) const;
  Json entity(const engine::Entity& entity) const;

 private:
  // Null for one that the position lacks.
  const engine::Entity* find(engine::EntityId id) const;
  // Its label, or its number if the position lacks it.
  Json name(engine::EntityId id) const;
  Json names(std::span<const engine::EntityId> ids) const;

  // In entity_describing.cpp.
  void add_body(Json& out, const engine::Entity& entity, const engine::Actor& actor) const;
  void add_body(Json& out, const engine::Entity& entity, const engine::Object& object) const;
  void add_body(Json& out, const engine::Entity& entity, const engine::Pickup& pickup) const;
  void add_health(Json& out, const engine::Entity& entity) const;
  void add_skills(Json& out, const engine::Entity& entity) const;
  void add_items(Json& out, const engine::Actor& actor, const engine::Actor& usual) const;
  void add_statuses(Json& out, const engine::Actor& actor, const engine::Actor& usual) const;
  void add_prompts(Json& out, const engine::Actor& actor) const;
  void add_errand(Json& out, const engine::Entity& entity) const;
  void add_pace(Json& out, const engine::Entity& entity) const;
  void add_variables(Json& out, const engine::Variables& variables, const engine::Variables& usual) const;
  Json items(const engine::Actor& actor, const engine::Zone* zone) const;

  // In describing.cpp.
  void add_time(Json& out) const;
  void add_map(Json& out) const;
  Json seat(engine::Seat seat) const;
  void add_clock(Json& out, engine::Seat seat) const;
  Json team(const engine::Knowledge& knowledge) const;

  static Json cell(engine::Cell at) { return {at.x, at.y}; }
  template <class Value>
  static void add_unless(Json& out, const char* field, const Value& value,
                         const std::type_identity_t<Value>& usual = {}) {
    if (value != usual) out[field] = value;
  }
  static void add_if_any(Json& out, const std::string& field, Json value) {
    if (!value.empty()) out[field] = std::move(value);
  }

  const engine::World& world_;
  const std::set<engine::EntityId>& left_out_;
};

}  // namespace fray::replay
