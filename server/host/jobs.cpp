#include "fray/host/jobs.hpp"

#include <fmt/core.h>

#include "fray/host/lines.hpp"

namespace fray::host::jobs {
namespace {

using protocol::Error;
namespace code = protocol::code;

engine::Seat take_seat(Match& match, const Player& player) {
  Game& game = match.game();
  const auto seat = game.roster().lowest_free_seat();
  if (!seat) throw Error(code::match_full, "every seat is taken; you can still spectate");
  Roster& roster = game.change_roster();
  roster[*seat].player = player;
  if (!roster.lowest_free_seat()) match.play(engine::Start{}, /*with_players=*/true);
  roster[*seat].rev = 0;
  return *seat;
}

}  // namespace

Answer created(Match& match, const Job& job) {
  return {ok_line(job.id, [&](JsonWriter& out) { out.field("match", match.game().id()); })};
}

Answer join(Match& match, const Job& job, const Player& player) {
  const Game& game = match.game();
  const auto held = game.roster().seat_of(player.id);
  const engine::Seat seat = held ? *held : take_seat(match, player);
  const std::string ok = ok_line(job.id, [&](JsonWriter& out) {
    out.field("seat", number_of(seat));
    out.field("next_seq", game.roster()[seat].next_seq);
  });
  return {snapshot_line(game, {seat}) + ok, Following{game.id(), seat}};
}

Answer spectate(Match& match, const Job& job) { return {view(match, job, {}).lines, Following{match.game().id()}}; }

Answer view(Match& match, const Job& job, std::optional<engine::Seat> seat) {
  return {snapshot_line(match.game(), {seat}) + ok_line(job.id)};
}

Answer command(Match& match, const Job& job, const Order& order) {
  const Game& game = match.game();
  const std::int64_t next_seq = game.roster()[order.command.seat].next_seq;
  if (order.seq < next_seq) return {ok_line(job.id, [](JsonWriter& out) { out.field("duplicate", true); })};
  if (order.seq > next_seq) throw Error(code::bad_seq, fmt::format("the next seq is {}, not {}", next_seq, order.seq));
  if (const engine::Tick tick = game.battle().world().tick; order.tick && *order.tick != tick) {
    throw Error(code::stale, fmt::format("that command was meant for tick {}, and it is tick {}", *order.tick, tick));
  }
  match.play(order.command);
  return {ok_line(job.id)};
}

}  // namespace fray::host::jobs
