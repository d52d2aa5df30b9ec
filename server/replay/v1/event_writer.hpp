#pragma once

#include <concepts>
#include <optional>
#include <ranges>
#include <string_view>
#include <vector>

#include "fray/engine/world/world.hpp"
#include "fray/support/json_writer.hpp"
#include "fray/view/actions.hpp"

namespace fray::replay::v1 {

// Writes the engine's values as fields. One with nothing to say is left out.
class EventWriter {
 public:
  EventWriter(JsonWriter& out, const engine::World& world) : out_(out), world_(world) {}

  template <class Value>
  void operator()(std::string_view name, const Value& value) {
    if constexpr (std::is_pointer_v<Value>) {
      if (value != nullptr) out_.field(name, value->name);
    } else {
      out_.key(name);
      write(value);
    }
  }

  template <class Value>
  void operator()(std::string_view name, const std::optional<Value>& value) {
    if (value) (*this)(name, *value);
  }

  void operator()(std::string_view name, engine::EntityId id) {
    if (id != engine::EntityId::none) out_.field(name, number_of(id));
  }

  void operator()(std::string_view name, std::optional<engine::Team> team) {
    if (!team) return out_.field(name, std::nullopt);
    (*this)(name, *team);
  }

  void objects(std::string_view name, const auto& items, auto&& write_fields) {
    out_.key(name).array(items, [&](const auto& item) { out_.object([&] { write_fields(item); }); });
  }

  void write_aspects(const engine::Entity& entity, engine::Aspects aspects);

 private:
  void write_body(const engine::Entity& entity, const engine::Actor& actor);
  void write_body(const engine::Entity& entity, const engine::Object& object);
  void write_body(const engine::Entity& entity, const engine::Pickup& pickup);
  void write_outward_aspects(const engine::Entity& entity, engine::Aspects aspects);
  void write_readiness(const engine::Actor& actor);
  void write_stats(const engine::Entity& entity);

  void write(const engine::Entity& entity);
  void write(engine::Point point);
  void write(const std::vector<engine::Datum>& data);
  void write(const engine::Action& action) { view::write_action(out_, action); }
  void write(engine::Only<engine::EntityId> id) { write(id.value); }
  void write(engine::EntityId id) { out_.value(number_of(id)); }
  void write(engine::Team team) { out_.value(world_.scenario().teams[number_of(team)]); }
  void write(engine::Seat seat) { out_.value(number_of(seat)); }
  void write(engine::Cell cell) { write(std::array{cell.x, cell.y}); }
  void write(engine::Size size) { write(std::array{size.width, size.height}); }
  void write(std::string_view text) { out_.value(text); }
  void write(std::integral auto number) { out_.value(number); }
  void write(engine::NamedEnum auto value) { out_.value(name_of(value)); }

  template <std::ranges::range Values>
    requires(!std::convertible_to<Values, std::string_view>)
  void write(const Values& values) {
    out_.array(values, [this](const auto& value) { this->write(value); });
  }

  JsonWriter& out_;
  const engine::World& world_;
};

}  // namespace fray::replay::v1
