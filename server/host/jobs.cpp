#include "fray/host/jobs.hpp"

#include <ranges>

#include <fmt/core.h>

#include "fray/host/lines.hpp"
#include "fray/host/seating.hpp"
#include "fray/support/text.hpp"

namespace fray::host::jobs {
namespace {

using engine::Phase;
using protocol::Error;
namespace code = protocol::code;

void require_known(std::string_view what, std::string_view name, const auto& names) {
  const std::vector<std::string_view> known(names.begin(), names.end());
  if (std::ranges::count(known, name) == 0) throw Error(code::bad_request, unknown_name(what, name, known));
}

}  // namespace

void require_status(const Game& game, Status needed, std::string_view what) {
  if (game.world().phase == needed) return;
  throw Error(code::wrong_status, fmt::format("{} needs a {} match, and this one is {}", what, name_of(needed),
                                              name_of(game.world().phase)));
}

Answer command(Table& table, const Job& job, const Order& order) {
  const Game& game = table.game();
  const std::int64_t next_seq = game.roster()[order.command.seat].next_seq;
  if (order.seq < next_seq) return {ok_line(job.id, [](JsonWriter& out) { out.field("duplicate", true); })};
  if (order.seq > next_seq) throw Error(code::bad_seq, fmt::format("the next seq is {}, not {}", next_seq, order.seq));
  if (game.roster().paused) throw Error(code::paused, "the match is paused; any of its players can resume it");
  if (!table.costs().may_grow()) {
    throw Error(code::rate_limited, "this match's players hold all the memory that they may; leave some other matches");
  }
  take_back_seat(table, order.command.seat);
  if (order.tick && *order.tick != game.world().tick) {
    throw Error(code::stale, fmt::format("that command was meant for tick {}, and it is another", *order.tick));
  }
  table.play(order.command);
  return job.ok();
}

void resign(Table& table, engine::Seat seat) {
  require_status(table.game(), Phase::running, "resigning");
  table.play(engine::Resign{seat});
}

Answer set_paused(Table& table, const Job& job, engine::Seat seat, bool paused) {
  Game& game = table.game();
  require_status(game, Phase::running, paused ? "pausing" : "resuming");
  if (game.roster().paused == paused) return job.ok();
  const bool has_strangers = std::ranges::any_of(game.roster().seats, &SeatHolder::quick);
  if (paused && (!game.roster().terms.pausable || has_strangers))
    throw Error(code::unauthorized, "this match cannot be paused");
  if (paused && !game.world()[seat].in_play()) throw Error(code::unauthorized, "only a seat in play can pause");
  game.change_roster().paused = paused;
  table.announce();
  return job.ok();
}

Answer chat(Table& table, const Job& job, Place place, const Player& player, const protocol::request::Chat& chat) {
  const engine::World& world = table.game().world();
  // Spectators may know what a player should not.
  const bool only_own_side = chat.team.value_or(false) || (!place && world.phase != Phase::finished);
  const std::string line = match_line("chat", table.game().id(), [&](JsonWriter& out) {
    if (place) out.field("seat", number_of(*place));
    out.field("name", player.name);
    out.field("text", chat.text);
    if (only_own_side) out.field("team", true);
  });
  table.say(line, [&](Place other) {
    return !only_own_side || other == place || (other && place && world.team_of(*other) == world.team_of(*place));
  });
  return job.ok();
}

void end(Table& table, const std::optional<std::string>& winner) {
  if (table.game().world().phase == Phase::finished) throw Error(code::wrong_status, "the match is over already");
  if (winner) require_known("team", *winner, table.game().world().scenario().teams);
  table.play(engine::End{winner});
}

void give_boon(Table& table, const engine::Boon& boon) {
  require_status(table.game(), Phase::running, "a boon");
  require_known("skill", boon.skill, std::views::keys(table.game().world().pack().skills));
  table.play(boon);
}

}  // namespace fray::host::jobs
