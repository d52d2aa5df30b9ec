// Both ends of the wire: requests to a real host, and messages to a client's model.
#include <fmt/format.h>
#include <nlohmann/json.hpp>
#include <spdlog/spdlog.h>

#include "../host/fakes.hpp"
#include "fray/client/geometry.hpp"
#include "fray/client/model.hpp"
#include "fray/client/narration.hpp"
#include "fray/fuzz/playing.hpp"
#include "fray/fuzz/targets.hpp"
#include "fray/host/host.hpp"
#include "fray/host/session/session.hpp"
#include "fray/kit/paths.hpp"
#include "fray/protocol/request_reading.hpp"
#include "fray/support/text.hpp"

namespace fray::fuzz {
namespace {

namespace message = protocol::message;

class Listener final : public host::Session {
 public:
  Listener(host::Host& host, host::Loop& loop, std::string& latest_match)
      : Session(host.services(), loop), latest_match_(latest_match) {}

  // Outside the host, which would catch a finding.
  void check_news() {
    for (const std::string_view line : split_lines(std::string_view(heard).substr(checked_))) {
      if (line.empty()) continue;
      const auto fields = nlohmann::json::parse(line);
      if (fields.at("type") == "ok") {
        ++accepted;
        latest_match_ = fields.value("match", latest_match_);
      } else if (fields.at("type") == "error") {
        ++refused;
        expect(fields.at("code") != "unavailable" && fields.at("code") != "match_damaged", "no match breaks", line);
      } else {
        protocol::parse_message(line);
      }
    }
    checked_ = heard.size();
  }

  std::string heard;
  int accepted = 0;
  int refused = 0;

 private:
  void send(std::string_view lines) override { heard += lines; }
  void resume() override {}

  std::string& latest_match_;
  std::size_t checked_ = 0;
};

std::string text_of(const protocol::Received& received) {
  const auto* error = std::get_if<protocol::Error>(&received.content);
  return received.id + ' ' +
         (error != nullptr ? error->code() + error->what()
                           : protocol::write_request(std::get<protocol::Request>(received.content), 0));
}

void compare_parsers(std::string_view line) {
  expect(text_of(protocol::parse_request(line)) == text_of(protocol::parse_request_in_full(line)),
         "the short way reads a request as the full parser does", line);
}

// Two clients of one host.
class Conversation {
 public:
  Conversation() { spdlog::set_level(spdlog::level::off); }

  // A line that opens with `>` is the second client's. `$` stands for the latest match's code, and `~` is a wait.
  void say(std::string line) {
    if (line == "~") {
      loop_.pass(std::chrono::milliseconds(200));
      return settle();
    }
    const bool second = line.starts_with('>');
    if (const std::size_t code = line.find('$'); code != std::string::npos) line.replace(code, 1, latest_match_);
    Listener& client = *clients_[second ? 1 : 0];
    const std::string_view request = std::string_view(line).substr(second ? 1 : 0);
    compare_parsers(request);
    const int answers = client.accepted + client.refused;
    loop_.post([&] { client.receive({request}); });
    settle();
    expect(!client.busy() && client.accepted + client.refused == answers + 1, "a request gets one answer", line);
  }

  void say_all(std::string_view input) {
    protocol::LineSplitter lines(protocol::longest_request_bytes);
    lines.feed(input);
    lines.feed("\n");
    while (const auto line = lines.next()) say(std::string(line->text));
    for (const auto& client : clients_) loop_.post([&] { client->end(); });
    settle();
  }

  const Listener& first() const { return *clients_[0]; }

 private:
  static std::vector<host::PackPointer> packs() {
    static const auto arena = content::load_pack(kit::source_path("server/packs/arena"));
    return {primer(), gamut(), arena};
  }

  void settle() {
    while (loop_.run_one() || journal_.commit_one()) {
    }
    for (const auto& client : clients_) client->check_news();
  }

  std::string latest_match_;
  host::FakeLoop loop_;
  host::FakeJournal journal_;
  host::Host host_{std::array<host::Loop*, 1>{&loop_}, journal_, packs(), host::Tokens("secret"),
                   host::Settings{.requests_per_second = 0, .bot_kind = bots::Kind::basic}};
  std::array<std::shared_ptr<Listener>, 2> clients_{std::make_shared<Listener>(host_, loop_, latest_match_),
                                                    std::make_shared<Listener>(host_, loop_, latest_match_)};
};

// All that a client's screen would ask.
void describe(const client::Match& match) {
  client::turn_text(match);
  if (match.state.status == "finished") client::verdict(match);
  const protocol::Entity* mine = match.my_actor();
  for (const protocol::Entity& entity : match.state.entities) {
    client::label_of(match, entity);
    client::floor_around(match.state, entity.cell());
    if (mine != nullptr) client::has_clear_line(match.state, mine->cell(), entity.cell());
  }
}

}  // namespace

bool run_requests(std::string_view input) {
  Conversation conversation;
  conversation.say_all(input);
  return conversation.first().accepted > 2;
}

Samples request_samples() {
  Samples samples;
  for (const auto& file : std::filesystem::directory_iterator(kit::source_path("tests/fuzz/conversations"))) {
    samples.push_back(kit::read_whole(file));
  }
  return samples;
}

bool run_messages(std::string_view input) {
  client::Match match{.seat = 0};
  for (const std::string_view line : split_lines(input)) {
    std::optional<protocol::Message> received;
    try {
      if (!line.empty()) received = protocol::parse_message(line);
    } catch (const std::exception&) {
      return false;
    }
    if (!received) continue;
    if (const auto* snapshot = std::get_if<message::Snapshot>(&*received)) {
      match.players = snapshot->players;
      match.state = snapshot->state;
    } else if (const auto* update = std::get_if<message::Update>(&*received)) {
      for (const protocol::Event& event : update->events) {
        client::narrate(match, event);
        client::apply_event(match.state, event);
      }
    }
    describe(match);
  }
  return true;
}

Samples message_samples() {
  Samples samples;
  for (const std::string& requests : request_samples()) {
    Conversation conversation;
    conversation.say_all(requests);
    samples.push_back(conversation.first().heard);
  }
  return samples;
}

}  // namespace fray::fuzz
