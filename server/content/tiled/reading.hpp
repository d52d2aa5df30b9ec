#pragma once

#include <bitset>
#include <deque>

#include "fray/content/maps.hpp"

namespace fray::content::tiled {

Node required(const Node& object, std::string_view field);

struct Property {
  std::string name;
  // The name that it is looked up by.
  std::string key;
  Node value;
};

// What an author has said of a map, a layer, a tileset, a tile or an object.
struct Traits {
  std::string class_name;
  std::vector<Property> properties;
  // What it costs to inherit them, in `limits::tiled_parts`.
  std::size_t parts = 0;
};

// A word that seems meant to name a terrain, and does not.
struct Slip {
  Node where;
  std::string message;
  engine::Tile meant{};
  bool is_reported = false;
};

// What a thing says of its terrain.
struct Claim {
  std::optional<engine::Tile> terrain;
  // It does not inherit these, because `collides` or a property of the legend is false.
  std::bitset<engine::blocks_by_tile.size()> denied;
  // Owned by the `Reading`.
  Slip* slip = nullptr;

  bool denies(engine::Tile tile) const { return denied.test(engine::number_of(tile)); }
  // Completed from what it inherits.
  Claim over(const Claim& base) const;
  // For a thing that is on the map. It reports a slip that changes the result.
  std::optional<engine::Tile> settle() const;
};

// What all steps of reading one map share. It also decides which terrain a thing names.
class Reading {
 public:
  Reading(MapReader& maps, const Legend& legend);

  MapReader& maps() const { return maps_; }
  const Legend& legend() const { return legend_; }
  bool as_drawn() const { return maps_.pack().ruleset.reads_maps_as_drawn; }
  // Both give 0 if it is absent.
  double pixels(const Node& node) const { return measure(node, "pixels"); }
  double degrees(const Node& node) const { return measure(node, "degrees"); }

  // `old_properties` is where Tiled kept a tile's before 1.2.
  Traits traits_of(const Node& owner, const Node* old_properties = nullptr);
  // Adds what `heir` does not say itself.
  void inherit(const Node& where, const Traits& base, Traits& heir) const;

  // By a property or a class that gives a terrain's name, directly or through the legend.
  std::optional<engine::Tile> named_terrain(const Traits& traits) const;
  // Or else by `collides`.
  Claim claim_of(const Node& owner, const Traits& traits);
  Claim claim_of_layer(const Node& layer);
  bool is_about_terrain(const Property& property) const;
  bool is_terrain_class(const std::string& name) const;

  bool has_mapped_layer() const { return has_mapped_layer_; }
  const Vocabulary& vocabulary() const { return vocabulary_; }

 private:
  double measure(const Node& node, std::string_view unit) const;
  std::optional<engine::Tile> by_legend(const Property& property) const;
  Slip* slip_in(const Node& owner, const Traits& traits);
  Slip* slip_among(const Node& where, std::string_view what, const std::string& word, const Legend::Terrains& names,
                   std::string_view cure);

  MapReader& maps_;
  const Legend& legend_;
  // Every terrain of the pack, built-in or its own.
  Legend::Terrains terrains_;
  Vocabulary vocabulary_;
  std::deque<Slip> slips_;
  bool has_mapped_layer_ = false;
};

// Whether it says which actor, object or item a thing is.
bool names_sort(const Property& property);
// Reports two properties that differ only in the case of their names, and in their values.
void check_clashes(const Traits& traits, const std::function<bool(const Property&)>& is_read);

// A property's value, without the types that Tiled wraps a list's items in.
nlohmann::json plain_value(const nlohmann::json& value);

}  // namespace fray::content::tiled
