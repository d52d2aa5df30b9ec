#pragma once

#include <map>

#include "fray/content/node.hpp"
#include "fray/engine/world/world.hpp"
#include "fray/replay/names.hpp"
#include "fray/replay/position/defaults.hpp"

namespace fray::replay {

// Reads the parts of a position into an empty world. Each fault is reported at its node.
class Placer {
 public:
  using Fields = content::Fields;
  using Node = content::Node;

  explicit Placer(engine::World& world) : world_(world) {}

  void place(const Node& position);

 private:
  // In placing.cpp.
  void read_state(Fields& fields);
  void read_time(Fields& fields);
  void read_clock(Fields& fields, engine::Seat seat);
  void read_seat(const Node& node, engine::Seat seat);
  void read_orders(const Node& node, engine::Seat seat);
  void read_team(const Node& node, engine::Knowledge& knowledge);
  void open_turns();
  void share_pools();
  void check_arrivals() const;
  void check_room() const;
  void wake(const Node& position);
  void each_seat_in(const Node& seats, void (Placer::*read)(const Node&, engine::Seat));
  void each_cell_in(const Node& by_terrain, const std::function<void(engine::Cell, engine::Tile)>& visit) const;

  // In entity_placing.cpp.
  void add_entities(Fields& fields);
  std::optional<engine::Entity> usual_entity(std::string_view section, const std::string& kind, const Node& node) const;
  engine::Team read_side(const Node& node, bool is_actor) const;
  void read_entity(Fields& fields, engine::Entity& entity);
  void read_body(Fields& fields, engine::Entity& entity, engine::Actor& actor);
  void read_body(Fields& fields, engine::Entity& entity, engine::Object& object);
  void read_body(Fields& fields, engine::Entity& entity, engine::Pickup& pickup);
  void read_pace(Fields& fields, engine::Entity& entity);

  // In actor_placing.cpp.
  void read_skills(Fields& fields, engine::Entity& entity) const;
  void read_items(const Node& node, engine::Actor& actor, const engine::Zone* zone) const;
  void read_status(const Node& node, engine::Entity& entity) const;
  void read_prompt(const Node& node, engine::Actor& actor) const;
  void read_errand(const Node& node, const engine::Entity& entity);
  void read_variables(Fields& fields, engine::Variables& variables) const;

  // A number may stand for one that has left. `none` if the node is absent or reported.
  engine::EntityId id_in(const Node& node) const;
  // The same for an actor that the position has.
  engine::EntityId actor_in(const Node& node) const;
  // On the map, if there is one.
  std::optional<engine::Cell> cell_in(const Node& node) const;
  std::optional<engine::Seat> seat_in(const Node& node) const;
  static std::optional<int> count_in(const Node& node) { return node.number(0, engine::limits::endless); }
  static std::optional<int> span_in(const Node& node) {
    return node.number(-engine::limits::endless, engine::limits::endless);
  }
  static bool flag_in(const Node& node) { return node.flag().value_or(false); }
  // For an object whose field `name` may stand alone: `"poison"` for `{"status": "poison"}`.
  static void spell_out(const Node& node, const char* name, const std::function<void(const Node&, Fields&)>& read);

  engine::World& world_;
  Names names_;
  std::map<engine::EntityId, Node> nodes_;
  // Those who are in an open turn.
  std::map<engine::EntityId, Part> members_;
  std::vector<engine::EntityId> arriving_;
};

}  // namespace fray::replay
