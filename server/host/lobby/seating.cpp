#include "fray/host/lobby/seating.hpp"

#include <fmt/core.h>

#include "fray/host/base/limits.hpp"
#include "fray/host/match/jobs.hpp"
#include "fray/host/match/lines.hpp"
#include "fray/host/match/vacancies.hpp"
#include "fray/support/text.hpp"

namespace fray::host::jobs {
namespace {

using engine::Controller;
using engine::Phase;
using engine::Seat;
using protocol::Error;
using Plan = SeatHolder::Plan;
namespace code = protocol::code;

bool is_waiting(const MatchRecord& record) { return record.world().phase == Phase::waiting; }

bool is_awaited(const SeatHolder& seat) { return seat.plan == Plan::player && !seat.taken(); }

void set_class(LiveMatch& live, Seat seat, const std::string& name) {
  if (live.record().world()[seat].actor_class != name) live.play(engine::Enter{seat, name});
}

void check_choice(const MatchRecord& record, const std::string& class_name) {
  if (!class_name.empty() && !record.metadata().terms.classes) {
    throw Error(code::unauthorized, "the game's backend has chosen this match's heroes");
  }
  check_class(record.world().scenario(), class_name);
}

Seat pick_seat(const MatchRecord& record, const SeatRequest& wanted) {
  std::vector<Seat> seats = record.metadata().every_seat();
  std::erase_if(seats, [&](Seat seat) { return !is_vacant(record, seat); });
  if (!wanted.has_ticket && !seats.empty()) {
    seats = free_seats(record, wanted.player.id);
    if (seats.empty() && record.metadata().terms.by_backend()) {
      throw Error(code::unauthorized, R"(the seats of this match are reserved; join with your "ticket")");
    }
  }
  if (seats.empty()) throw Error(code::match_full, "no seat is free in this match");
  if (!wanted.seat) return seats.front();
  const auto found = std::ranges::find(seats, *wanted.seat, engine::number_of<Seat>);
  if (found == seats.end()) throw Error(code::match_full, fmt::format("seat {} is not free", *wanted.seat));
  return *found;
}

// In a rematch, a seat's class is kept for its player too.
bool keeps_class(const MatchRecord& record, Seat seat) { return !record.metadata()[seat].reserved_name.empty(); }

bool chooses_class(const SeatRequest& wanted) { return !wanted.class_name.empty() || wanted.wants_own_actor; }

Seat take_seat(LiveMatch& live, const SeatRequest& wanted) {
  MatchRecord& record = live.record();
  check_has_not_watched(record, wanted.player);
  const Seat seat = pick_seat(record, wanted);
  const std::string class_name =
      keeps_class(record, seat) && !chooses_class(wanted) ? record.world()[seat].actor_class : wanted.class_name;
  if (is_waiting(record)) set_class(live, seat, class_name);
  if (record.world()[seat].controller == Controller::absent) live.play(engine::Enter{seat, class_name});
  SeatHolder& holder = record.change_metadata()[seat];
  holder.give_to(wanted.player);
  // Or anyone could read a team's plans by sitting down with it for a moment.
  if (holder.reserved_for.empty() && !holder.needs_ticket) holder.first_chat = record.chat().next_number();
  if (!start_if_ready(live)) live.announce();
  record.change_metadata()[seat].rev = 0;
  return seat;
}

void vacate(LiveMatch& live, Seat seat) {
  if (!keeps_class(live.record(), seat)) set_class(live, seat, {});
  live.record().change_metadata()[seat].give_to({});
  live.announce();
}

// No stranger will come now. Those who waited for one are told so by the end, and can ask again.
void give_up_quick_match(LiveMatch& live) {
  const auto came_by_code = [](const SeatHolder& seat) { return seat.taken() && !seat.quick; };
  if (std::ranges::none_of(live.record().metadata().seats, came_by_code)) return live.play(engine::End{});
  live.record().change_metadata().dormant = true;
}

bool could_seat_anyone(const MatchRecord& record) {
  const std::vector<Seat> seats = record.metadata().every_seat();
  return is_waiting(record) || std::ranges::any_of(seats, [&](Seat seat) { return is_vacant(record, seat); }) ||
         (record.world().scenario().late_join && record.metadata().players() < std::ssize(seats));
}

void admit_to_see_all(MatchRecord& record, const Player& player) {
  const MatchMetadata& metadata = record.metadata();
  if (metadata.seat_of(player.id) || std::ranges::count(metadata.seats, player.id, &SeatHolder::reserved_for) > 0) {
    throw Error(code::unauthorized, "spectators of this match see more than its players, so its players cannot watch");
  }
  if (!could_seat_anyone(record) || metadata.spectators.contains(player.id)) return;
  if (metadata.spectators.size() >= limits::remembered_spectators) {
    throw Error(code::match_full, "this match takes no more spectators while it has a free seat");
  }
  record.change_metadata().spectators.insert(player.id);
}

}  // namespace

void check_class(const engine::Scenario& scenario, const std::string& name) {
  std::vector<std::string_view> known;
  known.reserve(scenario.classes.size());
  for (const engine::ActorKind* kind : scenario.classes) known.emplace_back(kind->name);
  if (name.empty() || std::ranges::count(known, name) > 0) return;
  throw Error(code::bad_request,
              known.empty() ? "this scenario offers no classes" : unknown_name("class", name, known));
}

void check_has_not_watched(const MatchRecord& record, const Player& player) {
  if (!record.metadata().spectators.contains(player.id)) return;
  throw Error(code::unauthorized, "spectators of this match see more than its players, so its spectators cannot play");
}

bool start_if_ready(LiveMatch& live) {
  const MatchMetadata& metadata = live.record().metadata();
  if (!is_waiting(live.record()) || std::ranges::any_of(metadata.seats, is_awaited)) return false;
  engine::Start start;
  for (const Seat seat : metadata.every_seat()) {
    if (metadata[seat].plan == Plan::nobody) start.absent.push_back(seat);
  }
  live.play(start);
  for (const Seat seat : metadata.every_seat()) {
    const bool is_running = live.record().world().phase == Phase::running;
    if (metadata[seat].plan == Plan::bot && is_running) live.play(engine::Control{seat, true});
  }
  return true;
}

Answer created(LiveMatch& live, const Job& job) {
  start_if_ready(live);
  return {ok_line(job.id, [&](JsonWriter& out) { out.field("match", live.record().id()); })};
}

Answer join(LiveMatch& live, const Job& job, const SeatRequest& wanted, bool names_match) {
  MatchRecord& record = live.record();
  check_choice(record, wanted.class_name);
  const std::optional<Seat> held = record.metadata().seat_of(wanted.player.id);
  const Seat seat = held ? *held : take_seat(live, wanted);
  if (is_waiting(record) && chooses_class(wanted)) set_class(live, seat, wanted.class_name);
  if (record.metadata().dormant) record.change_metadata().dormant = false;
  live.give_back(seat);
  std::string ok = ok_line(job.id, [&](JsonWriter& out) {
    if (names_match) out.field("match", record.id());
    out.field("seat", number_of(seat));
    out.field("next_seq", record.metadata()[seat].next_seq);
  });
  return {std::move(ok), Answer::Then::follow, {record.id(), seat}};
}

Answer join_quickly(LiveMatch& live, const Job& job, const SeatRequest& wanted, const Library& library) {
  MatchRecord& record = live.record();
  if (!is_waiting(record)) throw Error(code::match_full, "that match has started");
  if (record.metadata().spectators.contains(wanted.player.id))
    throw Error(code::match_full, "you have watched that match");
  if (!library.is_current(*record.origin().pack)) {
    give_up_quick_match(live);
    throw Error(code::match_full, "that match has an older pack");
  }
  for (const Seat seat : record.metadata().every_seat()) {
    const SeatHolder& holder = record.metadata()[seat];
    if (!holder.taken() || holder.player.id == wanted.player.id || live.audience().count(seat) > 0) continue;
    if (!holder.quick) {
      record.change_metadata().dormant = true;
      throw Error(code::match_full, "a player of that match is away");
    }
    vacate(live, seat);
  }
  Answer answer = join(live, job, wanted, /*names_match=*/true);
  record.change_metadata()[*answer.following.seat].quick = true;
  return answer;
}

Answer spectate(LiveMatch& live, const Job& job, const Player& player) {
  MatchRecord& record = live.record();
  const bool is_over = record.world().phase == Phase::finished;
  const std::optional<view::Viewer> viewer = record.viewer({});
  if (!viewer) {
    throw Error(code::unauthorized, is_over ? "this server shows a match only to its players"
                                            : "this match can be watched only once it is over");
  }
  if (viewer->sees_all && !is_over) admit_to_see_all(record, player);
  return {ok_line(job.id), Answer::Then::follow, {record.id()}};
}

Answer attach(LiveMatch& live, const Job& job, const Player& player, const Following& following) {
  if (!following.seat) {
    Answer answer = spectate(live, job, player);
    answer.lines.clear();
    return answer;
  }
  const bool still_has_seat = live.record().metadata().seat_of(player.id) == following.seat &&
                              live.audience().arrival(*following.seat) <= following.arrival;
  if (still_has_seat) return {.then = Answer::Then::follow, .following = following};
  return {displaced_line(following.match), Answer::Then::unfollow};
}

Answer choose_class(LiveMatch& live, const Job& job, Seat seat, const std::string& name) {
  check_choice(live.record(), name);
  if (!is_waiting(live.record())) throw Error(code::wrong_status, "a class is chosen before the match starts");
  set_class(live, seat, name);
  return job.ok();
}

Answer start(LiveMatch& live, const Job& job, const Player& player, bool with_bots) {
  const MatchMetadata& metadata = live.record().metadata();
  if (metadata.terms.by_backend())
    throw Error(code::unauthorized, "only the game's backend can start this match early");
  const std::optional<Seat> creators_seat = metadata.seat_of(metadata.terms.creator);
  const bool creator_is_here = creators_seat && live.audience().count(creators_seat) > 0;
  if (player.id != metadata.terms.creator && (creator_is_here || !metadata.seat_of(player.id))) {
    throw Error(code::unauthorized, "a match is started by its creator or, if they are away, by one of its players");
  }
  start_early(live, with_bots);
  return job.ok();
}

void start_early(LiveMatch& live, bool with_bots) {
  MatchRecord& record = live.record();
  const MatchMetadata& metadata = record.metadata();
  if (!is_waiting(record)) throw Error(code::wrong_status, "the match has started already");
  const auto present = std::ranges::count_if(
      metadata.seats, [](const SeatHolder& seat) { return seat.taken() || seat.plan == Plan::bot; });
  const int needed = record.world().scenario().min_seats;
  if (!with_bots && present < needed) {
    throw Error(code::wrong_status, fmt::format(R"(this scenario needs {} players; wait, or say "bots":true)", needed));
  }
  for (SeatHolder& seat : record.change_metadata().seats) {
    if (!seat.taken() && seat.plan != Plan::bot) seat.plan = with_bots ? Plan::bot : Plan::nobody;
  }
  start_if_ready(live);
}

Answer leave(LiveMatch& live, const Job& job, Seat seat) {
  const engine::World& world = live.record().world();
  if (world.phase == Phase::waiting) vacate(live, seat);
  // A match with no other player simply waits.
  const bool stalls_others = world[seat].controller == Controller::player &&
                             std::ranges::count(world.seats, Controller::player, &engine::SeatState::controller) > 1;
  if (world.phase == Phase::running && stalls_others && !live.record().has_turn_timer())
    live.play(engine::Control{seat, true});
  return {ok_line(job.id), Answer::Then::unfollow};
}

}  // namespace fray::host::jobs
