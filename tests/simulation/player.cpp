#include "player.hpp"

#include "fray/engine/turns/choices.hpp"
#include "fray/view/actions.hpp"

namespace fray::simulation {
namespace {

constexpr Duration answer_timeout = 7s;
// Whom it waits for may be waiting for it in another match.
constexpr Duration patience = 3s;
constexpr std::array scenarios{"duel",   "duel", "mist", "mist", "rush", "show", "maze",   "crawl", "crawl",   "charge",
                               "charge", "plot", "plot", "bout", "bout", "bout", "relief", "vigil", "scramble"};

}  // namespace

Player::Player(Schedule& schedule, Servers& servers, History& history, std::string name)
    : schedule_(schedule), servers_(servers), history_(history), name_(std::move(name)) {
  think();
}

void Player::check_converged(std::int64_t commit) {
  if (match_.empty()) return;
  const bool is_back = is_attached_ && !unsettled_.contains(match_);
  if (schedule_.require(is_back, "{} cannot get back to match {}", name_, match_)) {
    connection_->witness().check_converged(commit);
  }
}

void Player::think() {
  if (has_finished_) return;
  schedule_.after(schedule_.up_to(400ms), [this] { think(); });
  if (!connection_) return connect();
  if (schedule_.strikes(300)) connection_->stall(schedule_.up_to(9s));
  if (schedule_.strikes(60) || (awaited_ && schedule_.now() - last_heard_ > answer_timeout)) return hang_up();
  if (awaited_) return;
  if (match_.empty()) return choose_match();
  if (!is_attached_) return ask(is_spectator_ ? "spectate" : "join", {{"match", match_}});
  if (const auto found = unsettled_.find(match_); found != unsettled_.end() && !is_spectator_) {
    schedule_.count("commands sent again");
    return ask(found->second.request, found->second.fields);
  }
  if (mood_ == Mood::listening) return;
  mood_ == Mood::roaming&& schedule_.one_in(5) ? do_something_else() : play();
}

void Player::connect() {
  Server& server = servers_.any();
  if (server.process.is_dead) return;
  connection_ =
      std::make_shared<Connection>(schedule_, servers_, server, history_, Connection::Guest{name_, name_},
                                   Connection::Hooks{[this](const News& news) { hear(news); }, [this] { hang_up(); }});
  server.hang_ups.emplace_back([connection = connection_] { connection->break_off(); });
  ask("hello", {{"protocol", 1}, token_.empty() ? json{"name", name_} : json{"token", token_}});
}

void Player::hang_up() {
  schedule_.count("reconnections");
  std::exchange(connection_, {})->abandon();
  awaited_.reset();
  is_attached_ = false;
}

void Player::choose_match() {
  if (mood_ == Mood::listening) return;
  if (mood_ == Mood::finishing || schedule_.one_in(6)) return ask("matches", {{"mine", true}});
  const auto& stories = history_.stories();
  if (!stories.empty() && schedule_.one_in(2)) {
    const auto& [match, story] = *std::next(stories.begin(), static_cast<int>(schedule_.below(stories.size())));
    // Most matches are the greedy guest's.
    if (!story.origin.changes.empty() && !schedule_.one_in(8)) return choose_match();
    if (schedule_.one_in(6)) return ask({"recording", match}, {{"match", match}});
    if (!story.is_over() || schedule_.one_in(4)) go_to(match, schedule_.one_in(4));
    return;
  }
  const std::string scenario = schedule_.pick(scenarios);
  if (!history_.has_scenario(scenario)) return;
  if (schedule_.one_in(2)) return ask("quick_match", {{"scenario", scenario}});
  json terms{{"scenario", scenario}, {"public", schedule_.one_in(2)}, {"bots", schedule_.below(2)}};
  if (scenario != "rush" && scenario != "scramble" && schedule_.one_in(2)) {
    terms["timer"] = {{"turn_ms", 500}, {"bank_ms", 500}, {"on_expiry", schedule_.one_in(2) ? "bot" : "wait"}};
    // Long enough to outlast a fault, and to leave memory before it runs out.
    if (schedule_.one_in(3)) terms["timer"]["turn_ms"] = 15'000;
  }
  // Seldom, since one such match costs as much as many seeds.
  if (schedule_.one_in(40)) terms["bot_kind"] = "quick";
  ask("create", terms);
}

void Player::do_something_else() {
  const bool to_team = schedule_.one_in(2);
  switch (schedule_.below(is_spectator_ ? 4 : 12)) {
    case 0:
      return ask("view");
    case 1:
    case 2:
      return ask("chat", {{"text", to_team ? "to my team" : "to all"}, {"team", to_team}});
    case 3:
      return ask("leave");
    case 4:
      return ask("pause");
    case 5:
      return ask(latest_.status == "running" ? "resign" : "rematch");
    case 6:
      return ask("choose_class", {{"class", "scout"}});
    case 7:
      return command({seat_, engine::Action::move(schedule_.pick(engine::directions)), /*queue=*/true}, next_seq_);
    case 8:
      return command({seat_, to_team ? engine::Action::cast(0) : engine::Action::cancel(0)}, next_seq_);
    case 9:
      return ask("ping_cell", {{"at", {1, 1}}});
    case 10:
      return ask("threats");
    default:
      const auto& played = history_.find(match_)->seats[number_of(seat_)].played;
      if (next_seq_ > 1) command(played.at(next_seq_ - 2).command, next_seq_ - 1);
  }
}

void Player::play() {
  const bool is_impatient = schedule_.now() - last_heard_ > patience + schedule_.up_to(patience);
  if (latest_.status == "finished" && mood_ == Mood::roaming && !is_spectator_ && schedule_.one_in(2)) {
    // One who plays a greedy guest's setup again and again is greedy too. A rematch has no chosen seed.
    const replay::Origin& origin = history_.find(match_)->origin;
    if (origin.changes.empty() || origin.seeded) return ask("rematch");
  }
  if (latest_.status == "finished" || is_impatient || (is_spectator_ && mood_ == Mood::finishing)) return go_to({});
  if (is_spectator_) return;
  if (latest_.status == "waiting") {
    if (schedule_.now() - arrived_ > 1s) ask("start", {{"bots", schedule_.one_in(2)}});
    return;
  }
  if (latest_.is_paused) return ask("resume");
  const engine::Battle& battle = history_.find(match_)->moments.back().battle();
  if (latest_.turn != number_of(seat_) && !battle.world().in_real_time()) return wait_for_others(battle);
  if (battle.world().has_fixed_turns() && schedule_.one_in(2)) return command({seat_, any_action(battle)}, next_seq_);
  command(battle.bot_command(seat_).value_or(engine::Command{seat_}), next_seq_);
}

void Player::wait_for_others(const engine::Battle& battle) {
  if (mood_ == Mood::roaming && has_sealed_anything(battle.world()[seat_]) && schedule_.one_in(3))
    return command({seat_, {.kind = engine::ActionKind::withdraw}}, next_seq_);
  if (latest_.turn && schedule_.one_in(6)) ask("hurry", {{"seat", *latest_.turn}});
}

// A bot would never take anything back.
engine::Action Player::any_action(const engine::Battle& battle) {
  const std::vector<engine::Legal> legal = battle.legal(seat_);
  if (legal.empty()) return {};
  const auto cancel =
      std::ranges::find(legal, engine::ActionKind::cancel, [](const auto& it) { return it.action.kind; });
  engine::Legal chosen = cancel != legal.end() && schedule_.one_in(2) ? *cancel : schedule_.pick(legal);
  if (!chosen.cells.empty()) chosen.action.at = schedule_.pick(chosen.cells).first;
  return chosen.action;
}

void Player::command(engine::Command command, std::int64_t seq) {
  std::string action;
  {
    JsonWriter out(action);
    view::write_action(out, command.action);
  }
  json fields{{"seq", seq}, {"action", json::parse(action)}, {"queue", command.queue}, {"match", match_}};
  Unsettled& sent = unsettled_[match_] = {{"command", match_, seq, std::move(command)}, std::move(fields)};
  ask(sent.request, sent.fields);
}

void Player::ask(const std::string& type, json fields) {
  ask({type, type == "hello" ? "" : match_}, std::move(fields));
}

void Player::ask(Request request, json fields) {
  fields["type"] = request.type;
  awaited_ = request;
  last_heard_ = schedule_.now();
  connection_->ask(std::move(request), fields.dump());
}

void Player::hear(const News& news) {
  latest_ = news;
  if (news.is_displaced) is_attached_ = false;
  if (!awaited_) last_heard_ = schedule_.now();
  if (news.ok) accepted(*std::exchange(awaited_, {}), *news.ok);
  if (!news.refusal.empty()) refused(*std::exchange(awaited_, {}), news.refusal);
}

void Player::accepted(const Request& request, const protocol::message::Ok& ok) {
  if (request.type == "hello") token_ = ok.token;
  if (request.type == "leave") go_to({});
  if (!ok.match.empty()) go_to(ok.match);
  if (ok.seat || request.type == "spectate") {
    is_attached_ = true;
    seat_ = static_cast<engine::Seat>(ok.seat.value_or(0));
    next_seq_ = ok.next_seq;
    // Before the start, a seat can be lost and another one found.
    const auto sent = unsettled_.find(match_);
    if (ok.seat && sent != unsettled_.end()) sent->second.request.command.seat = seat_;
  }
  if (request.type == "command") {
    unsettled_.erase(request.match);
    next_seq_ = std::max(next_seq_, request.seq + 1);
  }
  if (request.type == "matches") {
    std::vector<protocol::MatchInfo> open = ok.matches;
    std::erase_if(open, [](const protocol::MatchInfo& match) { return match.status == "finished"; });
    if (!open.empty()) go_to(schedule_.pick(open).match);
    has_finished_ = open.empty() && mood_ == Mood::finishing;
  }
}

void Player::refused(const Request& request, const std::string& code) {
  if (code == "unavailable") {
    // A rematch may have moved the connection, or a leave ended its following.
    if (request.type == "rematch" || request.type == "leave") is_attached_ = false;
    return schedule_.count("answers of unavailable");
  }
  if (request.type == "join" || request.type == "spectate") return go_to({});
  if (request.type != "command") return;
  if (!is_final(code)) {
    is_attached_ = false;
    return;
  }
  unsettled_.erase(request.match);
  history_.find(request.match)->seats[number_of(request.command.seat)].offered.erase(request.seq);
}

void Player::go_to(std::string match, bool as_spectator) {
  match_ = std::move(match);
  is_spectator_ = as_spectator && !unsettled_.contains(match_);
  is_attached_ = false;
  arrived_ = schedule_.now();
}

}  // namespace fray::simulation
