#include "witness.hpp"

#include "fray/client/model.hpp"

namespace fray::simulation {
namespace {

namespace message = protocol::message;

bool has_last_field(std::string_view line, const std::string& value) {
  return !value.empty() && line.substr(0, line.size() - 1).ends_with(value);
}

}  // namespace

bool is_final(std::string_view refusal) {
  return refusal == "not_your_turn" || refusal == "illegal_action" || refusal == "cancel_refused" ||
         refusal == "paused";
}

void Witness::asked(Request request) {
  commits_when_asked_ = history_.commits();
  if (request.type == "command") {
    SeatStory& seat = history_.find(request.match)->seats[number_of(request.command.seat)];
    if (request.seq > std::ssize(seat.played)) seat.offered[request.seq] = request.command;
  }
  request_ = std::move(request);
}

News Witness::told(const protocol::Message& told, std::string_view line) {
  News news;
  std::visit([&](const auto& which) { hear(which, line, news); }, told);
  news.status = model_.status;
  if (model_.turn) news.turn = model_.turn->seat;
  news.is_paused = is_paused_;
  return news;
}

void Witness::check_converged(std::int64_t commit) {
  if (!require(story_ != nullptr, "follows no match")) return;
  check_current(commit);
  const bool is_alike = std::ranges::any_of(cursors_, [&](const Cursor& cursor) {
    // A waiting room changes without updates, so it must be the latest.
    std::string truth = story_->moments.back().waiting_room(cursor.place);
    if (truth.empty()) truth = story_->moments[cursor.moment].state(cursor.place);
    const auto fresh = protocol::parse_message(R"({"type":"snapshot","state":)" + truth + '}');
    return std::get<message::Snapshot>(fresh.value()).state == model_;
  });
  require(is_alike, "has a state that differs from a fresh snapshot");
  schedule_.count("clients found to have converged");
}

void Witness::hear(const message::Snapshot& snapshot, std::string_view line, News& /*news*/) {
  const std::size_t earliest =
      snapshot.match == match_ && !cursors_.empty() ? std::ranges::min(cursors_, {}, &Cursor::moment).moment : 0;
  match_ = snapshot.match;
  story_ = history_.find(match_);
  if (!require(story_ != nullptr, "was shown a match that is not committed")) return;
  history_.find(match_)->has_been_followed = true;
  std::vector<Place> places{{}};
  for (const engine::Seat seat : story_->metadata.every_seat()) {
    if (story_->seats[number_of(seat)].holders.contains(player_)) places.emplace_back(seat);
  }
  cursors_.clear();
  for (std::size_t moment = earliest; moment < story_->moments.size(); ++moment) {
    for (const Place place : places) {
      const Moment& then = story_->moments[moment];
      const bool is_room = snapshot.state.map.empty() && story_->world().has_map();
      if (has_last_field(line, is_room ? then.waiting_room(place) : then.state(place)))
        cursors_.push_back({place, moment});
    }
  }
  require(!cursors_.empty(), "was shown a state that is not committed, has passed, or is not theirs to see");
  rev_ = snapshot.rev;
  model_ = snapshot.state;
  is_paused_ = snapshot.paused;
  check_players(snapshot.players);
}

void Witness::hear(const message::Update& update, std::string_view line, News& /*news*/) {
  if (!require(story_ != nullptr && update.match == match_, "got an update without a snapshot")) return;
  require(update.rev == ++rev_, "got an update whose rev is not the next");
  for (Cursor& cursor : cursors_) cursor.moment = next_heard(cursor);
  std::erase_if(cursors_, [&](const Cursor& cursor) {
    return cursor.moment == story_->moments.size() ||
           !has_last_field(line, story_->moments[cursor.moment].events(cursor.place));
  });
  require(!cursors_.empty(), "got an update that is not the next committed one of their view");
  for (const protocol::Event& event : update.events) client::apply_event(model_, event);
  check_players(update.players);
}

void Witness::hear(const message::Ok& ok, std::string_view /*line*/, News& news) {
  news.ok = ok;
  if (!require(request_.has_value(), "got an ok without asking")) return;
  const Request request = *std::exchange(request_, {});
  const Story* about = history_.find(ok.match.empty() ? request.match : ok.match);
  if (!require(about != nullptr || (ok.match.empty() && request.match.empty()), "got an ok for no stored match"))
    return;
  if (ok.seat) check_seat(ok);
  if (ok.seat || request.type == "spectate" || request.type == "view" || request.type == "command") {
    if (require(about == story_, "got an ok for a match that they do not follow")) check_current(commits_when_asked_);
  }
  if (request.type == "command") check_command(request, ok);
  if (request.type == "start") require(about->world().phase != engine::Phase::waiting, "got an ok for no start");
}

void Witness::hear(const message::Refused& refused, std::string_view /*line*/, News& news) {
  news.refusal = refused.code;
  if (!require(request_.has_value(), "got an error without asking")) return;
  const Request request = *std::exchange(request_, {});
  require(refused.code != "match_damaged" && refused.code != "bad_seq" && refused.code != "not_found", refused.message);
  require(refused.code != "rate_limited", "pays for the greed of another: " + refused.message);
  if (request.type != "command" || !is_final(refused.code)) return;
  SeatStory& seat = history_.find(request.match)->seats[number_of(request.command.seat)];
  const bool was_played =
      request.seq <= std::ssize(seat.played) && is_same(seat.played[request.seq - 1].command, request.command);
  // A late answer on a connection that its player has left says nothing of what they have sent since.
  if (was_played) require(seat.played[request.seq - 1].commit > commits_when_asked_, "was refused a stored command");
}

void Witness::hear(const protocol::Notice& notice, std::string_view /*line*/, News& news) {
  if (const auto* lobby = std::get_if<message::Lobby>(&notice)) {
    is_paused_ = lobby->paused;
    check_players(lobby->players);
  }
  if (const auto* chat = std::get_if<message::Chat>(&notice)) check_chat(*chat);
  news.is_displaced = std::holds_alternative<message::Displaced>(notice);
}

void Witness::check_command(const Request& request, const message::Ok& ok) {
  auto& played = history_.find(request.match)->seats[number_of(request.command.seat)].played;
  if (!require(request.seq <= std::ssize(played), "got an ok for a command that is not committed")) return;
  // On a later connection it may have been refused, and its seq used for another.
  if (is_abandoned_ && ok.duplicate) return;
  SeatStory::Played& stored = played[request.seq - 1];
  require(is_same(stored.command, request.command), "got an ok for a command, and another is stored in its place");
  if (!ok.duplicate) require(!std::exchange(stored.is_acknowledged, true), "got two first oks for one command");
  schedule_.count(ok.duplicate ? "commands known for duplicates" : "commands acknowledged");
}

void Witness::check_seat(const message::Ok& ok) {
  if (!require(story_ != nullptr, "got a seat without a snapshot")) return;
  const SeatStory& seat = story_->seats.at(*ok.seat);
  require(seat.holders.contains(player_), "got a seat that is not committed");
  const auto known =
      std::ranges::count_if(seat.played, [&](const auto& it) { return it.commit <= commits_when_asked_; });
  require(known < ok.next_seq && ok.next_seq <= std::ssize(seat.played) + 1, "was told a wrong next_seq");
  std::erase_if(cursors_, [&](const Cursor& cursor) { return cursor.place != static_cast<engine::Seat>(*ok.seat); });
}

void Witness::check_current(std::int64_t commit) {
  const bool is_current = std::ranges::any_of(cursors_, [&](const Cursor& cursor) {
    const std::size_t next = next_heard(cursor);
    return next == story_->moments.size() || story_->moments[next].commit() > commit;
  });
  require(is_current, "has not heard of a step that was committed before");
}

void Witness::check_players(const std::vector<protocol::Player>& players) {
  for (const protocol::Player& player : players) {
    require(story_->seats.at(player.seat).holders.contains(player.name), "was told of a seat that is not committed");
  }
}

void Witness::check_chat(const message::Chat& chat) {
  const engine::World& world = story_->world();
  const bool may_hear = std::ranges::any_of(cursors_, [&](const Cursor& cursor) {
    if (!chat.seat) return !cursor.place || story_->is_over();
    const engine::Team team = world.team_of(static_cast<engine::Seat>(*chat.seat));
    return chat.text != "to my team" || (cursor.place && world.team_of(*cursor.place) == team);
  });
  require(may_hear, "heard chat that was not for them");
}

std::size_t Witness::next_heard(const Cursor& cursor) const {
  std::size_t moment = cursor.moment + 1;
  while (moment < story_->moments.size() && !story_->moments[moment].is_heard(cursor.place)) ++moment;
  return moment;
}

bool Witness::require(bool holds, std::string_view failure) {
  return schedule_.require(holds, "in match {}, {} {}", match_, player_, failure);
}

}  // namespace fray::simulation
