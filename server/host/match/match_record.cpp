#include "fray/host/match/match_record.hpp"

#include "fray/engine/turns/open_turns.hpp"
#include "fray/host/base/limits.hpp"
#include "fray/host/match/archive.hpp"
#include "fray/host/match/authors.hpp"
#include "fray/host/match/listing.hpp"
#include "fray/host/match/report.hpp"
#include "fray/replay/inputs.hpp"
#include "fray/view/view.hpp"

namespace fray::host {
namespace {

engine::Battle battle_at(const replay::Origin& origin, const std::string& checkpoint) {
  return checkpoint.empty() ? engine::Battle(origin.setup()) : engine::Battle::restore(origin.setup(), checkpoint);
}

std::int64_t number_of_turn(const engine::World& world, const engine::OpenTurn& turn) {
  // Under loose turns the others play on during an answer, and the seat's ticks may pass with theirs.
  return turn.is_required && world.has_loose_turns() ? -1 : world.tick_of(turn.seat);
}

bool is_awaited(const engine::World& world, engine::Seat seat) {
  bool is_awaited = !world.has_loose_turns();
  for (int number = 0; number < std::ssize(world.clocks) && !is_awaited; ++number) {
    const auto other = static_cast<engine::Seat>(number);
    is_awaited = world[other].controller == engine::Controller::player && waits_for(world, other, seat);
  }
  return is_awaited;
}

// Under fog, whose turn it is would tell of actors that another team cannot see.
std::uint64_t seats_that_may_know_of(const engine::World& world, engine::Seat seat) {
  if (!world.has_fog()) return ~std::uint64_t{0};
  std::uint64_t seats = 0;
  for (std::size_t other = 0; other < world.seats.size(); ++other) {
    if (world.team_of(static_cast<engine::Seat>(other)) == world.team_of(seat)) seats |= std::uint64_t{1} << other;
  }
  return seats;
}

}  // namespace

bool has_a_part_to_play(const engine::World& world, engine::Seat seat) {
  return has_living_actor(world, world[seat]) || one_to_answer(world, seat) != nullptr;
}

MatchRecord::MatchRecord(const std::string& id, NewMatch match)
    : origin_(std::move(match.origin)),
      battle_(origin_.setup()),
      metadata_(std::move(match.metadata)),
      metadata_changed_(true),
      pending_{id} {
  pending_.creation = store::Creation{origin_.pack->hash, {origin_.pack, &origin_.pack->files}};
  JsonWriter out(pending_.creation->origin);
  out.object([&] { write_origin_fields(out, origin_, battle_); });
}

MatchRecord::MatchRecord(const std::string& id, const store::StoredMatch& stored, replay::Origin origin)
    : origin_(std::move(origin)),
      battle_(battle_at(origin_, stored.checkpoint)),
      metadata_(MatchMetadata::restore(stored.roster)),
      checkpoint_steps_(stored.checkpoint_steps),
      pending_{id, stored.checkpoint_steps},
      agenda_(Agenda::restore(stored.agenda)),
      stored_outages_(stored.outages),
      chat_(stored.chat) {
  engine::require(std::ssize(metadata_.seats) == world().scenario().seats &&
                      metadata_.steps <= checkpoint_steps_ + std::ssize(stored.steps),
                  "its metadata does not fit its battle");
}

void MatchRecord::replay(const store::Step& step) {
  const replay::RecordedInput recorded = stored_input(step);
  const engine::Verdict verdict = battle_.apply(recorded.input, recorded.facts);
  check_replayed(++pending_.after_steps, step, verdict, battle_);
  if (pending_.after_steps > metadata_.steps) count(recorded.input);
}

MatchMetadata& MatchRecord::change_metadata() {
  metadata_changed_ = true;
  return metadata_;
}

std::vector<AwaitedTurn> MatchRecord::awaited_turns() const {
  std::vector<AwaitedTurn> awaited;
  if (world().phase != engine::Phase::running) return awaited;
  for (const engine::OpenTurn& turn : battle_.open_turns()) {
    if (world()[turn.seat].controller != engine::Controller::bot &&
        (turn.is_required || is_awaited(world(), turn.seat)))
      awaited.push_back({turn.seat, number_of_turn(world(), turn), turn.is_required});
  }
  return awaited;
}

Agenda MatchRecord::open_turns() const {
  Agenda agenda;
  if (world().phase != engine::Phase::running) return agenda;
  agenda.is_played_openly = !world().has_fog() && !world().seals_choices();
  if (world().in_real_time()) return agenda;
  for (const engine::OpenTurn& turn : battle_.open_turns()) {
    if (world()[turn.seat].controller == engine::Controller::bot) continue;
    agenda.turns.push_back({{turn.seat, number_of_turn(world(), turn), turn.is_required},
                            turn.is_required || is_awaited(world(), turn.seat),
                            seats_that_may_know_of(world(), turn.seat)});
  }
  return agenda;
}

void MatchRecord::set_agenda(Agenda agenda, std::vector<store::Turn> opened) {
  agenda_ = std::move(agenda);
  agenda_changed_ = true;
  pending_.turns = std::move(opened);
}

std::optional<view::Viewer> MatchRecord::viewer(Place place) const {
  return place ? view::player(world(), *place) : view::spectator(world(), keeps_secrets_);
}

bool MatchRecord::is_heard(Place place) const {
  const std::optional<view::Viewer> eyes = viewer(place);
  return eyes && !shows_waiting_room() && view::hears(battle_, *eyes);
}

engine::Verdict MatchRecord::play(const engine::Input& input, std::optional<engine::Facts> recorded) {
  const engine::Phase before = world().phase;
  if (engine::Verdict refusal = battle_.apply(input, std::move(recorded))) return refusal;
  store::Step& step = pending_.steps.emplace_back();
  JsonWriter out(step.input);
  replay::write_input(out, input, battle_.facts());
  step.digest = battle_.digest();
  step.author = number_author();
  count(input);
  // This also lists the match under its new status.
  if (world().phase != before) {
    change_metadata().paused = false;
    just_finished_ = world().phase == engine::Phase::finished;
  }
  return {};
}

std::int64_t MatchRecord::number_author() {
  if (const std::optional<std::int64_t> number = author_number(metadata_, author_)) return *number;
  if (metadata_.authors.size() >= limits::authors_of_a_match) return unnamed_author;
  change_metadata().authors.push_back({author_->id, author_->name});
  return std::ssize(metadata_.authors);
}

void MatchRecord::count(const engine::Input& input) {
  ++metadata_.steps;
  const auto* command = std::get_if<engine::Command>(&input);
  if (command != nullptr && !command->by_bot) ++metadata_[command->seat].next_seq;
  for (std::size_t seat = 0; seat < metadata_.seats.size(); ++seat) {
    if (metadata_.seats[seat].taken() && is_heard(static_cast<engine::Seat>(seat))) ++metadata_.seats[seat].rev;
  }
  if (is_heard({})) ++metadata_.spectators_rev;
}

// One commit of them all would hold up every other match's.
store::Entry MatchRecord::take_first_steps() {
  store::Entry part{id(), pending_.after_steps, std::exchange(pending_.creation, {})};
  if (part.creation)
    part.roster = MatchMetadata{metadata_.terms, std::vector<SeatHolder>(metadata_.seats.size())}.save();
  const auto first = std::make_move_iterator(pending_.steps.begin() + static_cast<std::ptrdiff_t>(steps_taken_));
  part.steps.assign(first, first + limits::steps_in_a_commit);
  steps_taken_ += part.steps.size();
  pending_.after_steps += std::ssize(part.steps);
  return part;
}

store::Entry MatchRecord::take_entry() {
  if (pending_.steps.size() - steps_taken_ > limits::steps_in_a_commit) return take_first_steps();
  pending_.steps.erase(pending_.steps.begin(),
                       pending_.steps.begin() + static_cast<std::ptrdiff_t>(std::exchange(steps_taken_, 0)));
  if (metadata_.steps - checkpoint_steps_ >= limits::steps_between_checkpoints) {
    pending_.checkpoint = battle_.save();
    checkpoint_steps_ = metadata_.steps;
  }
  if (std::exchange(just_finished_, false)) {
    JsonWriter out(pending_.result.emplace());
    out.object([&] { write_report(out, *this); });
  }
  if (std::exchange(needs_listing_, false) || metadata_changed_) pending_.listing = listing_of(*this);
  if (std::exchange(metadata_changed_, false) || pending_.checkpoint) pending_.roster = metadata_.save();
  pending_.agenda = agenda_.save();
  agenda_changed_ = false;
  return std::exchange(pending_, {id(), metadata_.steps});
}

std::size_t MatchRecord::bytes() const {
  // A setup gives the match a scenario of its own.
  const std::size_t spawns = origin_.changes.empty() ? 0 : world().scenario().spawns.size();
  return sizeof(MatchRecord) + battle_.bytes() + (2 * origin_.changes.size()) + (spawns * sizeof(engine::Spawn)) +
         (metadata_.seats.size() * sizeof(SeatHolder)) + (metadata_.spectators.size() * 2 * sizeof(std::string)) +
         (metadata_.authors.size() * 2 * sizeof(Player)) + chat_.bytes() +
         (pending_.steps.size() * 2 * sizeof(store::Step));
}

}  // namespace fray::host
