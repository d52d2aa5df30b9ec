#include "fray/content/tiled/objects.hpp"

#include <cmath>

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include "fray/content/limits.hpp"
#include "fray/support/json_reading.hpp"
#include "fray/support/text.hpp"

namespace fray::content::tiled {
namespace {

using nlohmann::json;

constexpr auto sorts = engine::name_list("actor", "object", "item");

double pixels(const Node& node) {
  if (node && node.value()->is_number()) return node.value()->get<double>();
  node.fail_expecting("a number of pixels");
  return 0;
}

// Tiled has no lists, so the fields that take one, or an object, may hold it as JSON in a string.
json property_value(const std::string& name, const Node& value) {
  constexpr auto nested = engine::name_list("stats", "resources", "skills", "items", "variables", "velocity");
  if (!value.is_text() || std::ranges::find(nested, name) == nested.end()) return *value.value();
  std::string text = *value.raw_text();
  if (nests_deeper_than(text, limits::nesting) || !json::accept(text)) return text;
  return json::parse(text);
}

void add_properties(const Node& owner, json& spawn) {
  for (const auto& [name, value] : properties_of(owner)) {
    if (name == "at" || name == "floor") {
      value.fail("an object's place comes from where it stands on the map");
    } else if (name != "terrain") {
      spawn[name] = property_value(name, value);
    }
  }
}

void add_class(const Node& object, const std::string& name, const engine::Pack& pack, json& spawn) {
  const std::array defined{pack.actors.contains(name), pack.objects.contains(name), pack.items.contains(name)};
  const auto meanings = std::ranges::count(defined, true);
  if (meanings == 1) {
    spawn[sorts[std::ranges::find(defined, true) - defined.begin()]] = name;
  } else if (meanings > 1) {
    object.fail(
        fmt::format(R"(the pack defines {} in several ways; add a property "actor", "object" or "item")", quote(name)));
  } else {
    std::vector<std::string_view> known = Node::keys_of(pack.actors);
    std::ranges::copy(Node::keys_of(pack.objects), std::back_inserter(known));
    std::ranges::copy(Node::keys_of(pack.items), std::back_inserter(known));
    object.fail_unknown("actor, object or item", name, known);
  }
}

// The cell under the middle of the object's top left tile, so that one placed a little off the grid still fits.
std::optional<engine::Cell> place_of(const Node& object, const Frame& frame, engine::Cell anchor) {
  const auto along = [](double start, double length, int halves, int tile, int origin) {
    return std::floor((start - (length * halves / 2) + (std::min<double>(length, tile) / 2)) / tile) - origin;
  };
  const double x =
      along(pixels(object["x"]) + frame.shift_x, pixels(object["width"]), anchor.x, frame.tile.width, frame.origin.x);
  const double y =
      along(pixels(object["y"]) + frame.shift_y, pixels(object["height"]), anchor.y, frame.tile.height, frame.origin.y);
  if (x >= 0 && y >= 0 && x < limits::map_side && y < limits::map_side) {
    return engine::Cell{static_cast<int>(x), static_cast<int>(y)};
  }
  object.fail("this object lies outside the map");
  return {};
}

}  // namespace

Frame Frame::inside(const Node& layer) const {
  return {tile, origin, shift_x + pixels(layer["offsetx"]), shift_y + pixels(layer["offsety"])};
}

void read_object(const Node& object, const Frame& frame, const Tilesets& tilesets, const engine::Pack& pack, Map& map) {
  if (object.has("template")) {
    return object["template"].fail("templates are not read; export with Tiled's option \"Detach templates\"");
  }
  const std::optional<Gid> gid = read_gid(object["gid"]);
  auto spawn = std::make_shared<json>(json::object());
  std::string name = class_of(object);
  // A tile object inherits from its tile, unless that is scenery.
  if (const Node* tile = gid ? tilesets.tile(*gid) : nullptr; tile != nullptr && !tilesets.terrain(*gid)) {
    add_properties(*tile, *spawn);
    if (name.empty()) name = class_of(*tile);
  }
  add_properties(object, *spawn);
  if (std::ranges::none_of(sorts, [&](std::string_view sort) { return spawn->contains(sort); })) {
    if (name.empty() || !object.passes([&] { add_class(object, name, pack, *spawn); })) return;
  }
  const auto at = place_of(object, frame, gid ? tilesets.anchor(*gid) : engine::Cell{});
  if (!at) return;
  (*spawn)["at"] = {at->x, at->y};
  map.spawns.push_back(object.standing_for(*spawn));
  map.documents.push_back(std::move(spawn));
}

}  // namespace fray::content::tiled
