#include "rogue.hpp"

#include <nlohmann/json.hpp>

#include "fray/protocol/requests.hpp"

namespace fray::simulation {
namespace {

template <class... Kinds>
constexpr auto types_of(std::type_identity<std::variant<Kinds...>> /*variant*/) {
  return std::array{Kinds::type...};
}

// From the protocol itself, so that a new request is tried too.
constexpr auto request_types = types_of(std::type_identity<protocol::Request>());
constexpr std::array ways_to_look{"spectate", "spectate", "join",   "join",      "leave",
                                  "watch",    "watch",    "resign", "claim_seat"};
constexpr std::array ways_on_a_timeline{"seek", "step", "step", "fork"};
constexpr std::array ways_in_a_seat{"start", "command",   "resign",  "resign",  "seat_code",
                                    "hurry", "ping_cell", "preview", "threats", "mark"};
constexpr std::array ways_after_the_end{"watch", "watch", "recording", "rematch"};
constexpr std::array every_scenario{"duel", "mist", "rush", "show", "maze", "pile", "crawl", "charge", "plot", "bout"};
constexpr std::array teams{"", "blue", "red"};

// A key of `Counts` must outlive the run.
std::string_view count_of_accepted(std::string_view type) {
  static std::set<std::string> texts;
  return *texts.insert(fmt::format("rogues' requests accepted: {}", type)).first;
}

}  // namespace

std::string type_never_accepted(const Counts& counts) {
  for (const std::string_view type : request_types) {
    // The pack has no tileset.
    if (type != "tileset" && !counts.contains(count_of_accepted(type))) return std::string(type);
  }
  return {};
}

void Takings::add_match(const Server& server, const std::string& match) {
  // The witness reports an `ok` for a match that is not stored.
  if (history_.find(match) == nullptr) return;
  const Story& story = *history_.find(match);
  const auto stored = std::ssize(story.origin.changes + story.origin.seed + story.metadata.save());
  const auto memory_of = [](const Story& one) {
    return static_cast<std::int64_t>(one.moments.front().battle().bytes());
  };
  Taken& taken = by_maker_[{server.cluster ? nullptr : &server, story.made_on}];
  // Those that are under way at once have all been let in.
  const int at_once = quotas.per_address.open_requests;
  taken.stored_bytes += stored;
  schedule_.require(taken.stored_bytes <= quotas.per_address.stored_bytes_per_day + (at_once * stored),
                    "one address has stored {} bytes through {}", taken.stored_bytes, server.address);
  // A fault can take a match out of memory sooner.
  if (server.cluster || server.cut_off_until > Time() || server.process.held_until > Time()) return;
  taken.recent.emplace_back(schedule_.now(), &story);
  while (taken.recent.front().first < schedule_.now() - 2s) taken.recent.pop_front();
  std::int64_t held = 0;
  for (const auto& [time, made] : taken.recent) held += made->has_been_followed ? 0 : memory_of(*made);
  schedule_.require(held <= quotas.per_address.memory_bytes + (at_once * memory_of(story)),
                    "one address holds {} bytes of {}", held, server.address);
}

Rogue::Rogue(Schedule& schedule, Servers& servers, History& history, std::string name, std::string address,
             Takings* takings)
    : schedule_(schedule),
      servers_(servers),
      history_(history),
      name_(std::move(name)),
      address_(std::move(address)),
      takings_(takings) {
  history.add_rogue(name_);
  think();
}

void Rogue::think() {
  if (has_stopped()) return;
  schedule_.after(schedule_.up_to(takings_ != nullptr ? 200ms : 300ms), [this] { think(); });
  if (!connection_) return connect();
  if (schedule_.strikes(150)) return hang_up();
  if (!awaited_.empty()) return;
  if (is_stopping_) return hang_up();
  if (takings_ != nullptr && !schedule_.one_in(3)) return ask("create", large_match());
  const std::string type = choose_type();
  ask(type, fields_for(type));
}

void Rogue::connect() {
  Server& server = servers_.any();
  if (server.process.is_dead) return;
  server_ = &server;
  connection_ = std::make_shared<Connection>(
      schedule_, servers_, server, history_, Connection::Guest{name_, address_, /*keeps_to_the_protocol=*/false},
      Connection::Hooks{[this](const News& news) { hear(news); }, [this] { hang_up(); }});
  server.hang_ups.emplace_back([connection = connection_] { connection->break_off(); });
  ask("hello", fields_for("hello"));
}

void Rogue::hang_up() {
  std::exchange(connection_, {})->abandon();
  awaited_.clear();
}

std::string Rogue::choose_type() {
  const bool is_watching = last_accepted_ == "watch" || last_accepted_ == "seek" || last_accepted_ == "step";
  if (is_watching && !schedule_.one_in(4)) return schedule_.pick(ways_on_a_timeline);
  if (last_accepted_ == "resign" && !schedule_.one_in(4)) return schedule_.pick(ways_after_the_end);
  if (last_accepted_ == "join" && schedule_.one_in(2)) return schedule_.pick(ways_in_a_seat);
  if (takings_ == nullptr && schedule_.one_in(2)) return schedule_.pick(ways_to_look);
  return std::string(schedule_.pick(request_types));
}

// A server ignores the fields that a request does not have.
nlohmann::json Rogue::fields_for(const std::string& type) {
  if (type == "hello") return {{"protocol", 1}, token_.empty() ? json{"name", name_} : json{"token", token_}};
  if (type == "command") return {{"seq", next_seq_}, {"action", {{"kind", "wait"}}}, {"queue", schedule_.one_in(2)}};
  if (type == "preview") return {{"action", {{"kind", "wait"}}}};
  if (type == "chat") return {{"text", "to all"}};
  if (type == "create") return {{"scenario", schedule_.pick(every_scenario)}, {"bots", schedule_.below(2)}};
  if (type == "quick_match") return {{"scenario", schedule_.pick(every_scenario)}};
  if (type == "choose_class") return {{"class", "scout"}};
  if (type == "hurry") return {{"seat", schedule_.below(3)}};
  if (type == "ping_cell") return {{"at", {1, 1}}};
  if (type == "claim_seat" && !history_.seat_codes().empty()) {
    const std::vector<std::string>& codes = history_.seat_codes();
    return {{"seat_code", schedule_.one_in(2) ? codes.back() : schedule_.pick(codes)}};
  }
  if (type == "matches" && schedule_.one_in(2)) return {{"mine", schedule_.one_in(2)}};
  json fields{{"match", any_match()},
              {"step", schedule_.below(2) * schedule_.below(12)},
              {"count", 1 + schedule_.below(9)},
              {"bots", true}};
  if (schedule_.one_in(2)) fields["team"] = schedule_.pick(teams);
  if (schedule_.one_in(2)) fields["seat"] = schedule_.below(2);
  return fields;
}

nlohmann::json Rogue::large_match() {
  const int pebbles = takings_->fills_the_store() ? 1 : 60;
  const json spawn{{"item", "pebble"}, {"at", "random"}, {"count", schedule_.one_in(8) ? 199'990 : pebbles}};
  json spawns = json::array({spawn});
  if (takings_->fills_the_store()) {
    json& hero = spawns.emplace_back(json{{"index", 0}});
    for (int number = 0; number < 40; ++number) hero["variables"][fmt::format("v{:060}", number)] = number;
  }
  return {{"scenario", "pile"}, {"seed", std::string(1024, 'x')}, {"setup", {{"spawns", spawns}}}};
}

// Often the last again, as in watching a match and then joining it. Most matches are the greedy guest's.
std::string Rogue::any_match() {
  const auto& stories = history_.stories();
  if (stories.empty() || (!match_.empty() && (last_accepted_ == "resign" || schedule_.one_in(2)))) return match_;
  for (int tries = 0; tries < 8; ++tries) {
    const auto& [match, story] = *std::next(stories.begin(), static_cast<int>(schedule_.below(stories.size())));
    match_ = match;
    if (story.origin.changes.empty()) break;
  }
  return match_;
}

void Rogue::ask(const std::string& type, json fields) {
  fields["type"] = awaited_ = type;
  connection_->ask({type, fields.value("match", "")}, fields.dump());
}

void Rogue::hear(const News& news) {
  if (!news.ok && news.refusal.empty()) return;
  const std::string type = std::exchange(awaited_, {});
  if (news.refusal == "rate_limited") schedule_.count("refusals of the greedy guest for a quota");
  if (!news.ok) return;
  last_accepted_ = type;
  schedule_.count(count_of_accepted(type));
  if (type == "hello") token_ = news.ok->token;
  if (!news.ok->match.empty() && takings_ == nullptr) match_ = news.ok->match;
  if (news.ok->seat) next_seq_ = news.ok->next_seq;
  if (type == "command") ++next_seq_;
  if (type == "create" && takings_ != nullptr) takings_->add_match(*server_, news.ok->match);
}

}  // namespace fray::simulation
