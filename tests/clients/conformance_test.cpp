// Runs the streams of protocol/conformance, whose README explains them.
#include <fstream>

#include <gmock/gmock.h>
#include <nlohmann/json.hpp>

#include "fray/client/client.hpp"
#include "fray/client/narration.hpp"
#include "fray/kit/paths.hpp"
#include "mock_server.hpp"

namespace fray::client {
namespace {

using namespace std::chrono_literals;
using nlohmann::json;

constexpr auto longest_wait = 30s;

std::vector<std::string> streams_in(const std::string& folder) {
  std::vector<std::string> names;
  for (const auto& file : std::filesystem::directory_iterator(kit::source_path("protocol/conformance/" + folder))) {
    names.push_back(file.path().stem());
  }
  std::ranges::sort(names);
  return names;
}

std::string name_of_stream(const testing::TestParamInfo<std::string>& stream) { return stream.param; }

// Only the fields that `wanted` names, with null for those that are missing.
json fields_like(const json& wanted, const json& whole) {
  json fields = json::object();
  for (const auto& field : wanted.items()) fields[field.key()] = whole.value(field.key(), json());
  return fields;
}

class Conformance : public testing::TestWithParam<std::string> {
 protected:
  static std::vector<json> lines_in(const std::string& folder) {
    std::ifstream file(kit::source_path("protocol/conformance/" + folder + '/' + GetParam() + ".jsonl"));
    std::vector<json> lines;
    for (std::string line; std::getline(file, line);) lines.push_back(json::parse(line));
    return lines;
  }

  void say(const json& message) {
    server.say(message.dump());
    try {
      EXPECT_TRUE(client.poll(longest_wait));
    } catch (const ConnectionError&) {
      EXPECT_EQ(client.link(), Link::closed);
    }
  }

  MockServer server;
  Client client{server.address()};
};

class MatchStream : public Conformance {
 protected:
  // The reader fills in what a server may leave out.
  static json as_read(const json& state) {
    const auto message = protocol::parse_message(json{{"type", "snapshot"}, {"state", state}}.dump());
    return json::parse(protocol::to_json_text(std::get<protocol::message::Snapshot>(message.value()).state));
  }

  void note_sentence(const Match& match, const protocol::Event& event) {
    static constexpr std::array tones{"plain", "good", "bad", "notice"};
    if (const auto sentence = narrate(match, event)) {
      said.push_back({{"text", sentence->text}, {"tone", tones.at(static_cast<std::size_t>(sentence->tone))}});
    }
  }

  json said = json::array();
};

TEST_P(MatchStream, KeepsTheStateAndSaysTheSentences) {
  const std::vector<json> lines = lines_in("matches");
  ASSERT_GT(lines.size(), 2);
  if (lines[0].contains("seat")) {
    client.send(protocol::request::Join{"K7Q2M9XA"});
    say({{"type", "ok"}, {"seat", lines[0]["seat"]}, {"next_seq", 1}});
  }
  client.listen(
      {.on_event = [this](const Match& match, const protocol::Event& event) { note_sentence(match, event); }});

  json expected;
  for (std::size_t index = 1; index < lines.size(); ++index) {
    SCOPED_TRACE("line " + std::to_string(index + 1));
    const json& step = lines[index];
    say(step["server"]);
    ASSERT_EQ(std::exchange(said, json::array()), step.value("says", json::array()));
    if (step["server"]["type"] == "snapshot") expected = step["server"]["state"];
    if (!step.contains("state")) continue;
    expected = expected.patch(step["state"]);
    ASSERT_EQ(json::diff(json::parse(protocol::to_json_text(client.match().state)), as_read(expected)), json::array());
  }
}

INSTANTIATE_TEST_SUITE_P(Conformance, MatchStream, testing::ValuesIn(streams_in("matches")), name_of_stream);

class LinkStream : public Conformance {
 protected:
  // A call has the fields of the request of that name.
  void call(json step) {
    step.update({{"type", step["call"]}, {"protocol", 1}, {"seq", 1}});
    const auto request = std::get<protocol::Request>(protocol::parse_request(step.dump()).content);
    const auto* command = std::get_if<protocol::request::Command>(&request);
    if (command == nullptr) return client.send(request);
    client.command(command->action, step.contains("queue"));
  }

  json hear() {
    const auto deadline = std::chrono::steady_clock::now() + longest_wait;
    while (!server.has_news() && std::chrono::steady_clock::now() < deadline) client.poll(1ms);
    json request = json::parse(server.hear_line());
    unanswered.push_back(request["id"]);
    return request;
  }

  void answer_or_say(json message) {
    if (message["type"] == "ok" || message["type"] == "error") {
      message["id"] = unanswered.at(0);
      unanswered.erase(unanswered.begin());
    }
    say(message);
  }

  json facts() const {
    static constexpr std::array links{"connected", "reconnecting", "closed"};
    return {{"link", links.at(static_cast<std::size_t>(client.link()))},
            {"following", client.match().following},
            {"tick", client.match().state.tick},
            {"pending", client.unanswered_commands()},
            {"refused", refused}};
  }

  std::vector<json> unanswered;
  std::vector<std::string> refused;
};

TEST_P(LinkStream, SendsTheRightRequests) {
  client.listen({.on_refusal = [this](const auto& error, const auto& /*action*/) { refused.push_back(error.code()); }});
  const std::vector<json> lines = lines_in("links");
  ASSERT_GT(lines.size(), 2);
  for (std::size_t index = 1; index < lines.size(); ++index) {
    SCOPED_TRACE("line " + std::to_string(index + 1));
    const json& step = lines[index];
    if (step.contains("call")) {
      call(step);
    } else if (step.contains("server")) {
      answer_or_say(step["server"]);
    } else if (step.contains("fault")) {
      server.hang_up();
      unanswered.clear();
    } else if (step.contains("client")) {
      ASSERT_EQ(fields_like(step["client"], hear()), step["client"]);
    } else {
      ASSERT_EQ(fields_like(step.at("expect"), facts()), step["expect"]);
    }
  }
}

INSTANTIATE_TEST_SUITE_P(Conformance, LinkStream, testing::ValuesIn(streams_in("links")), name_of_stream);

}  // namespace
}  // namespace fray::client
