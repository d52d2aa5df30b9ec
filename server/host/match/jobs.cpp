#include "fray/host/match/jobs.hpp"

#include <array>
#include <ranges>

#include <fmt/core.h>
#include <spdlog/spdlog.h>

#include "fray/engine/turns/loose/clocks.hpp"
#include "fray/host/base/limits.hpp"
#include "fray/host/match/library.hpp"
#include "fray/host/match/lines.hpp"
#include "fray/support/text.hpp"
#include "fray/view/previews.hpp"

namespace fray::host::jobs {
namespace {

using engine::Phase;
using protocol::Error;
namespace code = protocol::code;

void require_known(std::string_view what, std::string_view name, const auto& names) {
  const std::vector<std::string_view> known(names.begin(), names.end());
  if (std::ranges::count(known, name) == 0) throw Error(code::bad_request, unknown_name(what, name, known));
}

void require_unpaused(const MatchRecord& record) {
  if (record.metadata().paused) throw Error(code::paused, "the match is paused; any of its players can resume it");
}

// The fallen are in no fight, but the game goes on for them only when the others play.
bool is_held_up_by(const engine::World& world, engine::Seat waiter, engine::Seat seat) {
  return waits_for(world, waiter, seat) || (world.turn_of(seat) != nullptr && !has_a_part_to_play(world, waiter));
}

}  // namespace

void require_status(const MatchRecord& record, Phase needed, std::string_view what) {
  if (record.world().phase == needed) return;
  throw Error(code::wrong_status, fmt::format("{} needs a {} match, and this one is {}", what, name_of(needed),
                                              name_of(record.world().phase)));
}

engine::Seat require_seat(const MatchRecord& record, int number) {
  if (number < record.world().scenario().seats) return static_cast<engine::Seat>(number);
  throw Error(code::bad_request, fmt::format("this match has no seat {}", number));
}

Answer command(LiveMatch& live, const Job& job, const NumberedCommand& numbered) {
  const MatchRecord& record = live.record();
  const std::int64_t next_seq = record.metadata()[numbered.command.seat].next_seq;
  if (numbered.seq < next_seq) return {ok_line(job.id, [](JsonWriter& out) { out.field("duplicate", true); })};
  if (numbered.seq > next_seq)
    throw Error(code::bad_seq, fmt::format("the next seq is {}, not {}", next_seq, numbered.seq));
  require_unpaused(record);
  if (!live.costs().may_grow()) {
    throw Error(code::rate_limited, "this match's players hold all the memory that they may; leave some other matches");
  }
  live.give_back(numbered.command.seat);
  if (numbered.tick && *numbered.tick != record.tick_of(numbered.command.seat)) {
    throw Error(code::stale, fmt::format("that command was meant for tick {}, and it is another", *numbered.tick));
  }
  live.play(numbered.command);
  return job.ok();
}

Answer preview(const LiveMatch& live, const Job& job, const engine::Command& command, engine::Aims aims) {
  const MatchRecord& record = live.record();
  require_unpaused(record);
  const engine::PreviewAnswer answer = record.battle().preview(command, aims);
  if (answer.refusal) throw Error(name_of(answer.refusal->code), std::string(answer.refusal->reason));
  return {ok_line(job.id, [&](JsonWriter& out) {
    const auto write = [&](const engine::Preview& one) { view::write_preview(out, record.world(), command.seat, one); };
    if (aims == engine::Aims::every) return out.key("previews").array(answer.previews, write);
    out.key("preview");
    write(answer.previews.front());
  })};
}

Answer threats(const LiveMatch& live, const Job& job, engine::Seat seat) {
  const MatchRecord& record = live.record();
  require_status(record, Phase::running, "asking for threats");
  require_unpaused(record);
  const engine::Threats threats = threats_to(record.world(), seat);
  return {ok_line(job.id, [&](JsonWriter& out) { view::write_threats(out, record.world(), seat, threats); })};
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
  live.say(line,
           [&](Place other) { return !only_own_side || other == place || live.record().are_teammates(other, place); });
  // One who may store no more can still be heard.
  if (place && job.share->account()->can_store(Need::something_new, live.loop().now())) {
    live.record().keep_chat({number_of(*place), player.name, chat.text,
                             only_own_side ? number_of(world.team_of(*place)) : RecentChat::everyone,
                             millis_of(live.loop().date())});
  }
  return job.ok();
}

Answer mark(LiveMatch& live, const Job& job, const Player& player, const protocol::request::Mark& mark) {
  MatchRecord& record = live.record();
  const std::optional<engine::Seat> seat = record.metadata().seat_of(player.id);
  if (!seat) throw Error(code::unauthorized, "only a match's players can mark it");
  // Until then, how many steps there are would tell of those that the player cannot see.
  if (mark.step) require_status(record, Phase::finished, R"(a mark with a "step")");
  const std::int64_t step = mark.step.value_or(record.metadata().steps);
  if (step > record.metadata().steps)
    throw Error(code::bad_request, fmt::format("this match has only {} steps", record.metadata().steps));
  if (record.metadata()[*seat].marks >= limits::marks_of_a_seat)
    throw Error(code::too_large, fmt::format("a seat can make {} marks in a match", limits::marks_of_a_seat));
  if (record.world().phase == Phase::waiting && record.metadata()[*seat].marks >= limits::marks_before_the_start)
    throw Error(code::too_large,
                fmt::format("a seat can make {} marks before the start", limits::marks_before_the_start));
  ++record.change_metadata()[*seat].marks;
  store::Mark kept{player.id, player.name};
  JsonWriter out(kept.text);
  out.object([&] {
    out.field("match", record.id());
    out.field("scenario", OfferedScenario{record.origin().pack, &record.world().scenario()}.full_name());
    out.field("step", step);
    out.field("time", format_date(live.loop().date()));
    out.field("seat", number_of(*seat));
    out.field("player", player.id);
    out.field("name", player.name);
    out.field("note", mark.note.value_or(""));
  });
  record.add_mark(std::move(kept));
  spdlog::info("match {}: {} marked step {}", record.id(), quote(player.name), step);
  return job.ok();
}

Answer ping_cell(LiveMatch& live, const Job& job, engine::Seat seat, engine::Cell at) {
  const MatchRecord& record = live.record();
  require_status(record, Phase::running, "a ping");
  // Only the map's size counts, so that the answer tells nothing of what fog hides.
  if (!record.world().terrain.tiles->contains(at))
    throw Error(code::bad_request, fmt::format("[{}, {}] is not on the map", at.x, at.y));
  const std::string line = match_line("ping_cell", record.id(), [&](JsonWriter& out) {
    out.field("seat", number_of(seat));
    out.key("at").array(std::array{at.x, at.y}, [&](int coordinate) { out.value(coordinate); });
  });
  live.say(line, [&](Place other) { return record.are_teammates(other, seat); });
  return job.ok();
}

Answer hurry(LiveMatch& live, const Job& job, engine::Seat by, int number) {
  MatchRecord& record = live.record();
  const engine::World& world = record.world();
  const engine::Seat seat = require_seat(record, number);
  if (seat == by) throw Error(code::bad_request, "that is your own seat");
  // First, since the later refusals would tell whose turn it is.
  if (!record.are_teammates(by, seat)) throw Error(code::unauthorized, "only a teammate can be hurried");
  require_status(record, Phase::running, "hurrying");
  require_unpaused(record);
  if (world[by].controller != engine::Controller::player)
    throw Error(code::unauthorized, "only one who plays can hurry another");
  // Asking again, whoever does, moves no countdown and calls nobody twice.
  if (record.metadata()[seat].is_hurried() || world[seat].controller == engine::Controller::bot) return job.ok();
  if (!is_held_up_by(world, by, seat))
    throw Error(code::wrong_status, fmt::format("you are not waiting for seat {}", number));
  record.change_metadata()[seat].hurried_by = number_of(by);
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

void hand_over(LiveMatch& live, int number, bool to_bot) {
  const MatchRecord& record = live.record();
  const engine::Seat seat = require_seat(record, number);
  require_status(record, Phase::running, "handing a seat over");
  if (!record.world()[seat].in_play()) throw Error(code::wrong_status, fmt::format("seat {} is not in play", number));
  if (to_bot) {
    if (record.world()[seat].controller != engine::Controller::bot) live.play(engine::Control{seat, true});
    return;
  }
  if (!record.metadata()[seat].taken()) throw Error(code::wrong_status, fmt::format("no player holds seat {}", number));
  live.give_back(seat);
}

}  // namespace fray::host::jobs
