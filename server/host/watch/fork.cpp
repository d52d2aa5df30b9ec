#include "fray/host/watch/fork.hpp"

#include <fmt/core.h>

#include "fray/engine/turns/choices.hpp"
#include "fray/host/base/limits.hpp"
#include "fray/host/lobby/player_setup.hpp"
#include "fray/host/lobby/seating.hpp"
#include "fray/host/match/redirect.hpp"
#include "fray/host/watch/work.hpp"

namespace fray::host {
namespace {

using engine::Seat;
using protocol::Error;
using Plan = SeatHolder::Plan;
namespace code = protocol::code;

Seat choose_seat(const engine::Battle& battle, std::optional<int> wanted) {
  const engine::World& world = battle.world();
  if (world.phase == engine::Phase::finished) {
    throw Error(code::wrong_status, "the match is over at this step; seek to an earlier one");
  }
  if (!wanted && !battle.open_turns().empty()) return battle.open_turns().front().seat;
  const auto first = std::ranges::find_if(world.seats, &engine::SeatState::in_play) - world.seats.begin();
  const std::ptrdiff_t seat = wanted ? *wanted : first;
  if (seat >= std::ssize(world.seats) || !world.seats[seat].in_play()) {
    throw Error(code::match_full, fmt::format("seat {} is not in play at this step", seat));
  }
  return static_cast<Seat>(seat);
}

// Nobody in a fork is bound by what another player chose in secret, so a simultaneous round begins again.
void withdraw_secret_choices(LiveMatch& live) {
  const engine::World& world = live.record().world();
  if (!world.seals_choices()) return;
  for (const Seat seat : live.record().metadata().every_seat()) {
    const bool has_chosen = has_sealed_anything(world[seat]) || !world[seat].queue.empty();
    if (has_chosen && world[seat].in_play())
      live.play(engine::Command{.seat = seat, .action = {.kind = engine::ActionKind::withdraw}, .by_bot = true});
  }
}

}  // namespace

Fork::Fork(Watcher& watcher, const protocol::request::Fork& wanted, Player player, bool keeps_refs)
    : timeline_(watcher.access().timeline),
      steps_(watcher.cursor().step()),
      player_(std::move(player)),
      seat_(choose_seat(watcher.cursor().battle(), wanted.seat)),
      metadata_{{player_.id}} {
  const engine::World& world = watcher.cursor().battle().world();
  if (!watcher.access().may_fork)
    throw Error(code::unauthorized, "a match is forked by its own players or its creator");
  if (!keeps_refs && has_given_refs(timeline_->origin(), world.scenario())) {
    throw Error(code::unauthorized, "this match has a backend's heroes; fork its recording with `fray replay watch`");
  }
  const Plan others = wanted.bots.value_or(true) ? Plan::bot : Plan::player;
  for (const engine::SeatState& seat : world.seats)
    metadata_.seats.push_back({.plan = seat.in_play() ? others : Plan::nobody});
  metadata_[seat_] = {.reserved_for = player_.id};
}

std::int64_t Fork::weight() const { return 1 + (steps_ / limits::forked_steps_per_match); }

std::int64_t Fork::stored_bytes() const {
  constexpr std::int64_t bytes_of_a_step = 100;
  return steps_ * bytes_of_a_step;
}

void Fork::start(MatchDirectory& matches, const Job& request) const {
  const std::string id = new_match_id();
  NewMatch match{timeline_->origin(), metadata_};
  // The player may have watched further, and so know the dice.
  match.origin.seeded = true;
  const auto record = std::make_shared<MatchRecord>(id, std::move(match));
  const auto memory = std::make_shared<MemoryCharge>(request.asker->share()->account());
  memory->set(timeline_->cursor_bytes() + static_cast<std::size_t>(2 * stored_bytes()));
  const auto copy_step = [record, memory, timeline = timeline_, steps = steps_] {
    memory->check(Need::going_on);
    const std::int64_t copied = record->metadata().steps;
    if (copied == steps) return false;
    engine::require(!record->play(timeline->input(copied + 1), timeline->facts(copied + 1)),
                    "a timeline's inputs apply again");
    return true;
  };
  Job joining = request;
  joining.make = [record] { return std::make_unique<MatchRecord>(std::move(*record)); };
  joining.run = [fork = *this](LiveMatch& made, const Job& job) { return fork.take_seats(made, job); };
  // A redirect is of no use, since no other node has the watcher.
  joining.done = [](Match& /*match*/, const Job& job, const Answer& answer) { job.reply(with_redirect(answer, {})); };
  work_on(request, id, copy_step, [&matches, id, joining] { matches.submit(id, joining); });
}

Answer Fork::take_seats(LiveMatch& live, const Job& job) const {
  withdraw_secret_choices(live);
  const engine::World& world = live.record().world();
  for (const Seat seat : metadata_.every_seat()) {
    if (world.phase != engine::Phase::running || !world[seat].in_play()) continue;
    const bool to_bot = metadata_[seat].plan == Plan::bot;
    if (to_bot != (world[seat].controller == engine::Controller::bot)) live.play(engine::Control{seat, to_bot});
  }
  return jobs::join(live, job, {player_, world[seat_].actor_class}, /*names_match=*/true);
}

}  // namespace fray::host
