#include "fray/content/maps.hpp"

#include <fmt/format.h>

#include "fray/content/scripts.hpp"
#include "fray/content/sources.hpp"
#include "fray/content/terrain.hpp"
#include "fray/content/tiled/tiled.hpp"
#include "fray/content/values.hpp"
#include "fray/support/characters.hpp"
#include "fray/support/text.hpp"

namespace fray::content {
namespace {

using engine::Tile;

struct Row {
  std::string text;
  Node where;
};

// The cells of a row that has one space or tab after each, though perhaps not after its last.
std::optional<std::string> spaced_cells(std::string_view text) {
  const auto opens_with_blank = [&] { return text.starts_with(' ') || text.starts_with('\t'); };
  std::string cells;
  while (!text.empty()) {
    if (opens_with_blank()) return {};
    const std::string_view cell = first_characters(text, 1);
    cells += cell;
    text.remove_prefix(cell.size());
    if (text.empty()) break;
    if (!opens_with_blank()) return {};
    text.remove_prefix(1);
  }
  return cells;
}

// Only if the first row is spaced, and with no other gaps: elsewhere a space may be meant as floor or as nothing.
void close_gaps(std::vector<Row>& rows) {
  if (!spaced_cells(rows.front().text)) return;
  for (Row& row : rows) row.text = spaced_cells(row.text).value_or(row.text);
}

std::string list_of_glyphs(const engine::TileKinds& tiles) {
  std::string text = R"("#" is a wall, "." is floor, and the others are + ' > < * ~)";
  for (const engine::TerrainKind* kind : tiles.own())
    text += fmt::format(", {} ({})", kind->look.glyph, printable(kind->name));
  return text;
}

bool check_row(const Row& row, std::size_t width, const engine::TileKinds& tiles) {
  const auto is_unknown = [&](char glyph) { return tiles.with_glyph(glyph).value_or(Tile::none) == Tile::none; };
  if (const auto unknown = std::ranges::find_if(row.text, is_unknown); unknown != row.text.end()) {
    const std::size_t x = unknown - row.text.begin();
    const bool is_blank = *unknown == ' ' || *unknown == '\t';
    row.where.fail(fmt::format("unknown tile at x = {}: {}; {}{}", x, name_character(row.text.substr(x)),
                               is_blank ? "put one between all the cells of every row, or none; " : "",
                               list_of_glyphs(tiles)));
    return false;
  }
  if (row.text.size() == width) return true;
  row.where.fail(fmt::format("this row has {} cells, but the first has {}", row.text.size(), width));
  return false;
}

Drawing draw(std::vector<Row> rows, const engine::TileKinds& tiles) {
  close_gaps(rows);
  const int width = static_cast<int>(count_characters(rows.front().text));
  if (width == 0 || width > limits::map_side) {
    rows.front().where.fail(fmt::format("expected a row of 1 to {} cells, found {}", limits::map_side, width));
    return {};
  }
  bool whole = true;
  for (const Row& row : rows) whole = check_row(row, width, tiles) && whole;
  if (!whole) return {};
  auto map = std::make_shared<engine::Grid<Tile>>(engine::Size{width, static_cast<int>(rows.size())}, Tile::floor);
  engine::Box{{}, map->size()}.each_cell(
      [&](engine::Cell at) { (*map)[at] = *tiles.with_glyph(rows[at.y].text[at.x]); });
  return map;
}

Drawing draw_list(const Node& list, const engine::TileKinds& tiles) {
  std::vector<Row> rows;
  const bool readable = list.passes([&] {
    if (list.is_empty_list()) list.fail("a map has at least one row");
    for (const Node& row : list.items(limits::map_side)) rows.push_back({row.raw_text().value_or(""), row});
  });
  return readable ? draw(std::move(rows), tiles) : nullptr;
}

std::string_view without_trailing(std::string_view text, std::string_view blanks) {
  return text.substr(0, text.find_last_not_of(blanks) + 1);
}

Drawing draw_text(std::string_view text, const std::string& file, const engine::TileKinds& tiles, Problems& problems) {
  const std::vector<std::string_view> lines = split_lines(without_trailing(text, " \t\n"));
  std::vector<Row> rows;
  for (std::size_t index = 0; index < lines.size() && std::ssize(rows) <= limits::map_side; ++index) {
    const std::string_view line = without_trailing(lines[index], " \t");
    if (line.empty() && rows.empty()) continue;
    rows.push_back({std::string(line), {nullptr, file, fmt::format("line {}", index + 1), problems}});
  }
  if (!rows.empty() && std::ssize(rows) <= limits::map_side) return draw(std::move(rows), tiles);
  problems.add({file, "", fmt::format("a map has 1 to {} rows", limits::map_side)});
  return {};
}

std::vector<engine::Patch> read_patches(const Node& node, const engine::Pack& pack) {
  std::vector<engine::Patch> patches;
  int total = 0;
  for (const auto& [name, share] : node.entries(limits::entries)) {
    const std::optional<Tile> tile = look_up_ground(share, name, pack);
    const int percent = share.percent(0, 100).value_or(0);
    if (tile == Tile::floor) share.fail("floor is what the other terrain leaves, so it takes no share");
    if (tile && percent > 0) patches.push_back({*tile, percent});
    total += percent;
  }
  if (total > 100)
    node.fail(fmt::format("these shares of the floor add up to {}%, which is more than all of it", total));
  return patches;
}

engine::FloorPlan read_generator(const Node& node, const engine::Pack& pack) {
  namespace rules = engine::limits;
  engine::Generator generator;
  node.fields([&](Fields& outer) {
    outer.required("generate").fields([&](Fields& fields) {
      generator.size =
          read_size(fields.optional("size"), rules::generated_side, limits::map_side).value_or(generator.size);
      generator.script = read_script(fields.optional("script"), pack);
      generator.rooms = fields.optional("rooms").number(2, rules::rooms).value_or(generator.rooms);
      generator.door_percent = fields.optional("doors").percent(0, 100).value_or(generator.door_percent);
      generator.patches = read_patches(fields.optional("terrain"), pack);
    });
  });
  return generator;
}

}  // namespace

Map MapReader::read(const Node& node, const tiled::Legend& legend) {
  if (node.is_list()) return {.plan = draw_list(node, pack_.tiles)};
  if (node.is_object()) return {.plan = read_generator(node, pack_)};
  if (!node.is_text()) {
    node.fail_expecting(R"(a list of rows, the path of a file, or {"generate": {}})");
    return {};
  }
  const auto path = sources_.locate(node);
  if (!path) return {};
  const std::pair key(*path, tiled::is_from_editor(*path, pack_.ruleset) ? legend.node.json() : "");
  if (!files_.contains(key)) files_[key] = read_file(node, *path, legend);
  spawns_ += files_[key].spawns.size();
  if (spawns_ > limits::tiled_spawns) {
    node.fail(fmt::format("a pack's scenarios may take {} spawns from Tiled in all", limits::tiled_spawns));
    sources_.problems().throw_if_any();
  }
  return files_[key];
}

Map MapReader::read_file(const Node& name, const std::string& path, const tiled::Legend& legend) {
  if (tiled::is_from_editor(path, pack_.ruleset)) return tiled::read_map(name, path, legend, *this);
  const std::string* text = sources_.text(name, path);
  return {.plan = text != nullptr ? draw_text(*text, sources_.label(path), pack_.tiles, sources_.problems()) : nullptr};
}

void MapReader::count_cells(const Node& where, engine::Size size) {
  cells_ += static_cast<std::uint64_t>(size.width) * size.height;
  if (cells_ <= limits::pack_cells) return;
  where.fail(fmt::format("a pack's Tiled maps may hold {} cells in all their layers", limits::pack_cells));
  sources_.problems().throw_if_any();
}

void MapReader::count_parts(const Node& where, std::size_t parts) {
  parts_ += parts;
  if (parts_ <= limits::tiled_parts || !pack_.ruleset.reads_maps_as_drawn) return;
  where.fail(fmt::format("a pack's Tiled maps may hold {} layers, tiles, objects and properties, with those inherited",
                         limits::tiled_parts));
  sources_.problems().throw_if_any();
}

const engine::Grid<Tile>* drawing_of(const engine::FloorPlan& plan) {
  const Drawing* drawing = std::get_if<Drawing>(&plan);
  return drawing != nullptr ? drawing->get() : nullptr;
}

std::optional<engine::Size> size_of(const engine::FloorPlan& plan) {
  if (const auto* generator = std::get_if<engine::Generator>(&plan)) return generator->size;
  const auto* drawing = drawing_of(plan);
  return drawing != nullptr ? std::optional(drawing->size()) : std::nullopt;
}

int count_tiles(const engine::Grid<Tile>& map, const std::function<bool(Tile)>& counts) {
  int count = 0;
  engine::Box{{}, map.size()}.each_cell([&](engine::Cell at) { count += counts(map[at]) ? 1 : 0; });
  return count;
}

}  // namespace fray::content
