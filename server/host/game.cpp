#include "fray/host/game.hpp"

#include "fray/host/archive.hpp"
#include "fray/host/limits.hpp"
#include "fray/replay/inputs.hpp"

namespace fray::host {
namespace {

engine::Battle battle_at(const replay::Origin& origin, const std::string& checkpoint) {
  return checkpoint.empty() ? engine::Battle(origin.setup()) : engine::Battle::restore(origin.setup(), checkpoint);
}

}  // namespace

Game::Game(const std::string& id, replay::Origin origin)
    : origin_(std::move(origin)), battle_(origin_.setup()), pending_{id} {
  change_roster().seats.resize(battle_.world().scenario().seats);
  pending_.creation = store::Creation{origin_.pack->hash, {origin_.pack, &origin_.pack->files}};
  JsonWriter out(pending_.creation->origin);
  out.object([&] { write_origin_fields(out, origin_); });
}

Game::Game(const std::string& id, const store::StoredMatch& stored, std::shared_ptr<const content::Pack> pack)
    : origin_(stored_origin(stored, std::move(pack))),
      battle_(battle_at(origin_, stored.checkpoint)),
      roster_(Roster::restore(stored.roster)),
      checkpoint_steps_(stored.checkpoint_steps),
      pending_{id, stored.checkpoint_steps} {
  for (const store::Step& step : stored.steps) {
    const engine::Input input = stored_input(step);
    const engine::Verdict verdict = battle_.apply(input);
    check_replayed(++pending_.after_steps, step, verdict, battle_);
    if (pending_.after_steps > roster_.steps) count(input);
  }
}

Roster& Game::change_roster() {
  roster_changed_ = true;
  return roster_;
}

engine::Verdict Game::play(const engine::Input& input) {
  if (const engine::Verdict refusal = battle_.apply(input)) return refusal;
  store::Step& step = pending_.steps.emplace_back();
  JsonWriter out(step.input);
  replay::write_input(out, input);
  step.digest = battle_.digest();
  count(input);
  return {};
}

void Game::count(const engine::Input& input) {
  ++roster_.steps;
  if (const auto* command = std::get_if<engine::Command>(&input)) ++roster_[command->seat].next_seq;
  for (SeatHolder& seat : roster_.seats) ++seat.rev;
  ++roster_.spectators_rev;
}

store::Entry Game::take_entry() {
  if (roster_.steps - checkpoint_steps_ >= limits::steps_between_checkpoints) {
    pending_.checkpoint = battle_.save();
    checkpoint_steps_ = roster_.steps;
  }
  if (std::exchange(roster_changed_, false) || pending_.checkpoint) pending_.roster = roster_.save();
  return std::exchange(pending_, {id(), roster_.steps});
}

}  // namespace fray::host
