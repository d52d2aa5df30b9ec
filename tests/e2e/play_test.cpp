#include <csignal>

#include <gmock/gmock.h>

#include "player.hpp"

namespace fray {
namespace {

using kit::run_fray;
using testing::HasSubstr;

class Program : public testing::Test {
 protected:
  std::string edited_primer(std::string_view old, std::string_view with) const {
    std::string text = kit::read_whole(primer + "/pack.json");
    folder.write("edited/pack.json", text.replace(text.find(old), old.size(), with));
    return folder / "edited";
  }

  kit::TempFolder folder;
  std::string store = folder / "fray.db";
  std::string recording = folder / "match.fray";
  std::string primer = kit::source_path("server/packs/primer");
  kit::Server server{{"--store", store, "--threads", "2", "--rate-limit", "0"}};
};

// A blow at a rat in reach, or else a wait.
json choice(const json& state) {
  const json& entities = state["entities"];
  const json& me = *std::ranges::find(entities, state["turn"]["actor"], [](const json& one) { return one["id"]; });
  constexpr std::array directions{"nw", "n", "ne", "w", "", "e", "sw", "s", "se"};
  for (const json& other : entities) {
    const int east = other["at"][0].get<int>() - me["at"][0].get<int>();
    const int south = other["at"][1].get<int>() - me["at"][1].get<int>();
    if (other["kind"] != "rat" || other["alive"] != true || std::abs(east) > 1 || std::abs(south) > 1) continue;
    return action::move(directions.at((south + 1) * 3 + east + 1));
  }
  return action::wait();
}

TEST_F(Program, AnswersTheDocumentedConversation) {
  Player aki(server);
  const auto ask = [&](const std::string& line) {
    aki.send_line(line);
    return aki.answer();
  };
  const json hello =
      ask("\r\n"
          R"({"type":"hello","id":1,"protocol":1,"name":"Aki"})"
          "\r");
  EXPECT_EQ(hello["protocol"], 1);
  EXPECT_TRUE(hello["player"].is_string() && hello["token"].is_string());
  const std::string match = ask(R"({"type":"create","id":2,"scenario":"duel","seed":"42"})")["match"];
  EXPECT_EQ(ask(R"({"type":"join","id":3,"match":")" + match + "\"}"),
            json::parse(R"({"type":"ok","id":3,"seat":0,"next_seq":1})"));
  EXPECT_EQ(ask(R"({"type":"command","id":4,"seq":1.0,"action":{"kind":"move","dir":"s"}})"),
            json::parse(R"({"type":"ok","id":4})"));
  EXPECT_EQ(ask(R"({"type":"view","id":5})")["id"], 5);
  EXPECT_EQ(ask(R"({"type":"command","id":6,"seq":2,"action":{"kind":"cancel","slot":0}})")["code"], "cancel_refused");

  ASSERT_EQ(aki.heard.size(), 3);
  EXPECT_EQ(aki.heard[0]["rev"], 0);
  EXPECT_EQ(aki.heard[0]["state"]["seeded"], true);
  EXPECT_EQ(aki.heard[1]["rev"], 1);
  EXPECT_EQ(aki.heard[1]["events"][0], json::parse(R"({"event":"moved","id":1,"from":[3,1],"to":[3,2]})"));
  EXPECT_EQ(aki.heard[2]["type"], "snapshot");
}

TEST_F(Program, AnswersPipelinedRequestsInOrderAndOutlivesALongLine) {
  Player aki(server, "Aki");
  aki.join(aki.create("duel"));
  std::string lines = std::string(70'000, 'x') + '\n';
  for (int seq = 1; seq <= 50; ++seq) {
    lines += json{{"type", "command"}, {"id", seq}, {"seq", seq}, {"action", action::wait()}}.dump() + '\n';
  }
  aki.connection.send(lines);
  EXPECT_EQ(aki.outcome(), "too_large");
  for (int seq = 1; seq <= 50; ++seq) EXPECT_EQ(aki.answer(), json({{"type", "ok"}, {"id", seq}}));
}

TEST_F(Program, TwoPlayersFinishCellarAndTheMatchVerifies) {
  std::array<Player, 2> players{Player(server, "Aki"), Player(server, "Bo")};
  const std::string match = players[0].create("cellar");
  for (Player& player : players) player.join(match);
  json state = players[0].state();
  for (int turns = 0; turns < 5000 && state["status"] == "running"; ++turns) {
    players.at(state["turn"]["seat"]).act(choice(state));
    state = players[0].state();
  }
  ASSERT_EQ(state["status"], "finished");
  EXPECT_EQ(players[1].state()["winner"], "blue");

  ASSERT_EQ(run_fray({"export", match, "--store", store, "-o", recording}).status, 0);
  EXPECT_THAT(kit::read_whole(recording), HasSubstr(R"({"end":"finished")"));
  EXPECT_EQ(run_fray({"replay", "verify", recording}).status, 0);
  EXPECT_EQ(run_fray({"replay", "verify", folder.path(), "--pack", primer}).status, 0);
  const kit::Finished changed = run_fray({"replay", "verify", recording, "--pack", edited_primer("2d6", "3d6")});
  EXPECT_EQ(changed.status, 1);
  EXPECT_THAT(changed.out, HasSubstr("diverged at step"));
  EXPECT_EQ(server.stop(SIGTERM).status, 0);
}

TEST_F(Program, ExitsWithOneIfTheThingIsWrongAndTwoIfItCannotDoItsJob) {
  const std::string match = Player(server, "Aki").create("duel");
  const std::string invalid = edited_primer(R"("hp": 30)", R"("hp": "many")");
  const std::vector<std::tuple<std::vector<std::string>, int, std::string>> cases{
      {{"--help"}, 0, "serve"},
      {{"check", primer, "--json"}, 0, R"("scenarios":["cellar","duel","shrine"])"},
      {{"export", match, "--store", store, "-o", "-"}, 0, R"({"end":"waiting")"},
      {{"check", invalid}, 1, "/actors/hero/hp"},
      {{"check", invalid, "--json"}, 1, R"("valid":false)"},
      {{"replay", "verify", folder.write("cut.fray", R"({"fray":"recording","for)")}, 1, "cut"},
      {{}, 2, "subcommand"},
      {{"check", folder / "absent"}, 2, "absent"},
      {{"export", "ABSENT", "--store", store}, 2, "no match"},
      {{"export", match, "--store", store, "-o", store}, 2, "part of the store"},
      {{"replay", "verify", primer}, 2, "no recordings"},
      {{"replay", "verify", primer + "/pack.json"}, 2, "not a Fray recording"},
      {{"serve", "--listen", "7777"}, 2, "HOST:PORT"},
      {{"serve", "--store", "memory", "--listen", server.address()}, 2, "cannot listen"},
  };
  for (const auto& [arguments, status, words] : cases) {
    const kit::Finished finished = run_fray(arguments);
    EXPECT_EQ(finished.status, status) << words;
    EXPECT_THAT(finished.out + finished.err, HasSubstr(words));
  }
}

}  // namespace
}  // namespace fray
