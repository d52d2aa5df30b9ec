#include "fray/engine/space/generator.hpp"

namespace fray::engine {
namespace {

constexpr int tries_per_room = 20;

Cell centre_of(const Box& room) { return room.at + Cell{room.size.width / 2, room.size.height / 2}; }

class Digger {
 public:
  Digger(const Generator& generator, Roller roller)
      : generator_(generator), roller_(roller), tiles_(generator.size, Tile::wall) {}

  Dungeon dig() && {
    place_rooms();
    for (const Box& room : rooms_) room.each_cell([&](Cell cell) { tiles_[cell] = Tile::floor; });
    for (std::size_t index = 1; index < rooms_.size(); ++index) {
      join(rooms_[index - 1], rooms_[index]);
      // Loops give a second way round.
      if (index > 1 && roller_.below(3) == 0) join(rooms_[index - 2], rooms_[index]);
    }
    for (const Box& room : rooms_) hang_doors(room);
    std::vector<Cell> centres;
    std::ranges::transform(rooms_, std::back_inserter(centres), centre_of);
    return {std::move(tiles_), centres.front(), centres.back(), centres};
  }

 private:
  int between(int least, int most) { return least + roller_.below(most - least + 1); }

  // Inside the columns from `left` up to `right`, with a wall all round.
  Box room_within(int left, int right) {
    const int width = between(4, std::min(11, right - left - 3));
    const int height = between(3, 7);
    const int x = between(left + 1, right - width - 1);
    const int y = between(1, generator_.size.height - height - 1);
    return {{x, y}, {width, height}};
  }

  void place_rooms() {
    // A room in each half, so that there are always two.
    const int width = generator_.size.width;
    rooms_.push_back(room_within(0, width / 2));
    rooms_.push_back(room_within(width / 2, width));
    for (int tries = generator_.rooms * tries_per_room; tries > 0 && std::ssize(rooms_) < generator_.rooms; --tries) {
      const Box room = room_within(0, width);
      if (std::ranges::all_of(rooms_, [&](const Box& other) { return steps(gap(room, other)) > 3; })) {
        rooms_.push_back(room);
      }
    }
    std::ranges::sort(rooms_, {}, centre_of);
  }

  void join(const Box& from, const Box& to) {
    const Cell a = centre_of(from);
    const Cell b = centre_of(to);
    const Cell bend = roller_.below(2) == 0 ? Cell{a.x, b.y} : Cell{b.x, a.y};
    for (const Cell end : {a, b}) {
      const Cell span = end - bend;
      tiles_[bend] = Tile::floor;
      for (int step = 1; step <= steps(span); ++step) tiles_[bend + along(span, step)] = Tile::floor;
    }
  }

  bool is_doorway(Cell cell) const {
    const auto between_walls = [&](Cell side, Cell way) {
      return tiles_[cell + side] == Tile::wall && tiles_[cell - side] == Tile::wall &&
             tiles_[cell + way] == Tile::floor && tiles_[cell - way] == Tile::floor;
    };
    return tiles_[cell] == Tile::floor && (between_walls({1, 0}, {0, 1}) || between_walls({0, 1}, {1, 0}));
  }

  void hang_doors(const Box& room) {
    Box{room.at - Cell{1, 1}, {room.size.width + 2, room.size.height + 2}}.each_cell([&](Cell cell) {
      if (is_doorway(cell) && roller_.below(100) < generator_.door_percent) tiles_[cell] = Tile::door;
    });
  }

  const Generator& generator_;
  Roller roller_;
  Grid<Tile> tiles_;
  std::vector<Box> rooms_;
};

}  // namespace

Dungeon generate(const Generator& generator, Roller roller) { return Digger(generator, roller).dig(); }

}  // namespace fray::engine
