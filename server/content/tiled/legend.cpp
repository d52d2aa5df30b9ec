#include "fray/content/tiled/legend.hpp"

#include <fmt/format.h>

#include "fray/content/terrain.hpp"
#include "fray/content/values.hpp"
#include "fray/support/text.hpp"

namespace fray::content::tiled {
namespace {

void add_terrain(const std::string& name, const Node& value, const engine::Pack& pack, Legend::Terrains& terrains) {
  const std::optional<engine::Tile> tile = read_tile(value, pack);
  if (tile && !terrains.emplace(lower_case(name), *tile).second) {
    value.fail(fmt::format("{} is given twice, since case does not count here", quote(name)));
  }
}

Legend::Terrains read_terrains(const Node& node, const engine::Pack& pack) {
  Legend::Terrains terrains;
  for (const auto& [name, value] : node.entries(limits::definitions)) add_terrain(name, value, pack, terrains);
  return terrains;
}

void check_use(const Node& where, std::string_view what, const std::string& name, const std::set<std::string>& used) {
  if (!used.contains(lower_case(name)))
    where.fail_unknown(what, name, std::vector<std::string_view>(used.begin(), used.end()));
}

void check_uses(const Node& section, std::string_view what, const std::set<std::string>& used) {
  if (!section.is_object()) return;
  for (const auto& [name, value] : section.entries(limits::definitions)) check_use(value, what, name, used);
}

Vocabulary united(const std::vector<const Vocabulary*>& maps) {
  Vocabulary all;
  // Floors may share a map.
  for (const Vocabulary* map : std::set(maps.begin(), maps.end())) {
    all.layers.insert(map->layers.begin(), map->layers.end());
    all.classes.insert(map->classes.begin(), map->classes.end());
    all.properties.insert(map->properties.begin(), map->properties.end());
    for (const auto& [name, values] : map->values) all.values[name].insert(values.begin(), values.end());
  }
  return all;
}

}  // namespace

Legend read_legend(const Node& node, const engine::Pack& pack) {
  Legend legend{.node = node};
  node.fields([&](Fields& fields) {
    legend.layers = read_terrains(fields.optional("layers"), pack);
    legend.classes = read_terrains(fields.optional("classes"), pack);
    for (const auto& [name, value] : fields.optional("properties").entries(limits::definitions)) {
      if (value.is_object()) {
        legend.values[lower_case(name)] = read_terrains(value, pack);
      } else {
        add_terrain(name, value, pack, legend.flags);
      }
    }
    for (const Node& name : fields.optional("markers").items(limits::definitions)) {
      if (const auto text = name.raw_text()) legend.markers.insert(lower_case(*text));
    }
  });
  return legend;
}

void check_legend(const Legend& legend, const std::vector<const Vocabulary*>& maps) {
  if (!legend.node) return;
  if (maps.empty()) return legend.node.fail("this is for maps from Tiled, and the scenario has none");
  const Vocabulary used = united(maps);
  check_uses(legend.node["layers"], "layer", used.layers);
  check_uses(legend.node["classes"], "class", used.classes);
  check_uses(legend.node["properties"], "property", used.properties);
  for (const auto& [name, values] : legend.node["properties"].entries(limits::definitions)) {
    if (const auto found = used.values.find(lower_case(name)); found != used.values.end())
      check_uses(values, "value", found->second);
  }
  for (const Node& name : legend.node["markers"].items(limits::definitions)) {
    check_use(name, "class", name.raw_text().value_or(""), used.classes);
  }
}

}  // namespace fray::content::tiled
