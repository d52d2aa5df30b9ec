#include "fray/engine/rules/objects/flight.hpp"

namespace fray::engine {
namespace {

int cell_under(int position) { return static_cast<int>(floor_div(position, cell_units)); }

bool is_blocked(const Terrain& terrain, const Box& box) {
  return box.any_cell([&](Cell cell) { return blocks_shots(terrain[cell]); });
}

// It takes the cells that sight takes along the same line, so whatever can be seen can be shot.
Flight fly_straight(const Terrain& terrain, Entity& entity, Object& object, const std::function<bool()>& goes_on) {
  const bool is_steep = std::abs(object.velocity.y) > std::abs(object.velocity.x);
  const auto main_axis_first = [&](auto pair) { return is_steep ? decltype(pair){pair.y, pair.x} : pair; };
  const Point from = main_axis_first(object.position);
  const Point velocity = main_axis_first(object.velocity);
  const int sign = velocity.x < 0 ? -1 : 1;
  const std::int64_t speed = std::abs(velocity.x);

  for (int column = main_axis_first(entity.at).x + sign;; column += sign) {
    const std::int64_t distance = std::abs((column * cell_units) - from.x);
    if (distance > speed) break;
    const std::int64_t half_up = (2 * ((from.y * speed) + (distance * velocity.y))) + (speed * cell_units);
    const auto cell_at = [&](std::int64_t row) {
      return main_axis_first(Cell{column, static_cast<int>(floor_div(row, 2 * speed * cell_units))});
    };
    Cell next = cell_at(half_up);
    if (is_blocked(terrain, {next, entity.size})) next = cell_at(half_up - 1);
    if (const Box box{next, entity.size}; is_blocked(terrain, box)) {
      return box.any_cell([&](Cell cell) { return terrain[cell] == Tile::none; }) ? Flight::left_field
                                                                                  : Flight::stopped;
    }
    entity.at = next;
    if (!goes_on()) return Flight::stopped;
  }
  object.position = {object.position.x + object.velocity.x, object.position.y + object.velocity.y};
  return Flight::steady;
}

// Moves a box up to a cell along one axis. If it meets something it stops at the contact, and this returns false.
bool slide(const Terrain& terrain, Point& position, Size size, bool along_x, int distance) {
  int& moving = along_x ? position.x : position.y;
  const int extent = (along_x ? size.width : size.height) * cell_units;
  const int edge = distance > 0 ? moving + extent - 1 : moving;
  const int line = cell_under(edge + distance);
  if (line != cell_under(edge)) {
    const int side = along_x ? position.y : position.x;
    const int first = cell_under(side);
    const int count = cell_under(side + ((along_x ? size.height : size.width) * cell_units) - 1) - first + 1;
    if (is_blocked(terrain, along_x ? Box{{line, first}, {1, count}} : Box{{first, line}, {count, 1}})) {
      moving = distance > 0 ? (line * cell_units) - extent : (line + 1) * cell_units;
      return false;
    }
  }
  moving += distance;
  return true;
}

// The axes move one after the other, so a wall stops only the part of the motion that meets it.
Flight fly_bouncing(const Terrain& terrain, Entity& entity, Object& object, const std::function<bool()>& goes_on) {
  const int parts = (steps({object.velocity.x, object.velocity.y}) + cell_units - 1) / cell_units;
  Flight flight = Flight::steady;
  for (int part = 0; part < parts; ++part) {
    for (const bool along_x : {true, false}) {
      int& velocity = along_x ? object.velocity.x : object.velocity.y;
      const int distance = (velocity * (part + 1) / parts) - (velocity * part / parts);
      if (slide(terrain, object.position, entity.size, along_x, distance)) continue;
      if (object.bounced == object.kind->bounce) return Flight::stopped;
      if (object.kind->bounce != limits::endless) ++object.bounced;
      velocity = -velocity;
      flight = Flight::bounced;
    }
    const Cell at{cell_under(object.position.x + (cell_units / 2)), cell_under(object.position.y + (cell_units / 2))};
    if (std::exchange(entity.at, at) != at && !goes_on()) return Flight::stopped;
  }
  return flight;
}

// Bhaskara's rational approximation, in ten-thousandths. It is exact at multiples of 30 degrees but for 60 and 120.
std::int64_t sine(int degrees) {
  const int angle = ((degrees % 360) + 360) % 360;
  const std::int64_t arc = std::int64_t{angle % 180} * (180 - (angle % 180));
  return (angle < 180 ? 1 : -1) * (40'000 * arc / (40'500 - arc));
}

std::int64_t square_root(std::int64_t number) {
  std::int64_t root = number;
  for (std::int64_t next = (root + 1) / 2; next < root; next = (root + (number / root)) / 2) root = next;
  return root;
}

}  // namespace

Flight fly(const Terrain& terrain, Entity& entity, Object& object, const std::function<bool()>& goes_on) {
  return (object.kind->bounce > 0 ? fly_bouncing : fly_straight)(terrain, entity, object, goes_on);
}

Point velocity_along(Cell span, int speed) {
  const std::int64_t length = square_root(std::int64_t{squared(span)} * cell_units * cell_units);
  const int factor = std::max(static_cast<int>(((std::int64_t{speed} * cell_units) + (length / 2)) / length), 1);
  return {span.x * factor, span.y * factor};
}

Point turned(Point velocity, int degrees) {
  const std::int64_t sin = sine(degrees);
  const std::int64_t cos = sine(degrees + 90);
  return {static_cast<int>(((velocity.x * cos) - (velocity.y * sin)) / 10'000),
          static_cast<int>(((velocity.x * sin) + (velocity.y * cos)) / 10'000)};
}

}  // namespace fray::engine
