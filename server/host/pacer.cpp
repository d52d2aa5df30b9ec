#include "fray/host/pacer.hpp"

#include "fray/host/slices.hpp"

namespace fray::host {
namespace {

bool is_under_way(const Game& game) { return game.world().status == engine::Status::running && !game.roster().paused; }

}  // namespace

void Pacer::play_due(Table& table) {
  follow_audience(table);
  table.follow_turn_clock();
  // A step that was cut off has used up a round by itself.
  if (table.game().is_mid_run() && table.game().has_unsaved_steps()) return;
  Slice slice(table.loop());
  while (const std::optional<engine::Input> input = next_input(table)) {
    table.play(*input);
    table.follow_turn_clock();
    // Stopping after each advance lets the match's own players in, however far behind it is.
    if (std::holds_alternative<engine::Advance>(*input) || table.game().is_mid_run() || !slice.has_room()) return;
  }
}

std::optional<Time> Pacer::next_due(const Table& table) {
  follow_audience(table);
  if (table.game().is_mid_run()) return table.loop().now();
  std::optional<Time> due;
  for (const auto& time : {deadline(table), ticks_.next_tick()}) {
    if (time && (!due || *time < *due)) due = time;
  }
  return due;
}

std::optional<engine::Input> Pacer::next_input(Table& table) {
  const Game& game = table.game();
  if (game.is_mid_run()) return engine::Advance{};
  if (!is_under_way(game)) return {};
  return {};
}

void Pacer::follow_audience(const Table& table) {
  if (!table.audience().empty()) unwatched_expiries_ = 0;
}

std::optional<Time> Pacer::deadline(const Table& table) const {
  // Once everyone has missed a turn with nobody looking, the match is abandoned.
  if (table.audience().empty() && unwatched_expiries_ >= table.game().roster().players()) return {};
  return {};
}

}  // namespace fray::host
