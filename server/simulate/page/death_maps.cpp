#include "fray/simulate/page/death_maps.hpp"

#include <algorithm>
#include <cmath>

#include <fmt/core.h>

#include "fray/simulate/limits.hpp"
#include "fray/simulate/page/markup.hpp"

namespace fray::simulate {
namespace {

// A larger floor is drawn in squares of several cells.
constexpr int most_squares_a_side = 96;

struct DeathMap {
  std::string team;
  int floor = 0;
  // Cells along a square's side.
  int scale = 1;
  std::int64_t deaths = 0;
  std::map<std::pair<int, int>, std::int64_t> squares;
};

int width_of(const FloorPicture& rows) { return static_cast<int>(rows.at(0).size()); }
int height_of(const FloorPicture& rows) { return static_cast<int>(rows.size()); }

std::vector<DeathMap> maps_of(const Summary& summary) {
  std::vector<DeathMap> maps;
  for (const auto& [team, places] : summary.deaths_by_team) {
    for (const auto& [place, count] : places) {
      if (maps.empty() || maps.back().team != team || maps.back().floor != place.floor) {
        const FloorPicture& rows = summary.floors.at(place.floor);
        maps.push_back(
            {team, place.floor, 1 + ((std::max(width_of(rows), height_of(rows)) - 1) / most_squares_a_side)});
      }
      DeathMap& map = maps.back();
      map.deaths += count;
      map.squares[{place.x / map.scale, place.y / map.scale}] += count;
    }
  }
  return maps;
}

// A square is drawn as its first cell is.
std::string terrain(const FloorPicture& rows, int scale, char mark, std::string_view style) {
  std::string path;
  for (int y = 0; y < height_of(rows); y += scale) {
    for (int x = 0; x < width_of(rows); x += scale) {
      const int start = x;
      while (x < width_of(rows) && rows[y][x] == mark) x += scale;
      if (x > start) path += fmt::format("M{0} {1}h{2}v1h-{2}z", start / scale, y / scale, (x - start) / scale);
    }
  }
  return path.empty() ? "" : fmt::format(R"(<path class="{}" d="{}"/>)", style, path);
}

std::string drawn(const DeathMap& map, const Summary& summary) {
  const FloorPicture& rows = summary.floors.at(map.floor);
  std::int64_t most = 0;
  for (const auto& [square, count] : map.squares) most = std::max(most, count);
  std::string shapes = terrain(rows, map.scale, '#', "wall") + terrain(rows, map.scale, '~', "water");
  for (const auto& [square, count] : map.squares) {
    shapes += fmt::format(
        R"(<rect class="orange" x="{}" y="{}" width="1" height="1" opacity="{:.2f}"><title>{} at {}, {}</title></rect>)",
        square.first, square.second, 0.15 + (0.85 * static_cast<double>(count) / static_cast<double>(most)), count,
        square.first * map.scale, square.second * map.scale);
  }
  return figure(fmt::format("{}{} <small>{} in all, and up to {} in one square</small>", shown(map.team),
                            summary.floors.size() > 1 ? fmt::format(", floor {}", map.floor) : "", map.deaths, most),
                fmt::format(R"(<svg class="map" viewBox="0 0 {0} {1}" preserveAspectRatio="xMinYMin" role="img" )"
                            R"(aria-label="Map of deaths"><rect class="ground" width="{0}" height="{1}"/>{2}</svg>)",
                            1 + ((width_of(rows) - 1) / map.scale), 1 + ((height_of(rows) - 1) / map.scale), shapes));
}

}  // namespace

std::string death_maps(const Summary& summary) {
  std::vector<DeathMap> maps = maps_of(summary);
  if (maps.empty()) return {};
  std::ranges::stable_sort(maps, std::greater(), &DeathMap::deaths);
  const auto left_out = std::max<std::ptrdiff_t>(std::ssize(maps) - limits::drawn_maps, 0);
  maps.resize(maps.size() - left_out);
  std::ranges::sort(maps, {}, [](const DeathMap& map) { return std::tie(map.floor, map.team); });
  std::string figures;
  for (const DeathMap& map : maps) figures += drawn(map, summary);
  return "<div class=\"maps\">" + gallery(figures) + "</div>" +
         (left_out > 0 ? fmt::format("<p class=\"note\">{} maps with fewer deaths are left out.</p>", left_out) : "");
}

}  // namespace fray::simulate
