#include "fray/host/jobs.hpp"

#include <ranges>

#include <fmt/core.h>

#include "fray/host/cluster/detour.hpp"
#include "fray/host/host.hpp"
#include "fray/host/lines.hpp"
#include "fray/host/seating.hpp"
#include "fray/support/text.hpp"

namespace fray::host::jobs {
namespace {

using engine::Status;
using protocol::Error;
namespace code = protocol::code;

void require_status(const Game& game, Status needed, std::string_view what) {
  if (game.world().status == needed) return;
  throw Error(code::wrong_status, fmt::format("{} needs a {} match, and this one is {}", what, name_of(needed),
                                              name_of(game.world().status)));
}

void require_known(std::string_view what, std::string_view name, const auto& names) {
  const std::vector<std::string_view> known(names.begin(), names.end());
  if (std::ranges::count(known, name) == 0) throw Error(code::bad_request, unknown_name(what, name, known));
}

bool is_inside_character(std::string_view text, std::size_t offset) {
  return offset < text.size() && (text[offset] & 0xc0) == 0x80;
}

Answer part_of(const Job& job, std::string_view text, std::size_t offset, std::size_t part_bytes) {
  if (offset > text.size() || is_inside_character(text, offset)) {
    return job.refuse(Error(code::bad_request, R"("after" must be the "next" of an earlier answer)"));
  }
  std::size_t end = std::min(offset + part_bytes, text.size());
  while (is_inside_character(text, end)) --end;
  return {ok_line(job.id, [&](JsonWriter& out) {
    out.field("text", text.substr(offset, end - offset));
    if (end < text.size()) out.field("next", std::to_string(end));
  })};
}

}  // namespace

Answer command(Table& table, const Job& job, const Order& order) {
  const Game& game = table.game();
  const std::int64_t next_seq = game.roster()[order.command.seat].next_seq;
  if (order.seq < next_seq) return {ok_line(job.id, [](JsonWriter& out) { out.field("duplicate", true); })};
  if (order.seq > next_seq) throw Error(code::bad_seq, fmt::format("the next seq is {}, not {}", next_seq, order.seq));
  if (game.roster().paused) throw Error(code::paused, "the match is paused; any of its players can resume it");
  take_back_seat(table, order.command.seat);
  if (order.tick && *order.tick != game.world().tick) {
    throw Error(code::stale, fmt::format("that command was meant for tick {}, and it is another", *order.tick));
  }
  table.play(order.command);
  return job.ok();
}

void resign(Table& table, engine::Seat seat) {
  require_status(table.game(), Status::running, "resigning");
  table.play(engine::Resign{seat});
}

Answer set_paused(Table& table, const Job& job, engine::Seat seat, bool paused) {
  Game& game = table.game();
  require_status(game, Status::running, paused ? "pausing" : "resuming");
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
  const bool only_own_side = chat.team.value_or(false) || (!place && world.status != Status::finished);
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

Answer tileset(const content::Pack& pack, const Job& job, std::size_t offset) {
  if (!pack.rules->tileset) throw Error(code::not_found, "this match's pack has no tileset");
  const std::string_view line = pack.files.at(pack.rules->tileset->file);
  return part_of(job, line.substr(0, line.size() - 1), offset, limits::tileset_part_bytes);
}

void end(Table& table, const std::optional<std::string>& winner) {
  if (table.game().world().status == Status::finished) throw Error(code::wrong_status, "the match is over already");
  if (winner) require_known("team", *winner, table.game().world().scenario().teams);
  table.play(engine::End{winner});
}

void give_boon(Table& table, const engine::Boon& boon) {
  require_status(table.game(), Status::running, "a boon");
  require_known("skill", boon.skill, std::views::keys(table.game().world().pack().skills));
  table.play(boon);
}

// The old match stores the new one's id first, and whoever then finds it missing makes it. So there is only ever one.
Job rematch(Job request, Host& host, Player player) {
  request.run = [](Match& match, const Job& job) {
    Game& game = match.table().game();
    // Its heroes have changed since, and its rewards would be earned twice.
    if (game.roster().terms.by_backend()) throw Error(code::unauthorized, "ask the game's backend for another match");
    require_status(game, Status::finished, "a rematch");
    if (game.roster().rematch.empty()) {
      game.change_roster().rematch = new_match_id();
      match.table().announce();
    }
    return job.ok();
  };
  request.done = [&host, player = std::move(player)](Match& match, const Job& job, const Answer& answer) {
    if (answer.refusal) return job.reply(answer);
    const Game& old = match.table().game();
    Job joining{job.asker, job.id};
    joining.run = [player](Match& next, const Job& self) {
      return join(next.table(), self, {player}, /*names_match=*/true);
    };
    joining.make = [id = old.roster().rematch, plan = plan_rematch(old.origin(), old.roster(), player)] {
      return std::make_unique<Game>(id, plan);
    };
    joining.done = [id = old.roster().rematch](Match& /*match*/, const Job& self, const Answer& joined) {
      if (!joined.detour || joined.detour->is_guess) return self.reply(joined);
      self.reply(with_detour(
          joined, Detour{.node = joined.detour->node, .instead = Errand{Errand::Kind::seat, self.id, "", {id}}}));
    };
    host.submit(old.roster().rematch, std::move(joining));
  };
  return request;
}

Job recording(Job request, std::string player, std::size_t offset) {
  request.run = [player = std::move(player)](Match& match, const Job& job) {
    const Game& game = match.table().game();
    if (!game.roster().seat_of(player) && game.roster().terms.creator != player) {
      throw Error(code::unauthorized, "a recording is for the match's own players and its creator");
    }
    // It holds the seed, and all that fog hid.
    require_status(game, Status::finished, "a recording");
    return job.ok();
  };
  request.done = [offset](Match& match, const Job& job, const Answer& answer) {
    if (answer.refusal) return job.reply(answer);
    match.with_recording([job, offset](const Shelf::Result<std::string>& recording) {
      if (recording.value) return job.reply(part_of(job, *recording.value, offset, limits::recording_part_bytes));
      job.reply(job.refuse(recording.failure.value_or(Error(code::not_found, "the match has been removed"))));
    });
  };
  return request;
}

}  // namespace fray::host::jobs
