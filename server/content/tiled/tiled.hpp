#pragma once

#include "fray/content/maps.hpp"

// Tiled's JSON format: https://doc.mapeditor.org/en/stable/reference/json-map-format/
// It has many fields that say nothing of the rules, so unknown ones are not reported here.
namespace fray::content::tiled {

// `path` is the file's, within the pack.
Map read_map(const Node& root, const std::string& path, MapReader& map_reader);

}  // namespace fray::content::tiled
