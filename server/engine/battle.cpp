#include "fray/engine/battle.hpp"

#include "fray/engine/codec/digest.hpp"
#include "fray/engine/codec/saving.hpp"
#include "fray/engine/rules/actors/body.hpp"
#include "fray/engine/rules/changes.hpp"
#include "fray/engine/rules/deployment.hpp"
#include "fray/engine/rules/effects/applying.hpp"
#include "fray/engine/rules/life_cycle.hpp"
#include "fray/engine/rules/outcome.hpp"
#include "fray/engine/rules/script_calls.hpp"
#include "fray/engine/rules/triggers.hpp"
#include "fray/engine/space/floors.hpp"
#include "fray/engine/space/fog.hpp"
#include "fray/engine/turns/bot_command.hpp"
#include "fray/engine/turns/loop.hpp"
#include "fray/engine/turns/loose/bot_pace.hpp"
#include "fray/engine/turns/orders.hpp"
#include "fray/engine/world/memory.hpp"

namespace fray::engine {
namespace {

const Refusal no_such_seat = illegal("there is no such seat");

bool has_seat(const World& world, Seat seat) { return number_of(seat) < std::ssize(world.seats); }

Verdict check_running(const World& world) {
  if (world.phase == Phase::waiting) return out_of_turn("the match has not started");
  if (world.phase == Phase::finished) return out_of_turn("the match is over");
  return {};
}

Verdict check_in_play(const World& world, Seat seat) {
  if (Verdict refusal = check_running(world)) return refusal;
  if (!has_seat(world, seat)) return no_such_seat;
  return world[seat].in_play() ? Verdict() : out_of_turn("that seat is not in play");
}

std::optional<Team> team_named(const World& world, std::string_view name) {
  const std::vector<std::string>& teams = world.scenario().teams;
  const auto found = std::ranges::find(teams, name);
  return found == teams.end() ? std::nullopt : std::optional(static_cast<Team>(found - teams.begin()));
}

const Entity* actor_with_ref(const World& world, std::string_view ref) {
  const auto found = std::ranges::find_if(
      world.entities, [&](const Entity& entity) { return entity.is_actor() && entity.actor().ref == ref; });
  return ref.empty() || found == world.entities.end() ? nullptr : &*found;
}

}  // namespace

Battle::Battle(const Setup& setup) : world_(deploy(setup)) {}

Verdict Battle::apply(const Input& input, std::optional<Facts> recorded) {
  if (!world_.setup.rules().records_facts) recorded.reset();
  Meter of_check{.recorded = recorded};
  if (Verdict refusal = std::visit([&](const auto& which) { return check(which, of_check); }, input)) {
    world_.step.meter.script_errors = std::move(of_check.script_errors);
    world_.step.meter.printed = std::move(of_check.printed);
    return refusal;
  }

  // The latest step's events needed the ids of those who left in it.
  if (world_.has_fog()) forget_the_removed(world_);
  world_.step.events.clear();
  world_.step.action = {};
  world_.step.must_hear = 0;
  world_.step.meter = {.recorded = std::move(recorded)};
  const bool had_begun = world_.phase == Phase::running || std::holds_alternative<Start>(input);
  if (world_.may_open_several_turns()) world_.step.open_turns_before = world_.open_turns;
  const TurnMode& mode = mode_of(world_);
  mode.begin_step(world_);
  std::visit([this](const auto& which) { accept(which); }, input);
  if (world_.phase == Phase::running) play_on(world_, history_, mode);
  mode.end_step(world_, history_);
  if (world_.outcome && had_begun) set_off_for_all(world_, When::match_end);
  drop_stale_orders(world_);
  tell_changes(world_);
  if (world_.outcome) {
    history_ = {};
    world_.emit(event::Finished{world_.outcome->winner, world_.outcome->reason});
  }
  return {};
}

Verdict Battle::check(const Start& start) const {
  if (world_.phase != Phase::waiting) return illegal("the match has already started");
  for (const Seat seat : start.absent) {
    if (!has_seat(world_, seat) || std::ranges::count(start.absent, seat) > 1) return no_such_seat;
  }
  return start.absent.size() < world_.seats.size() ? Verdict() : illegal("no seat is taken");
}

void Battle::accept(const Start& start) {
  world_.phase = Phase::running;
  world_.emit(event::Started{});
  for (const auto& [script, error] : world_.terrain.failures) report_failure(world_, *script, error);
  world_.step.meter.printed = world_.terrain.printed;
  for (const Seat seat : start.absent) {
    set_controller(world_, seat, Controller::absent);
    for (const EntityId id : world_[seat].actors) remove(world_, world_.get(id));
  }
  join_and_leave(world_);
  set_off_for_all(world_, When::match_start);
  mode_of(world_).take_stock(world_);
}

Verdict Battle::check(const Advance& advance) const {
  if (advance.ticks == 0) return needs_advance() ? Verdict() : illegal("there is no run of turns to continue");
  if (!world_.in_real_time()) return illegal("only a real-time battle has a clock");
  if (advance.ticks < 0 || advance.ticks > limits::ticks_per_advance) return illegal("the clock cannot move that far");
  return check_running(world_);
}

void Battle::accept(const Advance& advance) {
  world_.clock = world_.awaits_continue ? world_.tick : world_.clock + advance.ticks;
}

Verdict Battle::check(const Command& command, Meter& meter) const {
  if (Verdict refusal = check_in_play(world_, command.seat)) return refusal;
  return check_command(world_, history_, meter, command);
}

Verdict Battle::check(const Command& command) const {
  Meter meter;
  return check(command, meter);
}

void Battle::accept(const Command& command) { accept_command(world_, history_, command); }

Verdict Battle::check(const Enter& enter) const {
  if (!has_seat(world_, enter.seat)) return no_such_seat;
  if (!enter.actor_class.empty() && find_class(world_.scenario(), enter.actor_class) == nullptr) {
    return illegal("the scenario offers no such class");
  }
  if (world_.phase == Phase::waiting) return {};
  if (!world_.scenario().late_join) return illegal("the scenario lets nobody join late");
  return world_[enter.seat].controller == Controller::absent ? check_running(world_) : illegal("that seat is taken");
}

void Battle::accept(const Enter& enter) {
  world_[enter.seat].actor_class = enter.actor_class;
  if (world_.phase == Phase::running) return set_controller(world_, enter.seat, Controller::entering);
  World next = deploy(world_.setup, world_.seats);
  mode_of(next).begin_step(next);
  tell_revisions(world_, next);
  world_ = std::move(next);
}

Verdict Battle::check(const Control& control) const { return check_in_play(world_, control.seat); }

void Battle::accept(const Control& control) {
  withdraw_orders(world_, control.seat, Fate::withdrawn);
  set_controller(world_, control.seat, control.bot ? Controller::bot : Controller::player);
}

Verdict Battle::check(const Timeout& timeout) const {
  return turn_of(timeout.seat) != nullptr ? Verdict() : out_of_turn("it is not that seat's turn");
}

void Battle::accept(const Timeout& timeout) {
  world_.emit(event::TimedOut{timeout.seat});
  time_out(world_, history_, timeout.seat);
}

Verdict Battle::check(const Resign& resign) const {
  const bool is_entering = has_seat(world_, resign.seat) && world_[resign.seat].controller == Controller::entering;
  return is_entering ? check_running(world_) : check_in_play(world_, resign.seat);
}

void Battle::accept(const Resign& resign) {
  mode_of(world_).resign(world_, history_, resign.seat);

  const bool is_deserted = std::ranges::none_of(world_.seats, &SeatState::in_play);
  const std::optional<Outcome> outcome =
      world_.awaits_continue && !is_deserted ? std::nullopt : decided_outcome(world_);
  if (outcome || is_deserted) finish_battle(world_, {outcome ? outcome->winner : std::nullopt, Ending::resigned});
}

Verdict Battle::check(const End& end) const {
  if (world_.phase == Phase::finished) return illegal("the match is over");
  return end.winner && !team_named(world_, *end.winner) ? illegal("the scenario has no such team") : Verdict();
}

void Battle::accept(const End& end) {
  finish_battle(world_, {end.winner ? team_named(world_, *end.winner) : std::nullopt, Ending::ended});
}

Verdict Battle::check(const Boon& boon) const {
  if (find_named(world_.pack().skills, boon.skill) == nullptr) return illegal("the pack has no such skill");
  if (actor_with_ref(world_, boon.ref) == nullptr) return illegal("no actor has that ref");
  return check_running(world_);
}

void Battle::accept(const Boon& boon) {
  const Ability* skill = find_named(world_.pack().skills, boon.skill);
  const Entity& given = *actor_with_ref(world_, boon.ref);
  reach_in_from_outside(world_, history_, given,
                        [&] { apply_effects(world_, skill->effects, on_self(given, Cause::skill, skill)); });
}

std::vector<Legal> Battle::legal(Seat seat) const {
  std::vector<Legal> legal = list_legal(world_, history_, seat);
  if (!world_.has_fog()) return legal;
  for (Legal& one : legal) give_team_ids(world_, seat, one.action);
  return legal;
}

PreviewAnswer Battle::preview(const Command& command, Aims aims) const {
  if (Verdict refusal = check_in_play(world_, command.seat)) return {std::move(refusal)};
  return preview_of(world_, history_, command, aims);
}

std::optional<Command> Battle::bot_command(Seat seat) const {
  Effort effort = 0;
  return bot_command(seat, effort);
}

std::optional<Command> Battle::bot_command(Seat seat, Effort& effort) const {
  std::optional<Command> command = command_of_bot(world_, history_, effort, seat);
  if (command) give_team_ids(world_, seat, command->action);
  return command;
}

std::optional<Command> Battle::bot_command() const {
  for (const Seat seat : seats_by_tick(world_)) {
    if (world_[seat].controller != Controller::bot) continue;
    auto command = bot_command(seat);
    if (command && is_bots_time(world_, seat, command->action)) return command;
  }
  return {};
}

std::uint64_t Battle::digest() const { return digest_of(world_); }

std::size_t Battle::bytes() const {
  std::size_t bytes = bytes_without_tiles(world_) + bytes_of_own_tiles(world_) + history_.bytes();
  if (const World* before = history_.before()) {
    bytes += block_bytes(sizeof(World)) + bytes_without_tiles(*before);
    if (&*before->terrain.tiles != &*world_.terrain.tiles) bytes += bytes_of_own_tiles(*before);
  }
  return bytes;
}

std::string Battle::save() const { return write_save(world_, history_); }

Battle Battle::restore(const Setup& setup, std::string_view saved) {
  Battle battle(empty_world(setup));
  restore_save(saved, battle.world_, battle.history_);
  return battle;
}

}  // namespace fray::engine
