#include <gmock/gmock.h>

#include "drills.hpp"

namespace fray::host {
namespace {

using testing::HasSubstr;

// Only a bot that looks ahead sees that its blow is thrown back tenfold.
PackPointer thorny_pack() {
  const char* pack = R"({"format": 1, "name": "thorny", "scripts": ["own.lua"],
    "actors": {"knight": {"hp": 1000, "attack": 10, "skills": ["nap"],
                          "triggers": [{"when": "hurt", "if": "cause == 'attack'", "effects": [{"damage": 100}]}]}},
    "skills": {"nap": {"effects": [{"drain": 5}]}},
    "scenarios": {
      "plain": {"spawns": [{"actor": "knight", "team": "blue", "seat": 0}, {"actor": "knight", "team": "red", "seat": 1}]},
      "own": {"bot_script": "own.play",
              "spawns": [{"actor": "knight", "team": "blue", "seat": 0}, {"actor": "knight", "team": "red", "seat": 1}]}}})";
  const char* script = R"(return {play = function() return {kind = "cast", skill = "nap"} end})";
  return content::load_pack({{"pack.json", pack}, {"own.lua", script}}, "thorny");
}

class HostedBots : public Rig {
 protected:
  HostedBots() { serve({}); }

  void serve(std::optional<bots::Kind> kind) {
    packs = {thorny_pack()};
    settings.bot_kind = kind;
    restart();
  }

  std::vector<std::string> actions_of_bots(const std::string& match) {
    settle();
    std::vector<std::string> kinds;
    const store::StoredMatch stored = journal.stored->load(match, store::From::start).value();
    for (const store::Step& step : stored.steps) {
      const json input = json::parse(step.input);
      if (input.at("type") == "command" && input.value("bot", false)) kinds.push_back(input.at("action").at("kind"));
    }
    return kinds;
  }

  std::string reply_in(const std::string& scenario, json terms = json::object()) {
    Client aki(*this, "Aki");
    terms["bots"] = 1;
    const std::string match = aki.start(scenario, terms);
    aki.act(action::wait());
    return actions_of_bots(match).at(0);
  }

  // The player has waited, and the bot has begun to think.
  void let_the_bot_begin(Client& player, const std::string& match) {
    player.send(player.command(action::wait()));
    const std::size_t before = stored_steps(match);
    while (stored_steps(match) == before) ASSERT_TRUE(loops[0].run_one() || loops[1].run_one() || journal.commit_one());
    ASSERT_EQ(stored_steps(match), before + 1);
  }
};

TEST_F(HostedBots, TheKindIsTheCreatorsOrElseTheServersOrElseThePacks) {
  EXPECT_EQ(reply_in("plain"), "wait");
  EXPECT_EQ(reply_in("own"), "cast");
  EXPECT_EQ(reply_in("own", {{"bot_kind", "basic"}}), "attack");
  serve(bots::Kind::basic);
  EXPECT_EQ(reply_in("own"), "attack");
  EXPECT_EQ(reply_in("own", {{"bot_kind", "quick"}}), "wait");
}

TEST_F(HostedBots, AnUnknownKindIsRefusedWithTheNearest) {
  Client aki(*this, "Aki");
  const json answer = aki.ask(request("create", {{"scenario", "plain"}, {"bot_kind", "serch"}}));
  EXPECT_EQ(answer.at("code"), "bad_request");
  EXPECT_THAT(answer.at("message").get<std::string>(), HasSubstr("search"));
}

TEST_F(HostedBots, APlayersCommandIsStoredWhileTheBotStillThinksAndARestartLosesNoTurn) {
  Client aki(*this, "Aki");
  const std::string match = aki.start("plain", {{"bots", 1}, {"bot_kind", "search"}});
  let_the_bot_begin(aki, match);
  restart();
  pass(std::chrono::seconds(10));
  EXPECT_THAT(actions_of_bots(match), testing::ElementsAre("wait"));
  Client again = back(aki, match);
  EXPECT_THAT(again.state().at("legal"), testing::Not(testing::IsEmpty()));
}

TEST_F(HostedBots, APlayerWhoReturnsWhileTheStandInThinksKeepsTheTurn) {
  Client aki(*this, "Aki");
  Client bo(*this, "Bo");
  const std::string match = aki.start("plain", {{"bot_kind", "deep"}});
  bo.join(match);
  bo.must(request("leave"));
  ASSERT_EQ(control_of(aki, 1), "bot");
  let_the_bot_begin(aki, match);
  bo.send(request("join", {{"match", match}}));
  // By turns, or the bot's loop would run to the end first.
  for (int round = 0; round < 1000; ++round) {
    for (FakeLoop& loop : loops) loop.run_one();
    journal.commit_one();
  }
  EXPECT_EQ(bo.outcome(), "ok");
  EXPECT_THAT(actions_of_bots(match), testing::IsEmpty());
  EXPECT_THAT(bo.state().at("legal"), testing::Not(testing::IsEmpty()));
}

}  // namespace
}  // namespace fray::host
