#include "fray/replay/show.hpp"

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include "fray/replay/authors_state.hpp"
#include "fray/replay/inputs.hpp"
#include "fray/replay/narration.hpp"
#include "fray/support/text.hpp"
#include "fray/view/view.hpp"

namespace fray::replay {
namespace {

std::string team_name(const engine::World& world, engine::Team team) {
  return printable(world.scenario().teams[number_of(team)]);
}

std::string result_of(const engine::World& world) {
  if (!world.outcome) return fmt::format("none yet; the match is {}", name_of(world.phase));
  const auto& [winner, reason] = *world.outcome;
  return fmt::format("{} ({})", winner ? team_name(world, *winner) + " wins" : "no winner", name_of(reason));
}

std::string seat_line(const Timeline& timeline, const engine::World& world, engine::Seat seat) {
  int commands = 0;
  int by_bot = 0;
  for (std::int64_t step = 1; step <= timeline.steps(); ++step) {
    const auto* command = std::get_if<engine::Command>(&timeline.input(step));
    if (command == nullptr || command->seat != seat) continue;
    ++commands;
    by_bot += command->by_bot ? 1 : 0;
  }
  std::string line =
      fmt::format("seat {:<5}{}, {} commands", number_of(seat), team_name(world, world.team_of(seat)), commands);
  if (by_bot > 0) line += fmt::format(" ({} by a bot)", by_bot);
  for (const engine::EntityId id : world[seat].actors) {
    const engine::Entity* entity = world.find(id);
    if (entity == nullptr) continue;
    const engine::Actor& actor = entity->actor();
    line += fmt::format("; {} #{} {}/{} HP", printable(actor.kind->name), number_of(id), actor.ledger.hp(),
                        actor.ledger.max_hp());
  }
  return line + '\n';
}

}  // namespace

std::string show_summary(const TimelinePointer& timeline) {
  Cursor end(timeline);
  end.seek(timeline->steps());
  const engine::World& world = end.battle().world();
  const Origin& origin = timeline->origin();
  std::string text;
  const auto row = [&](std::string_view label, const std::string& value) {
    text += fmt::format("{:<10}{}\n", label, value);
  };
  row("match", printable(timeline->match()));
  row("scenario", printable(world.pack().name + '/' + origin.scenario));
  row("pack", origin.pack->hash);
  row("seed", quote(origin.seed) + (origin.seeded ? ", chosen" : ""));
  if (!origin.changes.empty()) row("setup", quote(origin.changes));
  row("length", fmt::format("{} steps, to tick {}", timeline->steps(), world.tick));
  row("result", result_of(world));
  for (int seat = 0; seat < std::ssize(world.seats); ++seat)
    text += seat_line(*timeline, world, static_cast<engine::Seat>(seat));
  for (int number = 0; const Mark& mark : timeline->marks())
    row(fmt::format("mark {}", ++number), fmt::format("step {}, {}", mark.step, printable(mark.text())));
  return text;
}

void show_log(const TimelinePointer& timeline, std::int64_t first, std::int64_t last,
              const std::function<void(std::string_view)>& print) {
  Cursor cursor(timeline);
  cursor.seek(first - 1);
  Names names;
  while (!cursor.at_end() && cursor.step() < last) {
    names.learn(cursor.battle().world());
    const std::string input = describe_input(timeline->input(cursor.step() + 1), cursor.battle().world());
    cursor.advance();
    const nlohmann::json events = latest_events_of(cursor.battle());
    names.learn(events);
    std::string text = fmt::format("step {} (tick {}), {}\n", cursor.step(), cursor.battle().world().tick, input);
    for (const std::string& line : narrate_events(events, names)) text += fmt::format("  {}\n", line);
    print(text);
  }
}

std::string state_as_json(const Cursor& cursor, view::Viewer viewer) {
  const bool seeded = cursor.timeline()->origin().seeded;
  if (viewer == view::omniscient) return authors_state(cursor.battle(), seeded) + '\n';
  std::string text;
  JsonWriter out(text);
  view::write_state(out, cursor.battle(), viewer, seeded);
  return text + '\n';
}

}  // namespace fray::replay
