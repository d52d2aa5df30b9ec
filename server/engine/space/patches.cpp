#include "fray/engine/space/patches.hpp"

namespace fray::engine {
namespace {

constexpr int smallest_clump = 4;
constexpr int largest_clump = 14;

class Planter {
 public:
  Planter(Dungeon& dungeon, Roller roller) : dungeon_(dungeon), roller_(roller) {
    Box{{}, dungeon.tiles.size()}.each_cell([&](Cell cell) {
      if (dungeon.tiles[cell] == Tile::floor) plain_.push_back(cell);
    });
  }

  void plant(const Patch& patch) {
    int left = static_cast<int>(std::ssize(plain_) * patch.percent / 100);
    std::vector<Cell> seeds = plain_;
    while (left > 0 && !seeds.empty()) {
      const Cell seed = take_any(seeds);
      if (!may_cover(seed, patch.tile)) continue;
      const int size = smallest_clump + roller_.below(largest_clump - smallest_clump + 1);
      left -= grow(seed, patch.tile, std::min(size, left));
    }
  }

 private:
  Cell take_any(std::vector<Cell>& cells) {
    std::swap(cells[roller_.below(static_cast<int>(cells.size()))], cells.back());
    const Cell taken = cells.back();
    cells.pop_back();
    return taken;
  }

  // Gives the number of cells that it covered.
  int grow(Cell seed, Tile tile, int most) {
    int covered = 0;
    std::vector<Cell> edge{seed};
    while (covered < most && !edge.empty()) {
      const Cell cell = take_any(edge);
      if (!may_cover(cell, tile)) continue;
      dungeon_.tiles[cell] = tile;
      ++covered;
      for (const Cell side : {Cell{0, -1}, Cell{1, 0}, Cell{0, 1}, Cell{-1, 0}}) edge.push_back(cell + side);
    }
    return covered;
  }

  bool may_cover(Cell cell, Tile tile) const {
    if (!dungeon_.tiles.contains(cell) || dungeon_.tiles[cell] != Tile::floor) return false;
    if (steps(cell - dungeon_.start) <= 1 || steps(cell - dungeon_.exit) <= 1) return false;
    return is_walkable(tile) || (has_way_round(cell) && std::ranges::count(dungeon_.centres, cell) == 0);
  }

  // Whether the open cells around it form one unbroken arc. Then straight steps along that lead wherever it did.
  bool has_way_round(Cell cell) const {
    constexpr auto ring = std::to_array<Cell>({{0, -1}, {1, -1}, {1, 0}, {1, 1}, {0, 1}, {-1, 1}, {-1, 0}, {-1, -1}});
    const auto is_open = [&](Cell side) {
      return dungeon_.tiles.contains(cell + side) && leads_on(dungeon_.tiles[cell + side]);
    };
    int arcs = 0;
    Cell before = ring.back();
    for (const Cell side : ring) {
      if (is_open(side) && !is_open(before)) ++arcs;
      before = side;
    }
    return arcs <= 1;
  }

  Dungeon& dungeon_;
  Roller roller_;
  // As they were before any patch.
  std::vector<Cell> plain_;
};

}  // namespace

void lay_patches(Dungeon& dungeon, std::span<const Patch> patches, Roller roller) {
  if (patches.empty()) return;
  Planter planter(dungeon, roller);
  for (const Patch& patch : patches) planter.plant(patch);
}

}  // namespace fray::engine
