#include "fray/host/seating.hpp"

#include <fmt/core.h>

#include "fray/host/lines.hpp"
#include "fray/support/text.hpp"

namespace fray::host::jobs {
namespace {

using engine::Controller;
using engine::Phase;
using engine::Seat;
using protocol::Error;
using Plan = SeatHolder::Plan;
namespace code = protocol::code;

bool is_waiting(const Game& game) { return game.world().phase == Phase::waiting; }

bool is_open(const Game& game, Seat seat) {
  const engine::World& world = game.world();
  if (world.phase == Phase::waiting) return game.roster()[seat].plan == Plan::player;
  // A fork is under way before its players have come.
  if (world.phase == Phase::running && game.roster()[seat].plan == Plan::player) return true;
  if (world.phase == Phase::finished || !world.scenario().late_join) return false;
  const engine::SeatState& state = world[seat];
  return state.controller == Controller::absent ||
         (state.controller == Controller::bot && has_living_actor(world, state));
}

bool is_awaited(const SeatHolder& seat) { return seat.plan == Plan::player && !seat.taken(); }

void set_class(Table& table, Seat seat, const std::string& name) {
  if (table.game().world()[seat].actor_class != name) table.play(engine::Enter{seat, name});
}

bool is_vacant(const Game& game, Seat seat) { return !game.roster()[seat].taken() && is_open(game, seat); }

void check_choice(const Game& game, const std::string& class_name) {
  if (!class_name.empty() && !game.roster().terms.classes) {
    throw Error(code::unauthorized, "the game's backend has chosen this match's heroes");
  }
  check_class(game.world().scenario(), class_name);
}

Seat pick_seat(const Game& game, const SeatWish& wish) {
  std::vector<Seat> seats = game.roster().every_seat();
  std::erase_if(seats, [&](Seat seat) { return !is_vacant(game, seat); });
  if (!wish.has_ticket && !seats.empty()) {
    seats = free_seats(game, wish.player.id);
    if (seats.empty() && game.roster().terms.by_backend()) {
      throw Error(code::unauthorized, R"(the seats of this match are reserved; join with your "ticket")");
    }
  }
  if (seats.empty()) throw Error(code::match_full, "no seat is free in this match");
  if (!wish.seat) return seats.front();
  const auto found = std::ranges::find(seats, *wish.seat, engine::number_of<Seat>);
  if (found == seats.end()) throw Error(code::match_full, fmt::format("seat {} is not free", *wish.seat));
  return *found;
}

Seat take_seat(Table& table, const SeatWish& wish) {
  Game& game = table.game();
  if (game.roster().spectators.contains(wish.player.id)) {
    throw Error(code::unauthorized,
                "spectators of this match see more than its players, so its spectators cannot play");
  }
  const Seat seat = pick_seat(game, wish);
  if (is_waiting(game)) set_class(table, seat, wish.class_name);
  if (game.world()[seat].controller == Controller::absent) table.play(engine::Enter{seat, wish.class_name});
  game.change_roster()[seat].give_to(wish.player);
  if (!start_if_ready(table)) table.announce();
  game.change_roster()[seat].rev = 0;
  return seat;
}

void vacate(Table& table, Seat seat) {
  set_class(table, seat, {});
  table.game().change_roster()[seat].give_to({});
  table.announce();
}

// No stranger will come now. Those who waited for one are told so by the end, and can ask again.
void give_up_quick_match(Table& table) {
  const auto came_by_code = [](const SeatHolder& seat) { return seat.taken() && !seat.quick; };
  if (std::ranges::none_of(table.game().roster().seats, came_by_code)) return table.play(engine::End{});
  table.game().change_roster().dormant = true;
}

bool could_seat_anyone(const Game& game) {
  const std::vector<Seat> seats = game.roster().every_seat();
  return is_waiting(game) || std::ranges::any_of(seats, [&](Seat seat) { return is_vacant(game, seat); }) ||
         (game.world().scenario().late_join && game.roster().players() < std::ssize(seats));
}

void admit_to_see_all(Game& game, const Player& player) {
  const Roster& roster = game.roster();
  if (roster.seat_of(player.id) || std::ranges::count(roster.seats, player.id, &SeatHolder::reserved_for) > 0) {
    throw Error(code::unauthorized, "spectators of this match see more than its players, so its players cannot watch");
  }
  if (!could_seat_anyone(game) || roster.spectators.contains(player.id)) return;
  if (roster.spectators.size() >= limits::remembered_spectators) {
    throw Error(code::match_full, "this match takes no more spectators while it has a free seat");
  }
  game.change_roster().spectators.insert(player.id);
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

std::vector<Seat> free_seats(const Game& game, std::string_view player) {
  const Roster& roster = game.roster();
  // A player for whom a seat is kept gets no other.
  const std::string_view key = std::ranges::count(roster.seats, player, &SeatHolder::reserved_for) > 0 ? player : "";
  std::vector<Seat> seats = roster.every_seat();
  std::erase_if(seats, [&](Seat seat) {
    return !is_vacant(game, seat) || roster[seat].reserved_for != key || roster[seat].needs_ticket;
  });
  return seats;
}

bool is_in_quick_pool(const Game& game) {
  const Roster& roster = game.roster();
  // Whoever chose the seed could foresee the dice, and a setup or a timer makes it another battle than was asked for.
  const bool is_plain = !game.origin().seeded && game.origin().changes.empty() && !roster.terms.by_backend() &&
                        has_scenarios_timer(roster.terms, game.world().scenario());
  return is_waiting(game) && roster.terms.is_public && !roster.dormant && is_plain && roster.players() > 0 &&
         !free_seats(game, "").empty();
}

bool start_if_ready(Table& table) {
  const Roster& roster = table.game().roster();
  if (!is_waiting(table.game()) || std::ranges::any_of(roster.seats, is_awaited)) return false;
  engine::Start start;
  for (const Seat seat : roster.every_seat()) {
    if (roster[seat].plan == Plan::nobody) start.absent.push_back(seat);
  }
  table.play(start);
  for (const Seat seat : roster.every_seat()) {
    const bool is_running = table.game().world().phase == Phase::running;
    if (roster[seat].plan == Plan::bot && is_running) table.play(engine::Control{seat, true});
  }
  return true;
}

Answer created(Table& table, const Job& job) {
  start_if_ready(table);
  return {ok_line(job.id, [&](JsonWriter& out) { out.field("match", table.game().id()); })};
}

Answer join(Table& table, const Job& job, const SeatWish& wish, bool names_match) {
  Game& game = table.game();
  check_choice(game, wish.class_name);
  const std::optional<Seat> held = game.roster().seat_of(wish.player.id);
  const Seat seat = held ? *held : take_seat(table, wish);
  if (is_waiting(game) && !wish.class_name.empty()) set_class(table, seat, wish.class_name);
  if (game.roster().dormant) game.change_roster().dormant = false;
  take_back_seat(table, seat);
  std::string ok = ok_line(job.id, [&](JsonWriter& out) {
    if (names_match) out.field("match", game.id());
    out.field("seat", number_of(seat));
    out.field("next_seq", game.roster()[seat].next_seq);
  });
  return {std::move(ok), Answer::Then::follow, {game.id(), seat}};
}

Answer join_quickly(Table& table, const Job& job, const SeatWish& wish, const Library& library) {
  Game& game = table.game();
  if (!is_waiting(game)) throw Error(code::match_full, "that match has started");
  if (game.roster().spectators.contains(wish.player.id)) throw Error(code::match_full, "you have watched that match");
  if (!library.is_current(*game.origin().pack)) {
    give_up_quick_match(table);
    throw Error(code::match_full, "that match has an older pack");
  }
  for (const Seat seat : game.roster().every_seat()) {
    const SeatHolder& holder = game.roster()[seat];
    if (!holder.taken() || holder.player.id == wish.player.id || table.audience().count(seat) > 0) continue;
    if (!holder.quick) {
      game.change_roster().dormant = true;
      throw Error(code::match_full, "a player of that match is away");
    }
    vacate(table, seat);
  }
  Answer answer = join(table, job, wish, /*names_match=*/true);
  game.change_roster()[*answer.place.seat].quick = true;
  return answer;
}

Answer spectate(Table& table, const Job& job, const Player& player) {
  Game& game = table.game();
  const bool is_over = game.world().phase == Phase::finished;
  const std::optional<view::Viewer> viewer = game.viewer({});
  if (!viewer) {
    throw Error(code::unauthorized, is_over ? "this server shows a match only to its players"
                                            : "this match can be watched only once it is over");
  }
  if (viewer->sees_all && !is_over) admit_to_see_all(game, player);
  return {ok_line(job.id), Answer::Then::follow, {game.id()}};
}

Answer choose_class(Table& table, const Job& job, Seat seat, const std::string& name) {
  check_choice(table.game(), name);
  if (!is_waiting(table.game())) throw Error(code::wrong_status, "a class is chosen before the match starts");
  set_class(table, seat, name);
  return job.ok();
}

Answer start(Table& table, const Job& job, const Player& player, bool with_bots) {
  const Roster& roster = table.game().roster();
  if (roster.terms.by_backend()) throw Error(code::unauthorized, "only the game's backend can start this match early");
  const std::optional<Seat> creators_seat = roster.seat_of(roster.terms.creator);
  const bool creator_is_here = creators_seat && table.audience().count(creators_seat) > 0;
  if (player.id != roster.terms.creator && (creator_is_here || !roster.seat_of(player.id))) {
    throw Error(code::unauthorized, "a match is started by its creator or, if they are away, by one of its players");
  }
  start_early(table, with_bots);
  return job.ok();
}

void start_early(Table& table, bool with_bots) {
  Game& game = table.game();
  const Roster& roster = game.roster();
  if (!is_waiting(game)) throw Error(code::wrong_status, "the match has started already");
  const auto present = std::ranges::count_if(
      roster.seats, [](const SeatHolder& seat) { return seat.taken() || seat.plan == Plan::bot; });
  const int needed = game.world().scenario().min_seats;
  if (!with_bots && present < needed) {
    throw Error(code::wrong_status, fmt::format(R"(this scenario needs {} players; wait, or say "bots":true)", needed));
  }
  for (SeatHolder& seat : game.change_roster().seats) {
    if (!seat.taken() && seat.plan != Plan::bot) seat.plan = with_bots ? Plan::bot : Plan::nobody;
  }
  start_if_ready(table);
}

Answer leave(Table& table, const Job& job, Seat seat) {
  const engine::World& world = table.game().world();
  if (world.phase == Phase::waiting) vacate(table, seat);
  // A match with no other player simply waits.
  const bool stalls_others = world[seat].controller == Controller::player &&
                             std::ranges::count(world.seats, Controller::player, &engine::SeatState::controller) > 1;
  if (world.phase == Phase::running && stalls_others) table.play(engine::Control{seat, true});
  return {ok_line(job.id), Answer::Then::unfollow};
}

void take_back_seat(Table& table, Seat seat) {
  const engine::World& world = table.game().world();
  if (world.phase == Phase::running && world[seat].controller == Controller::bot) {
    table.play(engine::Control{seat, false});
  }
}

}  // namespace fray::host::jobs
