#pragma once

#include "fray/engine/world.hpp"
#include "fray/support/json_writer.hpp"
#include "fray/view/viewer.hpp"

namespace fray::view {

// Writes the engine's values as one viewer gets them. A field with nothing to say is left out.
class FieldWriter {
 public:
  FieldWriter(JsonWriter& out, const engine::World& world, Viewer viewer) : out_(out), world_(world), viewer_(viewer) {}

  void operator()(std::string_view name, const auto& value) {
    out_.key(name);
    write(value);
  }

  template <class Value>
  void operator()(std::string_view name, const std::optional<Value>& value) {
    if (value) (*this)(name, *value);
  }

  void operator()(std::string_view name, const engine::Definition* definition) {
    if (definition != nullptr) out_.field(name, definition->name);
  }

  void operator()(std::string_view name, engine::EntityId id) {
    if (id != engine::EntityId::none) out_.field(name, number_of(id));
  }

  // A draw says `"winner":null`.
  void operator()(std::string_view name, std::optional<engine::Team> team) {
    out_.key(name);
    team ? write(*team) : out_.value(std::nullopt);
  }

  void write(const engine::Entity& entity);

 private:
  void write(engine::Team team) { out_.value(world_.scenario().teams[number_of(team)]); }
  void write(engine::Seat seat) { out_.value(number_of(seat)); }
  void write(engine::Cell cell) { write_pair(cell.x, cell.y); }
  void write(engine::Size size) { write_pair(size.width, size.height); }
  void write(std::string_view text) { out_.value(text); }
  void write(std::integral auto number) { out_.value(number); }
  void write(engine::NamedEnum auto value) { out_.value(name_of(value)); }

  void write_pair(int first, int second) {
    out_.array([&] {
      out_.value(first);
      out_.value(second);
    });
  }

  void write_body(const engine::Actor& actor);
  void write_ability(const engine::Ability& ability);

  JsonWriter& out_;
  const engine::World& world_;
  Viewer viewer_;
};

}  // namespace fray::view
