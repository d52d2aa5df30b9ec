#include "fray/host/match/jobs.hpp"

#include <ranges>

#include <fmt/core.h>

#include "fray/host/match/lines.hpp"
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

void require_status(const MatchRecord& record, Phase needed, std::string_view what) {
  if (record.world().phase == needed) return;
  throw Error(code::wrong_status, fmt::format("{} needs a {} match, and this one is {}", what, name_of(needed),
                                              name_of(record.world().phase)));
}

void take_back_seat(LiveMatch& live, engine::Seat seat) {
  const engine::World& world = live.record().world();
  if (world.phase == Phase::running && world[seat].controller == engine::Controller::bot) {
    live.play(engine::Control{seat, false});
  }
}

Answer command(LiveMatch& live, const Job& job, const NumberedCommand& numbered) {
  const MatchRecord& record = live.record();
  const std::int64_t next_seq = record.metadata()[numbered.command.seat].next_seq;
  if (numbered.seq < next_seq) return {ok_line(job.id, [](JsonWriter& out) { out.field("duplicate", true); })};
  if (numbered.seq > next_seq)
    throw Error(code::bad_seq, fmt::format("the next seq is {}, not {}", next_seq, numbered.seq));
  if (record.metadata().paused) throw Error(code::paused, "the match is paused; any of its players can resume it");
  if (!live.costs().may_grow()) {
    throw Error(code::rate_limited, "this match's players hold all the memory that they may; leave some other matches");
  }
  take_back_seat(live, numbered.command.seat);
  if (numbered.tick && *numbered.tick != record.tick_of(numbered.command.seat)) {
    throw Error(code::stale, fmt::format("that command was meant for tick {}, and it is another", *numbered.tick));
  }
  live.play(numbered.command);
  return job.ok();
}

void resign(LiveMatch& live, engine::Seat seat) {
  require_status(live.record(), Phase::running, "resigning");
  live.play(engine::Resign{seat});
}

Answer set_paused(LiveMatch& live, const Job& job, engine::Seat seat, bool paused) {
  MatchRecord& record = live.record();
  require_status(record, Phase::running, paused ? "pausing" : "resuming");
  if (record.metadata().paused == paused) return job.ok();
  const bool has_strangers = std::ranges::any_of(record.metadata().seats, &SeatHolder::quick);
  if (paused && (!record.metadata().terms.pausable || has_strangers))
    throw Error(code::unauthorized, "this match cannot be paused");
  if (paused && !record.world()[seat].in_play()) throw Error(code::unauthorized, "only a seat in play can pause");
  record.change_metadata().paused = paused;
  live.announce();
  return job.ok();
}

Answer chat(LiveMatch& live, const Job& job, Place place, const Player& player, const protocol::request::Chat& chat) {
  const engine::World& world = live.record().world();
  // Spectators may know what a player should not.
  const bool only_own_side = chat.team.value_or(false) || (!place && world.phase != Phase::finished);
  const std::string line = match_line("chat", live.record().id(), [&](JsonWriter& out) {
    if (place) out.field("seat", number_of(*place));
    out.field("name", player.name);
    out.field("text", chat.text);
    if (only_own_side) out.field("team", true);
  });
  live.say(line, [&](Place other) {
    return !only_own_side || other == place || (other && place && world.team_of(*other) == world.team_of(*place));
  });
  return job.ok();
}

void end(LiveMatch& live, const std::optional<std::string>& winner) {
  if (live.record().world().phase == Phase::finished) throw Error(code::wrong_status, "the match is over already");
  if (winner) require_known("team", *winner, live.record().world().scenario().teams);
  live.play(engine::End{winner});
}

void give_boon(LiveMatch& live, const engine::Boon& boon) {
  require_status(live.record(), Phase::running, "a boon");
  require_known("skill", boon.skill, std::views::keys(live.record().world().pack().skills));
  live.play(boon);
}

}  // namespace fray::host::jobs
