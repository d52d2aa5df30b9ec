#include "rig.hpp"

namespace fray::host {
namespace {

using testing::HasSubstr;
using testing::IsEmpty;
using Requests = Rig;

json with(json request, const json& fields) {
  request.update(fields);
  return request;
}

json hello(const json& fields) { return with({{"type", "hello"}, {"protocol", 1}}, fields); }

TEST_F(Requests, SeqCountsOnlyAcceptedCommands) {
  Client aki(*this, "Aki");
  const std::string match = aki.start("duel");
  const json south = aki.command(action::move("s"));
  EXPECT_EQ(aki.outcome(with(south, {{"seq", 0}})), "bad_request");
  EXPECT_EQ(aki.outcome(with(south, {{"seq", 2}})), "bad_seq");
  EXPECT_EQ(aki.outcome(aki.command(action::move("n"))), "illegal_action");
  EXPECT_EQ(aki.outcome(south), "ok");
  EXPECT_EQ(aki.outcome(south), "duplicate");
  EXPECT_EQ(aki.heard.size(), 1);
  EXPECT_EQ(stored_steps(match), 2);
}

TEST_F(Requests, ACommandResentAfterADroppedLinkIsAppliedOnce) {
  for (const Disk disk : {Disk::stalls, Disk::works}) {
    Client aki(*this, "Aki");
    const std::string match = aki.start("duel");
    const json south = aki.command(action::move("s"));
    journal.disk = disk;
    EXPECT_EQ(aki.outcome(south), disk == Disk::works ? "ok" : "no answer");
    aki.drop();
    settle();
    journal.disk = Disk::works;

    Client again(*this);
    again.resume(aki.token);
    again.join(match);
    EXPECT_EQ(again.outcome(south), "duplicate");
    EXPECT_EQ(stored_steps(match), 2);
  }
}

TEST_F(Requests, ACancelledCastSentAgainIsNotCastAgain) {
  Client aki(*this, "Aki");
  aki.start("shrine");
  const json cast = aki.command(action::cast(1));
  aki.act(action::cast(1));
  aki.act(action::cancel(1));
  EXPECT_EQ(aki.outcome(cast), "duplicate");
  EXPECT_EQ(aki.state()["entities"][0]["hp"], 90);
}

TEST_F(Requests, ACommandMeantForAnotherTickOrMatchIsStale) {
  Client aki(*this, "Aki");
  const std::string match = aki.start("duel");
  const json first_tick = aki.state()["tick"];
  aki.act(action::wait());
  const json wait = aki.command(action::wait());
  EXPECT_EQ(aki.outcome(with(wait, {{"tick", first_tick}})), "stale");
  EXPECT_EQ(aki.outcome(with(wait, {{"match", "ELSEWHERE"}})), "stale");
  EXPECT_EQ(aki.outcome(with(wait, {{"match", match}, {"tick", aki.state()["tick"]}})), "ok");
}

TEST_F(Requests, TwoPlayersWhoSendAtOnceEachGetAnAnswer) {
  Client aki(*this, "Aki");
  Client bo(*this, "Bo");
  const std::string match = aki.start("cellar");
  EXPECT_EQ(aki.state()["status"], "waiting");
  EXPECT_EQ(bo.join(match)["seat"], 1);
  for (Client* player : {&aki, &bo}) player->send(player->command(action::cast(0)));
  EXPECT_THAT((std::array{aki.outcome(), bo.outcome()}), testing::UnorderedElementsAre("ok", "not_your_turn"));
}

TEST_F(Requests, ASpectatorHearsEveryUpdateButCannotCommand) {
  Client aki(*this, "Aki");
  Client watcher(*this, "Watcher");
  const std::string match = aki.start("duel");
  EXPECT_EQ(watcher.outcome({{"type", "join"}, {"match", match}}), "match_full");
  watcher.spectate(match);
  aki.act(action::move("s"));
  EXPECT_EQ(watcher.outcome(watcher.command(action::wait())), "unauthorized");
  ASSERT_EQ(watcher.heard.size(), 2);
  EXPECT_EQ(watcher.heard[1]["rev"], watcher.heard[0]["rev"].get<int>() + 1);
  EXPECT_EQ(watcher.heard[1]["events"][0], aki.heard[0]["events"][0]);
}

TEST_F(Requests, AConnectionFollowsOnlyItsLatestMatch) {
  Client aki(*this, "Aki");
  Client bo(*this, "Bo");
  bo.spectate(aki.start("duel"));
  bo.start("shrine");
  aki.act(action::wait());
  EXPECT_EQ(bo.state()["scenario"], "primer/shrine");
  EXPECT_THAT(bo.heard, IsEmpty());
}

TEST_F(Requests, AWrongTokenDoesNotBlockTheRightOne) {
  Client aki(*this, "Aki");
  const std::string match = aki.start("duel");
  Client again(*this);
  for (const std::string& wrong : {std::string(), aki.token + "AAAA", Tokens("other").issue({"id", "Aki"})}) {
    EXPECT_EQ(again.outcome(hello({{"token", wrong}})), "unauthorized");
  }
  EXPECT_EQ(again.outcome({{"type", "join"}, {"match", match}}), "unauthorized");
  again.resume(aki.token);
  EXPECT_EQ(again.join(match)["seat"], 0);
}

TEST_F(Requests, TheRateLimitRefusesABurstAndThenRecovers) {
  settings.requests_per_second = 5;
  restart();
  Client aki(*this, "Aki");
  const json request{{"type", "scenarios"}, {"id", "mine"}};
  for (int sent = 1; sent < 10; ++sent) aki.must(request);
  const json refusal = aki.ask(request);
  EXPECT_EQ(refusal["code"], "rate_limited");
  EXPECT_EQ(refusal["id"], "mine");
  EXPECT_EQ(Client(*this, "Bo").outcome(request), "ok");
  pass(std::chrono::seconds(1));
  EXPECT_EQ(aki.outcome(request), "ok");
}

TEST_F(Requests, ABadLineGetsItsCauseAndHarmsNothing) {
  Client aki(*this, "Aki");
  aki.start("duel");
  const std::vector<std::array<std::string, 3>> cases{
      {"{", "bad_json", "end of input"},
      {"{\"type\":\"hello\",\"name\":\"\xff\"}", "bad_json", "UTF-8"},
      {std::string(5000, '['), "bad_json", "nest"},
      {"[]", "bad_request", "object"},
      {R"({"type":"jion"})", "bad_request", R"(did you mean "join")"},
      {R"({"type":"hello","protocol":2,"name":"A"})", "unsupported_protocol", "protocol 1"},
      {R"({"type":"command","seq":1,"action":{"kind":"move"}})", "bad_request", "dir"},
      {R"({"type":"create","scenario":"dual"})", "not_found", R"(did you mean "duel")"},
      {R"({"type":"join","match":"22222222"})", "not_found", "22222222"},
  };
  for (const auto& [line, code, cause] : cases) {
    aki.send_line(line);
    const json refusal = aki.answer();
    EXPECT_EQ(refusal["code"], code) << line;
    EXPECT_THAT(refusal["message"].get<std::string>(), HasSubstr(cause));
  }
  EXPECT_EQ(aki.outcome(aki.command(action::wait())), "ok");
}

TEST_F(Requests, ANameIsShownAsTextOrRefused) {
  for (const std::string name : {"🐉 勇者", "%s {} %n", R"("\)"}) {
    Client player(*this, name);
    player.start("duel");
    EXPECT_EQ(player.snapshot()["players"][0]["name"], name);
  }
  for (const std::string& name : std::vector<std::string>{"\x1b[2J", "a\nb", " ", std::string(129, 'x')}) {
    EXPECT_EQ(Client(*this).outcome(hello({{"name", name}})), "bad_request");
  }
}

}  // namespace
}  // namespace fray::host
