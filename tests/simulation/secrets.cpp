#include "secrets.hpp"

#include "fray/client/model.hpp"

namespace fray::simulation {
namespace {

bool is_in_view(const protocol::State& state, protocol::Cell cell) {
  return std::ranges::any_of(state.visible, [&](const protocol::Run& run) {
    return run[1] == cell[1] && run[0] <= cell[0] && cell[0] < run[0] + run[2];
  });
}

bool has_seat(const Story& story, const std::string& player) {
  return std::ranges::any_of(story.metadata.seats, [&](const auto& seat) { return seat.player.name == player; });
}

}  // namespace

void Secrets::asked(std::string type, std::string match) {
  request_type_ = std::move(type);
  request_match_ = std::move(match);
}

void Secrets::told(const protocol::Message& message, std::string_view line) {
  namespace sent = protocol::message;
  for (const std::string& code : history_.seat_codes())
    require(request_type_ == "seat_code" || line.find(code) == std::string_view::npos, "was told a seat's code");
  if (const auto* ok = std::get_if<sent::Ok>(&message)) return check_answer(*ok);
  const auto* notice = std::get_if<protocol::Notice>(&message);
  if (const auto* hurry = std::get_if<sent::Hurry>(notice)) check_is_for_team(hurry->seat);
  if (const auto* ping = std::get_if<sent::PingCell>(notice)) check_is_for_team(ping->seat);
  if (const auto* snapshot = std::get_if<sent::Snapshot>(&message)) {
    match_ = snapshot->match;
    model_ = snapshot->state;
    check_rematch(match_, snapshot->rematch);
    check_state();
  } else if (const auto* update = std::get_if<sent::Update>(&message)) {
    if (!require(update->match == match_, "got an update without a snapshot")) return;
    for (const protocol::Event& event : update->events) {
      if (const auto* orders = std::get_if<protocol::event::OrdersChanged>(&event))
        check_may_know_choices_of(orders->seat);
      if (const auto* dequeued = std::get_if<protocol::event::Dequeued>(&event))
        check_may_know_choices_of(dequeued->seat);
      client::apply_event(model_, event);
    }
    check_state();
  } else if (const auto* lobby = std::get_if<sent::Lobby>(notice)) {
    check_rematch(lobby->match, lobby->rematch);
  }
  const Story* story = history_.find(match_);
  require(story == nullptr || line.find(story->origin.seed) == std::string_view::npos, "was told the seed");
}

void Secrets::check_answer(const protocol::message::Ok& ok) {
  if (!ok.seat_code.empty()) check_seat_code(ok.seat_code);
  for (const protocol::Threat& threat : ok.threats) {
    schedule_.count("threats told");
    require(std::ranges::count(model_.entities, threat.id, &protocol::Entity::id) > 0, "was told of an unseen threat");
  }
  const bool is_recording = request_type_ == "recording";
  if (is_recording || request_type_ == "fork") {
    require(!history_.locks_recordings(), "got the pack and the seed from a server that locks them");
  }
  if (const Story* story = history_.find(request_match_); story != nullptr && is_recording) {
    require(story->is_over(), "got the recording of a match that is not over");
    require(has_seat(*story, player_) || history_.is_id_of(player_, story->metadata.terms.creator),
            "got a stranger's recording");
  }
  for (const protocol::MatchInfo& listed : ok.matches) {
    const Story& story = *history_.find(listed.match);
    const bool is_theirs =
        std::ranges::any_of(story.seats, [&](const auto& it) { return it.holders.contains(player_); }) ||
        std::ranges::any_of(story.metadata.seats,
                            [&](const auto& it) { return history_.is_id_of(player_, it.reserved_for); });
    require(story.metadata.terms.is_public || is_theirs || listed.match == request_match_,
            "was told of a private match");
  }
}

void Secrets::check_rematch(const std::string& match, const std::string& rematch) {
  require(rematch.empty() || has_seat(*history_.find(match), player_), "was told the code of others' rematch");
}

void Secrets::check_seat_code(const std::string& code) {
  Story& story = *history_.find(match_);
  const auto has_held = [&](const SeatStory& seat) { return seat.holders.contains(player_); };
  require(code.starts_with(match_) && std::ranges::any_of(story.seats, has_held),
          "was told the code of another's seat");
  for (const engine::Seat seat : story.metadata.every_seat()) {
    if (story.metadata[seat].player.name == player_) story.seats[number_of(seat)].has_code_out = true;
  }
  // Once such a match is full it keeps no list of its spectators, so one of them could be handed a seat.
  if (story.world().scenario().spectators != engine::Spectators::all) history_.add_seat_code(code);
}

void Secrets::check_is_for_team(int seat) {
  const engine::World& world = history_.find(match_)->world();
  require(model_.team == world.scenario().teams[number_of(world.team_of(static_cast<engine::Seat>(seat)))],
          "heard what was for another team");
}

void Secrets::check_may_know_choices_of(int seat) {
  const Story* story = history_.find(match_);
  if (story == nullptr || !story->world().seals_choices()) return;
  require(story->seats.at(seat).holders.contains(player_), "was told what another seat has chosen");
}

// A turn's actors would tell which of them have chosen.
void Secrets::check_sealed_choices() {
  for (const protocol::Orders& orders : model_.orders) check_may_know_choices_of(orders.seat);
  for (const protocol::Turn& turn : model_.turns) {
    if (turn.actor != 0 || !turn.actors.empty()) check_may_know_choices_of(turn.seat);
  }
}

void Secrets::check_state() {
  Story* story = history_.find(match_);
  if (!require(story != nullptr, "was shown a match that is not committed")) return;
  check_sealed_choices();
  if (model_.map.empty() && story->world().has_map()) return check_waiting_room(*story);
  const bool has_started = story->world().phase != engine::Phase::waiting;
  require(has_started || !story->has_secret_start, "was shown the start of a match that has yet to start");
  const bool is_open_to_all = story->is_over() && !history_.locks_recordings();
  if (model_.team.empty()) {
    if (!is_open_to_all) check_spectator(*story);
    return;
  }
  require(is_open_to_all || plays_for(*story, model_.team), "sees with another team's eyes");
  require(model_.fog == story->world().has_fog(), "has a team's view without its fog");
  check_team();
}

void Secrets::check_waiting_room(const Story& story) {
  schedule_.count("waiting rooms in place of a start");
  const bool hides_rivals = story.world().has_fog() && !model_.team.empty() && story.origin.scenario != "crawl";
  for (const protocol::Entity& entity : model_.entities) {
    require(!hides_rivals || (entity.team == model_.team && entity.seat == model_.entities.front().seat),
            "was shown another's class before the start");
    require(entity.seat && entity.cell() == protocol::Cell{}, "was shown a place or a monster before the start");
  }
}

void Secrets::check_spectator(Story& story) {
  if (story.world().scenario().spectators != engine::Spectators::all) {
    require(!story.world().has_fog(), "watches a match under fog");
    return check_team();
  }
  if (story.is_over()) return;
  story.saw_everything.insert(player_);
  require(!has_seat(story, player_), "plays a match, and sees all of it");
  schedule_.count("views of everything in a match under way");
}

void Secrets::check_team() {
  for (const protocol::Entity& entity : model_.entities) {
    if (entity.team == model_.team) continue;
    require(entity.skills.empty(), "knows another team's skills");
    if (model_.status == "finished") continue;
    require(!model_.fog || is_in_view(model_, entity.cell()), "knows of an entity that is out of sight");
  }
}

bool Secrets::plays_for(const Story& story, std::string_view team) const {
  const engine::World& world = story.world();
  // Before the start a seat can be given up, and a line for it can still be on its way.
  const bool counts_former = model_.status == "waiting" && !story.has_secret_start;
  return std::ranges::any_of(story.metadata.every_seat(), [&](engine::Seat seat) {
    const bool holds = counts_former ? story.seats[number_of(seat)].holders.contains(player_)
                                     : story.metadata[seat].player.name == player_;
    // What the carrying itself caused still goes to the old machine.
    const bool has_carried = story.seats[number_of(seat)].carried_from.contains(player_);
    return (holds || has_carried) && world.scenario().teams[number_of(world.team_of(seat))] == team;
  });
}

bool Secrets::require(bool holds, std::string_view failure) {
  return schedule_.require(holds, "in match {}, {} {}", match_, player_, failure);
}

}  // namespace fray::simulation
