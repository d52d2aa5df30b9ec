#include "fray/host/game.hpp"

#include "fray/host/archive.hpp"
#include "fray/host/limits.hpp"
#include "fray/host/listing.hpp"
#include "fray/host/report.hpp"
#include "fray/replay/inputs.hpp"
#include "fray/view/view.hpp"

namespace fray::host {
namespace {

engine::Battle battle_at(const replay::Origin& origin, const std::string& checkpoint) {
  return checkpoint.empty() ? engine::Battle(origin.setup()) : engine::Battle::restore(origin.setup(), checkpoint);
}

}  // namespace

Game::Game(const std::string& id, NewMatch match)
    : origin_(std::move(match.origin)),
      battle_(origin_.setup()),
      roster_(std::move(match.roster)),
      roster_changed_(true),
      pending_{id} {
  pending_.creation = store::Creation{origin_.pack->hash, {origin_.pack, &origin_.pack->files}};
  JsonWriter out(pending_.creation->origin);
  out.object([&] { write_origin_fields(out, origin_, battle_); });
}

Game::Game(const std::string& id, const store::StoredMatch& stored, std::shared_ptr<const content::Pack> pack)
    : origin_(stored_origin(stored, std::move(pack))),
      battle_(battle_at(origin_, stored.checkpoint)),
      roster_(Roster::restore(stored.roster)),
      checkpoint_steps_(stored.checkpoint_steps),
      pending_{id, stored.checkpoint_steps} {
  engine::require(std::ssize(roster_.seats) == world().scenario().seats &&
                      roster_.steps <= checkpoint_steps_ + std::ssize(stored.steps),
                  "its roster does not fit its battle");
}

void Game::replay(const store::Step& step) {
  const replay::RecordedInput recorded = stored_input(step);
  const engine::Verdict verdict = battle_.apply(recorded.input, recorded.facts);
  check_replayed(++pending_.after_steps, step, verdict, battle_);
  if (pending_.after_steps > roster_.steps) count(recorded.input);
}

Roster& Game::change_roster() {
  roster_changed_ = true;
  return roster_;
}

std::optional<engine::Seat> Game::awaited_player() const {
  for (const engine::OpenTurn& turn : battle_.open_turns()) {
    if (world()[turn.seat].controller != engine::Controller::bot) return turn.seat;
  }
  return {};
}

std::optional<view::Viewer> Game::viewer(Place place) const {
  return place ? view::player(world(), *place) : view::spectator(world(), keeps_secrets_);
}

bool Game::is_heard(Place place) const {
  const std::optional<view::Viewer> eyes = viewer(place);
  return eyes && !shows_waiting_room() && view::hears(battle_, *eyes);
}

engine::Verdict Game::play(const engine::Input& input) {
  const engine::Phase status = world().phase;
  if (const engine::Verdict refusal = battle_.apply(input)) return refusal;
  store::Step& step = pending_.steps.emplace_back();
  JsonWriter out(step.input);
  replay::write_input(out, input, battle_.facts());
  step.digest = battle_.digest();
  count(input);
  // This also lists the match under its new status.
  if (world().phase != status) {
    change_roster().paused = false;
    just_finished_ = world().phase == engine::Phase::finished;
  }
  return {};
}

void Game::count(const engine::Input& input) {
  ++roster_.steps;
  const auto* command = std::get_if<engine::Command>(&input);
  if (command != nullptr && !command->by_bot) ++roster_[command->seat].next_seq;
  for (std::size_t seat = 0; seat < roster_.seats.size(); ++seat) {
    if (roster_.seats[seat].taken() && is_heard(static_cast<engine::Seat>(seat))) ++roster_.seats[seat].rev;
  }
  if (is_heard({})) ++roster_.spectators_rev;
}

// One commit of them all would hold up every other match's.
store::Entry Game::take_first_steps() {
  store::Entry part{id(), pending_.after_steps, std::exchange(pending_.creation, {})};
  if (part.creation) part.roster = Roster{roster_.terms, std::vector<SeatHolder>(roster_.seats.size())}.save();
  const auto first = std::make_move_iterator(pending_.steps.begin() + static_cast<std::ptrdiff_t>(steps_taken_));
  part.steps.assign(first, first + limits::steps_in_a_commit);
  steps_taken_ += part.steps.size();
  pending_.after_steps += std::ssize(part.steps);
  return part;
}

store::Entry Game::take_entry() {
  if (pending_.steps.size() - steps_taken_ > limits::steps_in_a_commit) return take_first_steps();
  pending_.steps.erase(pending_.steps.begin(),
                       pending_.steps.begin() + static_cast<std::ptrdiff_t>(std::exchange(steps_taken_, 0)));
  if (roster_.steps - checkpoint_steps_ >= limits::steps_between_checkpoints) {
    pending_.checkpoint = battle_.save();
    checkpoint_steps_ = roster_.steps;
  }
  if (std::exchange(just_finished_, false)) {
    JsonWriter out(pending_.result.emplace());
    out.object([&] { write_report(out, *this); });
  }
  if (std::exchange(needs_listing_, false) || roster_changed_) pending_.listing = listing_of(*this);
  if (std::exchange(roster_changed_, false) || pending_.checkpoint) pending_.roster = roster_.save();
  return std::exchange(pending_, {id(), roster_.steps});
}

std::size_t Game::bytes() const {
  // A setup gives the match a scenario of its own.
  const std::size_t spawns = origin_.changes.empty() ? 0 : world().scenario().spawns.size();
  return sizeof(Game) + battle_.bytes() + (2 * origin_.changes.size()) + (spawns * sizeof(engine::Spawn)) +
         (roster_.seats.size() * sizeof(SeatHolder)) + (roster_.spectators.size() * 2 * sizeof(std::string)) +
         (pending_.steps.size() * 2 * sizeof(store::Step));
}

}  // namespace fray::host
