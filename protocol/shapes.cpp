#include "fray/protocol/shapes.hpp"

#include <nlohmann/json.hpp>

#include "fray/protocol/detail/message_fields.hpp"

namespace fray::protocol {
namespace {

using nlohmann::json;

struct ShapeGatherer {
  void operator()(std::string_view name, const auto& value) { fields[name] = shape_of(value); }
  void json_text(std::string_view name, const std::string& /*text*/) { fields[name] = nullptr; }

  template <class Value>
  static json shape_of(const std::optional<Value>& /*value*/) {
    return shape_of(Value{});
  }

  template <class Value>
  static json shape_of(const std::vector<Value>& /*values*/) {
    return json::array({shape_of(Value{})});
  }

  template <class Value>
  static json shape_of(const Value& value) {
    if constexpr (std::is_arithmetic_v<Value> || std::ranges::range<Value>) {
      return nullptr;
    } else {
      ShapeGatherer field;
      detail::MessageFields<Value>::list(field, value);
      return std::move(field.fields);
    }
  }

  json fields = json::object();
};

template <class... Kinds>
json shapes_by_name(std::type_identity<std::variant<Kinds...>> /*events*/) {
  json shapes;
  ((shapes[Kinds::event] = ShapeGatherer::shape_of(Kinds{})), ...);
  for (json& shape : shapes) shape["event"] = nullptr;
  return shapes;
}

}  // namespace

const json& shape_of_state() {
  static const json shape = ShapeGatherer::shape_of(State{});
  return shape;
}

const json& shape_of_entity() { return shape_of_state().at("entities").at(0); }

json shape_of_preview() { return ShapeGatherer::shape_of(Preview{}); }

json shape_of_event(std::string_view name) {
  static const json shapes = shapes_by_name(std::type_identity<Event>());
  const auto found = shapes.find(name);
  return found != shapes.end() ? *found : json();
}

}  // namespace fray::protocol
