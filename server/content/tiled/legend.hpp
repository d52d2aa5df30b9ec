#pragma once

#include <map>
#include <set>

#include "fray/content/node.hpp"

namespace fray::content::tiled {

// The names that a map uses, in lower case.
struct Vocabulary {
  std::set<std::string> layers;
  std::set<std::string> classes;
  std::set<std::string> properties;
  // Of the properties whose values the legend maps.
  std::map<std::string, std::set<std::string>> values;
};

// A scenario's field `tiled`: what the names in its maps mean. Keys are in lower case.
struct Legend {
  using Terrains = std::map<std::string, engine::Tile>;

  // The field itself.
  Node node;
  Terrains layers;
  Terrains classes;
  // Properties that name a terrain by being true, and those that do by their values.
  Terrains flags;
  std::map<std::string, Terrains> values;
  // Classes that are for the client, whatever they resemble.
  std::set<std::string> markers;
};

Legend read_legend(const Node& node, const engine::Pack& pack);
// Reports a name that none of the scenario's maps has, since a misspelt one would lose its walls.
void check_legend(const Legend& legend, const std::vector<const Vocabulary*>& maps);

}  // namespace fray::content::tiled
