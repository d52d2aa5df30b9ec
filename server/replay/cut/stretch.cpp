#include "fray/replay/cut/stretch.hpp"

#include "fray/replay/authors_state.hpp"
#include "fray/replay/cut/expecting.hpp"
#include "fray/replay/entity_names.hpp"
#include "fray/replay/named_actions.hpp"
#include "fray/replay/position/position.hpp"

namespace fray::replay {
namespace {

using nlohmann::json;
using nlohmann::ordered_json;

constexpr int fewest_steps = 3;
constexpr int most_steps = 24;
constexpr int most_steps_in_real_time = 8;

// Null if the next input is something else, or there is none.
const engine::Advance* next_advance(const Cursor& cursor) {
  return cursor.at_end() ? nullptr : std::get_if<engine::Advance>(&cursor.timeline()->input(cursor.step() + 1));
}

ordered_json deed_of(const engine::Input& input, const engine::World& world) {
  const auto* command = std::get_if<engine::Command>(&input);
  if (command == nullptr) {
    std::string text;
    JsonWriter out(text);
    write_input(out, input);
    return {{"input", ordered_json::parse(text)}};
  }
  const Namer name = [&](engine::EntityId id) {
    const engine::Entity* entity = world.find(id);
    return entity != nullptr ? ordered_json(label_of(*entity)) : ordered_json(number_of(id));
  };
  ordered_json deed;
  if (world.seats.size() > 1) deed["seat"] = number_of(command->seat);
  deed["do"] = named_action(*command, world, name);
  if (command->queue) deed["queue"] = true;
  return deed;
}

// Plays one step of a test, and calls `on_step` after each of the recording's. Gives what it does.
ordered_json play_deed(Cursor& cursor, std::int64_t last, const std::function<void()>& on_step) {
  const auto advance = [&] {
    do {
      cursor.advance();
      on_step();
      // A test goes on with a long run of turns by itself.
    } while (next_advance(cursor) != nullptr && next_advance(cursor)->ticks == 0);
  };
  if (next_advance(cursor) == nullptr) {
    ordered_json deed = deed_of(cursor.timeline()->input(cursor.step() + 1), cursor.battle().world());
    advance();
    return deed;
  }
  int ticks = 0;
  do {
    ticks += next_advance(cursor)->ticks;
    advance();
  } while (next_advance(cursor) != nullptr && cursor.step() < last &&
           ticks < cursor.battle().world().scenario().tick_rate);
  return ticks > 0 ? ordered_json{{"ticks", ticks}} : ordered_json::object();
}

}  // namespace

std::vector<CutStep> steps_between(Cursor cursor, std::int64_t at, std::int64_t to) {
  std::vector<CutStep> steps;
  Names names;
  names.learn(cursor.battle().world());
  while (cursor.step() < to) {
    const engine::World before = cursor.battle().world();
    json events = json::array();
    ordered_json deed = play_deed(cursor, cursor.step() < at ? at : to, [&] {
      for (json& event : latest_events_of(cursor.battle())) events.push_back(std::move(event));
    });
    names.learn(events);
    if (!deed.empty())
      steps.push_back(
          {std::move(deed), expectations_of(before, cursor.battle().world(), events, names), cursor.step()});
  }
  return steps;
}

std::int64_t usual_end(Cursor cursor) {
  const engine::Tick start = cursor.battle().world().tick;
  for (int steps = 1; steps <= most_steps && !cursor.at_end(); ++steps) {
    const auto* command = std::get_if<engine::Command>(&cursor.timeline()->input(cursor.step() + 1));
    play_deed(cursor, cursor.timeline()->steps(), [] {});
    const engine::World& world = cursor.battle().world();
    const bool goes_on = world.in_real_time()
                             ? world.tick - start < world.scenario().tick_rate && steps < most_steps_in_real_time
                             : command != nullptr && world.seals_choices() && in_mid_turn(world, command->seat);
    if (steps >= fewest_steps && !goes_on) break;
  }
  return cursor.step();
}

}  // namespace fray::replay
