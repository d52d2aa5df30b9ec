#include "fray/content/tiled/reading.hpp"

#include <cmath>
#include <utility>

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include "fray/content/terrain.hpp"
#include "fray/content/tiled/slips.hpp"
#include "fray/content/values.hpp"
#include "fray/support/text.hpp"

namespace fray::content::tiled {
namespace {

using engine::Tile;

constexpr double largest_measure = 1e9;
// So much text counts as one part.
constexpr std::size_t part_bytes = 16;

// Tiled 1.9 writes "class", and the versions before and after it "type", which in other things is their kind.
std::string class_of(const Node& owner) {
  constexpr auto kinds = engine::name_list("map", "tileset", "tilelayer", "objectgroup", "group");
  if (owner.has("class")) return owner["class"].raw_text().value_or("");
  std::string type = owner["type"].raw_text().value_or("");
  constexpr auto contents = engine::name_list("layers", "tilewidth", "data", "chunks", "objects");
  const bool is_kind = std::ranges::find(kinds, type) != kinds.end() &&
                       std::ranges::any_of(contents, [&](std::string_view field) { return owner.has(field); });
  return is_kind ? "" : type;
}

// Tiled had no list of properties before 1.2, but an object.
std::vector<std::pair<std::string, Node>> named_values(const Node& properties) {
  if (properties.is_object()) return properties.entries(limits::definitions);
  std::vector<std::pair<std::string, Node>> values;
  for (const Node& entry : properties.items(limits::definitions)) {
    const auto name = required(entry, "name").raw_text();
    if (const Node value = entry["value"]; name && value) values.emplace_back(*name, value);
  }
  return values;
}

std::string word_of(const Node& value) { return lower_case(value.is_text() ? *value.raw_text() : value.json()); }

// Properties had no types before Tiled 0.16, and many are still typed as text.
bool is_set(const Property& property) {
  const std::string word = word_of(property.value);
  if (word == "true" || word == "1" || word == "yes") return true;
  if (word == "false" || word == "0" || word == "no") return false;
  property.value.fail(fmt::format(R"(expected true or false, found {}; to give each value its terrain, write )"
                                  R"("tiled": {{"properties": {{{}: {{{}: "wall"}}}}}} in the scenario)",
                                  quote(word), quote(property.name), quote(word)));
  return false;
}

std::optional<Tile> terrain_in(const Legend::Terrains& terrains, const std::string& key) {
  const auto found = terrains.find(key);
  return found == terrains.end() ? std::nullopt : std::optional(found->second);
}

}  // namespace

Claim Claim::over(const Claim& base) const {
  if (terrain) return *this;
  return {.terrain = base.terrain && !denies(*base.terrain) ? base.terrain : std::nullopt,
          .denied = denied | base.denied,
          .slip = slip != nullptr ? slip : base.slip};
}

std::optional<Tile> Claim::settle() const {
  if (slip != nullptr && slip->meant != terrain.value_or(Tile::floor) && !denies(slip->meant) &&
      !std::exchange(slip->is_reported, true)) {
    slip->where.fail(slip->message);
  }
  return terrain;
}

bool names_sort(const Property& property) {
  return property.key == "actor" || property.key == "object" || property.key == "item";
}

void check_clashes(const Traits& traits, const std::function<bool(const Property&)>& is_read) {
  std::map<std::string, const nlohmann::json*> earlier;
  for (const Property& property : traits.properties) {
    const auto& [name, key, value] = property;
    if (is_read(property) && *earlier.emplace(key, value.value()).first->second != *value.value()) {
      value.fail(fmt::format("the property {} is given twice, since case does not count in its name", quote(name)));
    }
  }
}

Node required(const Node& object, std::string_view field) {
  Node node = object[field];
  if (!node) object.fail(fmt::format("missing field {}", quote(field)));
  return node;
}

nlohmann::json plain_value(const nlohmann::json& value) {
  if (!value.is_structured()) return value;
  nlohmann::json plain(value.type());
  if (value.is_object()) {
    for (const auto& member : value.items()) plain[member.key()] = plain_value(member.value());
    return plain;
  }
  for (const nlohmann::json& item : value) {
    plain.push_back(plain_value(item.contains("type") && item.contains("value") ? item.at("value") : item));
  }
  return plain;
}

Reading::Reading(MapReader& maps, const Legend& legend) : maps_(maps), legend_(legend) {
  const engine::Pack& pack = maps.pack();
  for (const Tile tile : all_tiles(pack)) terrains_.emplace(lower_case(std::string(pack.tiles.name_of(tile))), tile);
}

double Reading::measure(const Node& node, std::string_view unit) const {
  if (!node) return 0;
  const bool is_number = node.value()->is_number();
  if (is_number && (!as_drawn() || std::abs(node.value()->get<double>()) <= largest_measure))
    return node.value()->get<double>();
  node.fail_expecting(fmt::format("{} {}", is_number ? "at most a billion" : "a number of", unit));
  return 0;
}

Traits Reading::traits_of(const Node& owner, const Node* old_properties) {
  Traits traits{.class_name = class_of(owner)};
  traits.parts = 1 + (traits.class_name.size() / part_bytes);
  if (!traits.class_name.empty()) vocabulary_.classes.insert(lower_case(traits.class_name));
  for (const auto& [name, value] : named_values(old_properties != nullptr ? *old_properties : owner["properties"])) {
    const std::string key = as_drawn() ? lower_case(name) : name;
    if (legend_.values.contains(key)) vocabulary_.values[key].insert(word_of(value));
    vocabulary_.properties.insert(lower_case(name));
    traits.parts += 1 + ((name.size() + value.json().size()) / part_bytes);
    traits.properties.push_back({name, key, value});
  }
  maps_.count_parts(owner, traits.parts);
  if (as_drawn()) check_clashes(traits, [&](const Property& property) { return is_about_terrain(property); });
  return traits;
}

void Reading::inherit(const Node& where, const Traits& base, Traits& heir) const {
  maps_.count_parts(where, base.parts);
  heir.parts += base.parts;
  if (heir.class_name.empty()) heir.class_name = base.class_name;
  std::set<std::string> own;
  for (const Property& property : heir.properties) own.insert(property.key);
  std::ranges::copy_if(base.properties, std::back_inserter(heir.properties),
                       [&](const Property& property) { return !own.contains(property.key); });
}

std::optional<Tile> Reading::by_legend(const Property& property) const {
  if (const auto values = legend_.values.find(property.key); values != legend_.values.end()) {
    return terrain_in(values->second, word_of(property.value));
  }
  const std::optional<Tile> terrain = terrain_in(legend_.flags, property.key);
  return terrain && is_set(property) ? terrain : std::nullopt;
}

std::optional<Tile> Reading::named_terrain(const Traits& traits) const {
  for (const Property& property : traits.properties) {
    if (const auto terrain = by_legend(property)) return terrain;
  }
  const std::string class_name = lower_case(traits.class_name);
  if (const auto terrain = terrain_in(legend_.classes, class_name)) return terrain;
  const auto property = std::ranges::find(traits.properties, "terrain", &Property::key);
  if (property == traits.properties.end()) return terrain_in(terrains_, class_name);
  const std::optional<Tile> terrain = terrain_in(terrains_, word_of(property->value));
  if (terrain || legend_.values.contains("terrain")) return terrain;
  property->value.fail(fmt::format(
      R"({}. To keep your own names, write "tiled": {{"properties": {{"terrain": {{}}}}}} in )"
      R"(the scenario, and give a terrain there to each name that has one)",
      unknown_name("terrain", word_of(property->value), names_of_tiles(maps_.pack(), all_tiles(maps_.pack())))));
  return {};
}

Slip* Reading::slip_among(const Node& where, std::string_view what, const std::string& word,
                          const Legend::Terrains& names, std::string_view cure) {
  if (word.size() > limits::name_characters) return nullptr;
  maps_.count_parts(where, names.size() / part_bytes);
  for (const auto& [name, terrain] : names) {
    if (name.size() > limits::name_characters || !is_slip_for(word, name)) continue;
    const std::string message =
        fmt::format("the {} {} names no terrain; did you mean {}? If not, {}", what, quote(word), quote(name), cure);
    return &slips_.emplace_back(Slip{where, message, terrain});
  }
  return nullptr;
}

Slip* Reading::slip_in(const Node& owner, const Traits& traits) {
  for (const Property& property : traits.properties) {
    const auto values = legend_.values.find(property.key);
    if (values == legend_.values.end()) continue;
    constexpr std::string_view cure = R"(give it a terrain too in the scenario's "tiled")";
    if (Slip* slip = slip_among(property.value, "value", word_of(property.value), values->second, cure)) return slip;
  }
  const std::string& name = traits.class_name;
  const std::string key = lower_case(name);
  const engine::Pack& pack = maps_.pack();
  if (name.empty() || legend_.markers.contains(key) || pack.actors.contains(name) || pack.objects.contains(name) ||
      pack.items.contains(name)) {
    return nullptr;
  }
  const std::string cure = fmt::format(R"(write "tiled": {{"markers": [{}]}} in the scenario)", quote(name));
  Slip* slip = slip_among(owner, "class", key, terrains_, cure);
  return slip != nullptr ? slip : slip_among(owner, "class", key, legend_.classes, cure);
}

Claim Reading::claim_of(const Node& owner, const Traits& traits) {
  Claim claim;
  if (!owner.passes([&] { claim.terrain = named_terrain(traits); }) || claim.terrain || !as_drawn()) return claim;
  for (const Property& property : traits.properties) {
    if (legend_.values.contains(property.key)) continue;
    // A true one would have named the terrain.
    if (const auto terrain = terrain_in(legend_.flags, property.key)) {
      claim.denied.set(engine::number_of(*terrain));
    } else if (property.key == "collides" && is_set(property)) {
      claim.terrain = Tile::wall;
    } else if (property.key == "collides") {
      claim.denied.set(engine::number_of(Tile::wall));
    }
  }
  if (!claim.terrain) claim.slip = slip_in(owner, traits);
  return claim;
}

Claim Reading::claim_of_layer(const Node& layer) {
  const std::string name = layer["name"].is_text() ? word_of(layer["name"]) : "";
  vocabulary_.layers.insert(name);
  maps_.count_parts(layer, name.size() / part_bytes);
  const Traits traits = traits_of(layer);
  const std::optional<Tile> terrain = terrain_in(legend_.layers, name);
  has_mapped_layer_ = has_mapped_layer_ || terrain;
  return terrain ? Claim{.terrain = terrain} : claim_of(layer, traits);
}

bool Reading::is_terrain_class(const std::string& name) const {
  const std::string key = lower_case(name);
  return !legend_.markers.contains(key) && (terrains_.contains(key) || legend_.classes.contains(key));
}

bool Reading::is_about_terrain(const Property& property) const {
  return property.key == "terrain" || property.key == "collides" || legend_.flags.contains(property.key) ||
         legend_.values.contains(property.key);
}

}  // namespace fray::content::tiled
