#include "history.hpp"

#include "fray/host/match/archive.hpp"
#include "fray/view/view.hpp"
#include "fray/view/waiting_room.hpp"

namespace fray::simulation {

const std::string& Moment::state(Place place) const {
  const auto [known, is_new] = states_.try_emplace(place);
  if (const auto eyes = viewer(place); is_new && eyes) {
    JsonWriter out(known->second);
    view::write_state(out, battle_, *eyes, terms_.seeded);
  }
  return known->second;
}

std::string Moment::waiting_room(Place place) const {
  std::string text;
  if (const auto eyes = viewer(place); eyes && is_in_waiting_room()) {
    JsonWriter out(text);
    view::write_waiting_room(out, battle_, *eyes, terms_.seeded);
  }
  return text;
}

bool Moment::is_in_waiting_room() const {
  return terms_.has_secret_start && battle_.world().phase == engine::Phase::waiting;
}

std::string Moment::events(Place place) const {
  std::string text;
  if (is_heard(place)) {
    JsonWriter out(text);
    view::write_events(out, battle_, *viewer(place));
  }
  return text;
}

bool Moment::is_heard(Place place) const {
  const auto eyes = viewer(place);
  return eyes && !is_in_waiting_room() && view::hears(battle_, *eyes);
}

std::optional<view::Viewer> Moment::viewer(Place place) const {
  return place ? view::player(battle_.world(), *place) : view::spectator(battle_.world(), terms_.keeps_secrets);
}

void History::add(const store::Entry& entry) {
  ++commits_;
  schedule_.count("commits");
  if (entry.creation) begin(entry);
  Story& story = stories_.at(entry.match);
  if (entry.roster) add_metadata(entry.match, story, host::MatchMetadata::restore(*entry.roster));
  // A fork begins with another match's steps.
  for (const store::Step& step : entry.steps)
    add_step(entry.match, story, step, /*is_copied=*/entry.creation.has_value());
  if (entry.result) ++story.results;
  schedule_.require(story.results == (story.is_over() ? 1 : 0), "match {} has {} results", entry.match, story.results);
}

Story* History::find(const std::string& match) {
  const auto found = stories_.find(match);
  return found == stories_.end() ? nullptr : &found->second;
}

void History::begin(const store::Entry& entry) {
  schedule_.count("matches");
  Story& story = stories_[entry.match];
  story.made_on = entry.fence.node;
  story.origin =
      host::stored_origin({.origin = entry.creation->origin}, [&](const engine::Ruleset& /*rules*/) { return pack_; });
  // Known by name, and not as the host knows it.
  constexpr std::array with_secret_starts{"mist", "show", "maze", "crawl", "plot", "relief"};
  story.has_secret_start =
      std::ranges::count(with_secret_starts, story.origin.scenario) > 0 || !story.origin.changes.empty();
  story.moments.push_back(moment_of(story, engine::Battle(story.origin.setup())));
  story.seats.resize(story.world().seats.size());
  story.metadata.seats.resize(story.seats.size());
}

void History::add_metadata(const std::string& match, Story& story, host::MatchMetadata metadata) {
  for (std::size_t seat = 0; seat < story.seats.size(); ++seat) {
    const host::SeatHolder& before = story.metadata.seats[seat];
    const host::Player& holder = metadata.seats[seat].player;
    // A code serves once.
    const bool is_carried = before.player.id != holder.id && !holder.id.empty() && story.seats[seat].has_code_out;
    if (before.player.id != holder.id) story.seats[seat].has_code_out = false;
    if (is_carried) {
      story.seats[seat].carried_from.insert(before.player.name);
      schedule_.count("seats carried to another player");
    }
    check_hurry(match, story, static_cast<engine::Seat>(seat), metadata.seats[seat]);
    const bool may_change = !before.taken() || story.world().phase == engine::Phase::waiting || is_carried;
    schedule_.require(may_change || before.player.id == holder.id, "{} lost a seat in {}", before.player.name, match);
    schedule_.require(!story.saw_everything.contains(holder.name), "{} saw all of {}, and then played", holder.name,
                      match);
    story.seats[seat].holders.insert(holder.name);
  }
  schedule_.require(story.metadata.rematch.empty() || story.metadata.rematch == metadata.rematch,
                    "match {} lost its rematch", match);
  story.metadata = std::move(metadata);
}

void History::check_hurry(const std::string& match, const Story& story, engine::Seat seat,
                          const host::SeatHolder& holder) const {
  if (!holder.is_hurried() || story.metadata[seat].is_hurried()) return;
  schedule_.count("hurries");
  const engine::World& world = story.world();
  const auto by = static_cast<engine::Seat>(holder.hurried_by);
  const bool waits = world.turn_of(seat) != nullptr && world.turn_of(by) == nullptr && !story.metadata.paused;
  schedule_.require(waits && world.team_of(by) == world.team_of(seat), "{} was hurried in {} by no waiting teammate",
                    holder.player.name, match);
}

void History::count_command(const engine::World& world, const engine::Command& command) const {
  using engine::ActionKind;
  const ActionKind kind = command.action.kind;
  if (kind == ActionKind::march) schedule_.count("marches");
  if (kind == ActionKind::cancel && command.action.slot == engine::slot_of_march) schedule_.count("marches cancelled");
  if (kind == ActionKind::choose) schedule_.count(world.seals_choices() ? "answers sealed" : "answers given openly");
  if (kind == ActionKind::withdraw && world.seals_choices()) schedule_.count("choices withdrawn");
}

// After the seat's command in a simultaneous round, all others must be shown what they would be had it chosen
// otherwise. Their witnesses hold each line to these moments.
void History::check_is_secret(const std::string& match, const Story& story, engine::Seat seat) const {
  const Moment& after = story.moments.back();
  engine::Battle twin = story.moments.end()[-2].battle();
  const bool was_open = twin.turn_of(seat) != nullptr;
  const bool is_open = after.battle().turn_of(seat) != nullptr;
  const bool may_resolve = was_open && twin.open_turns().size() == 1;
  if (may_resolve || (is_open && !was_open)) return;
  const bool has_chosen = was_open && !is_open;
  if (has_chosen) {
    const engine::Action pass{.kind = engine::ActionKind::end_turn};
    const engine::Command other{seat, twin.turn_of(seat)->is_required ? twin.legal(seat).back().action : pass};
    schedule_.require(!twin.apply(other), "seat {} of {} had no other choice", number_of(seat), match);
  }
  const Moment otherwise = moment_of(story, std::move(twin));
  const auto check = [&](Place place) {
    const bool is_alike = after.state(place) == otherwise.state(place) &&
                          after.events(place) == (has_chosen ? otherwise.events(place) : "");
    schedule_.require(is_alike, "match {} shows another what seat {} has chosen", match, number_of(seat));
  };
  check({});
  for (const engine::Seat other : story.metadata.every_seat()) {
    if (other != seat) check(other);
  }
  schedule_.count("choices found to be secret");
}

Moment History::moment_of(const Story& story, engine::Battle battle) const {
  return {std::move(battle), commits_, {story.origin.seeded, story.has_secret_start, locks_recordings_}};
}

void History::add_step(const std::string& match, Story& story, const store::Step& step, bool is_copied) {
  schedule_.note(match, step.input);
  const auto [input, facts, skills] = host::stored_input(step);
  engine::Battle battle = story.moments.back().battle();
  const bool is_refused = battle.apply(input, facts).has_value();
  schedule_.require(!is_refused && battle.digest() == step.digest, "match {} does not replay: {}", match, step.input);
  story.moments.push_back(moment_of(story, std::move(battle)));

  if (const auto* control = std::get_if<engine::Control>(&input); control != nullptr && !is_copied) {
    if (control->bot && story.metadata[control->seat].taken()) schedule_.count("stand-ins");
  }
  const auto* command = std::get_if<engine::Command>(&input);
  if (command != nullptr && story.world().seals_choices()) check_is_secret(match, story, command->seat);
  // Whoever takes a seat in a fork counts its own commands from 1.
  if (command == nullptr || command->by_bot || is_copied) return;
  count_command(story.world(), *command);
  SeatStory& seat = story.seats[number_of(command->seat)];
  seat.played.push_back({*command, commits_});
  if (is_rogue(story.metadata[command->seat].player.name)) return;
  const auto offered = seat.offered.extract(std::ssize(seat.played));
  schedule_.require(offered && is_same(offered.mapped(), *command),
                    "match {} took a command that was not sent as seq {}, or was refused: {}", match,
                    seat.played.size(), step.input);
}

}  // namespace fray::simulation
