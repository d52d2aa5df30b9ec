#include "fray/content/tiled/roles.hpp"

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include "fray/content/terrain.hpp"
#include "fray/content/values.hpp"
#include "fray/support/json_reading.hpp"
#include "fray/support/text.hpp"

namespace fray::content::tiled {
namespace {

using nlohmann::json;

constexpr auto sorts = engine::name_list("actor", "object", "item");

// Tiled had no lists before 1.12, so the fields that take one, or an object, may hold it as JSON in a string.
json field_value(const Property& property, const engine::Ruleset& ruleset) {
  constexpr auto nested =
      engine::name_list("stats", "resources", "skills", "items", "variables", "velocity", "zones", "floors");
  if (!property.value.is_text() || std::ranges::find(nested, property.key) == nested.end()) {
    return plain_value(*property.value.value());
  }
  std::string typed = *property.value.raw_text();
  const bool as_typed = ruleset.reads_text_as_typed;
  const std::string text = as_typed ? without_trailing_commas(typed) : typed;
  if (nests_deeper_than(text, limits::nesting) || !json::accept(text, /*ignore_comments=*/as_typed)) return typed;
  return json::parse(text, nullptr, /*allow_exceptions=*/true, /*ignore_comments=*/as_typed);
}

// A list of items counts each as often as it is named.
json counted(const json& items) {
  if (!items.is_array() || !std::all_of(items.begin(), items.end(), std::mem_fn(&json::is_string))) return items;
  std::map<std::string, int> counts;
  for (const json& name : items) ++counts[name.get<std::string>()];
  return counts;
}

std::vector<std::string_view> spawnable_names(const engine::Pack& pack) {
  std::vector<std::string_view> names = Node::keys_of(pack.actors);
  std::ranges::copy(Node::keys_of(pack.objects), std::back_inserter(names));
  std::ranges::copy(Node::keys_of(pack.items), std::back_inserter(names));
  return names;
}

}  // namespace

Role RoleReader::read(Object& object, const Claim& of_layer) {
  const TileKind* tile = object.tile;
  // What the object says itself comes before what its tile says.
  const Traits own = object.traits;
  if (tile != nullptr && !tile->is_scenery) reading_.inherit(object.node, tile->traits, object.traits);
  const std::string class_name = lower_case(object.traits.class_name);
  const bool is_listed = reading_.legend().markers.contains(class_name);
  const bool is_mapped = reading_.legend().classes.contains(class_name);

  Role role;
  if (!is_listed && !is_mapped && !object.node.passes([&] { role.spawn = spawn_of(object); })) return {};
  if (role.spawn != nullptr) return role;
  if (!reading_.as_drawn()) {
    const engine::Pack& pack = reading_.maps().pack();
    if (!class_name.empty())
      object.node.fail_unknown("actor, object or item", object.traits.class_name, spawnable_names(pack));
    return {};
  }

  if (is_listed) return {.is_marker = true};
  role.is_marker = !class_name.empty() && !reading_.is_terrain_class(class_name);
  if (role.is_marker && !is_games_own(object)) return {};
  role.terrain = terrain_of(object, own, of_layer, role.is_marker);
  return role;
}

std::optional<engine::Tile> RoleReader::terrain_of(const Object& object, const Traits& own, const Claim& of_layer,
                                                   bool is_marker) {
  Claim claim = reading_.claim_of(object.node, own);
  const bool takes_layers = !claim.denies(engine::Tile::wall) && !object["text"] && !object["point"].is_true();
  if (object.tile != nullptr) claim = claim.over(object.tile->claim);
  // A zone that lies over a room must not erase its walls.
  if (is_marker) claim.denied.set(engine::number_of(engine::Tile::floor));
  return (takes_layers ? claim.over(of_layer) : claim).settle();
}

std::shared_ptr<json> RoleReader::spawn_of(const Object& object) const {
  const auto& [name, properties, parts] = object.traits;
  const engine::Pack& pack = reading_.maps().pack();
  const std::array defined{pack.actors.contains(name), pack.objects.contains(name), pack.items.contains(name)};
  // A marker may have a property "table" of its own, so only the name of one of the pack's tables makes a spawn.
  const auto names_table = [&](const Property& property) {
    return property.key == "table" && property.value.is_text() && pack.tables.contains(*property.value.raw_text());
  };
  const bool has_sort = std::ranges::any_of(properties, names_sort) || std::ranges::any_of(properties, names_table);
  if (!has_sort && std::ranges::count(defined, true) == 0) return {};

  if (reading_.as_drawn()) {
    check_clashes(object.traits, [&](const Property& property) { return !reading_.is_about_terrain(property); });
  }
  auto spawn = std::make_shared<json>(json::object());
  for (const Property& property : properties) {
    if (property.key == "at" || property.key == "floor" || property.key == "floors") {
      property.value.fail("an object's place comes from where it stands on the map");
    } else if (!reading_.is_about_terrain(property)) {
      const json value = field_value(property, pack.ruleset);
      (*spawn)[property.key] = property.key == "items" ? counted(value) : value;
    }
  }
  if (has_sort) return spawn;
  if (std::ranges::count(defined, true) > 1) {
    object.node.fail(
        fmt::format(R"(the pack defines {} in several ways; add a property "actor", "object" or "item")", quote(name)));
  }
  (*spawn)[sorts[std::ranges::find(defined, true) - defined.begin()]] = name;
  return spawn;
}

bool RoleReader::is_games_own(const Object& object) {
  const std::string& name = object.traits.class_name;
  const bool is_meant_to_spawn = std::ranges::any_of(object.traits.properties, [&](const Property& property) {
    return (property.key == "team" || property.key == "seat") && !reading_.is_about_terrain(property);
  });
  if (!is_meant_to_spawn && own_classes_.contains(name)) return true;
  const engine::Pack& pack = reading_.maps().pack();
  std::vector<std::string_view> known = spawnable_names(pack);
  std::ranges::copy(names_of_tiles(pack, all_tiles(pack)), std::back_inserter(known));
  reading_.maps().count_parts(object.node, known.size() * (1 + (std::min(name.size(), limits::name_characters) / 16)));
  if (!is_meant_to_spawn && !is_near_miss(name, known)) return own_classes_.insert(name).second;
  const std::string unknown =
      unknown_name("actor, object or item", name, is_meant_to_spawn ? spawnable_names(pack) : known);
  object.node.fail(
      fmt::format(R"({}{} If the class is for your client, write "tiled": {{"markers": [{}]}} in the scenario)",
                  unknown, unknown.ends_with('?') ? "" : ".", quote(name)));
  return false;
}

}  // namespace fray::content::tiled
