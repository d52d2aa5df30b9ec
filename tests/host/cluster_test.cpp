#include "fake_cluster.hpp"

namespace fray::host::cluster {
namespace {

using namespace std::chrono_literals;
using testing::IsEmpty;
using testing::SizeIs;

// Aki is on the node that owns the match, and Bo on another.
class TwoPlayers : public Nodes {
 protected:
  TwoPlayers() {
    bo.join(match);
    bo.heard.clear();
  }

  void give_up() {
    aki.must(request("resign"));
    bo.must(request("resign"));
  }

  Client aki{*this, a, "Aki"};
  Client bo{*this, b, "Bo"};
  std::string match = aki.start("cellar");
};

// Bo plays alone, through a node that does not own the match.
class Relayed : public Nodes {
 protected:
  Relayed() {
    bo.join(match);
    bo.act(action::wait());
    bo.heard.clear();
    steps = stored_steps(match);
  }

  Client creator{*this, a, "Aki"};
  Client bo{*this, b, "Bo"};
  std::string match = creator.create("shrine");
  std::size_t steps = 0;
};

TEST_F(TwoPlayers, PlayersOnTwoNodesHearEachOther) {
  aki.act(action::wait());
  bo.act(action::wait());
  bo.must(request("chat", {{"text", "hi"}}));
  EXPECT_THAT(bo.all("update"), SizeIs(2));
  EXPECT_EQ(aki.last("chat").at("name"), "Bo");
  EXPECT_EQ(bo.outcome(bo.command(action::wait())), "not_your_turn");
  EXPECT_EQ(b.host.matches_in_memory(), 0);
  EXPECT_EQ(bo.outcome(request("join", {{"match", "NOWHERE0"}})), "not_found");
}

TEST_F(TwoPlayers, ANewerConnectionOnAnyNodeTakesTheSeat) {
  Client again(*this, c);
  again.resume(bo.token);
  EXPECT_EQ(again.join(match).at("seat"), 1);
  EXPECT_THAT(bo.all("displaced"), SizeIs(1));
  EXPECT_EQ(bo.outcome(request("view")), "bad_request");
}

TEST_F(Relayed, APlayerWhoAsksForLessGetsLess) {
  bo.act(action::wait());
  EXPECT_EQ(bo.last("update").at("events").back().at("event"), "legal");
  bo.must(request("hello", {{"protocol", 1}, {"token", bo.token}, {"legal", false}}));
  bo.act(action::wait());
  EXPECT_EQ(bo.last("update").at("events").back().at("event"), "order");
}

TEST_F(TwoPlayers, TheOwnerSeesARelayedPlayerGo) {
  aki.must(request("hello", {{"protocol", 1}, {"token", aki.token}, {"presence", true}}));
  bo.drop();
  EXPECT_EQ(aki.last("presence").at("connected"), json::array({0}));
}

TEST_F(TwoPlayers, ANodeThatWakesDoesNotTakeASeatBackFromANewerConnection) {
  a.runs = false;
  outlast_lease();
  Client again(*this, c);
  again.resume(aki.token);
  again.join(match);
  again.act(action::wait());
  a.runs = true;
  EXPECT_EQ(aki.outcome(request("view")), "bad_request");
  EXPECT_THAT(aki.all("displaced"), SizeIs(1));
  EXPECT_THAT(aki.all("snapshot"), IsEmpty());
  EXPECT_THAT(again.all("displaced"), IsEmpty());
}

TEST_F(TwoPlayers, ANodeThatWakesShowsNoStateThatHasPassed) {
  aki.act(action::wait());
  a.runs = false;
  outlast_lease();
  bo.act(action::wait());
  aki.send(request("view"));
  a.runs = true;
  EXPECT_EQ(aki.outcome(), "ok");
  EXPECT_EQ(aki.all("snapshot").front().at("rev"), aki.heard.back().at("rev"));
  EXPECT_EQ(aki.last("snapshot").at("state").at("tick"), bo.state().at("tick"));
}

TEST_F(TwoPlayers, ALateCommitOfAFormerOwnerIsRefused) {
  const std::size_t before = stored_steps(match);
  a.set_store(State::holds);
  aki.send(aki.command(action::wait()));
  outlast_lease();
  Client again(*this, c);
  again.resume(bo.token);
  again.join(match);
  a.set_store(State::works);
  EXPECT_EQ(aki.outcome(), "unavailable");
  EXPECT_EQ(stored_steps(match), before);
  EXPECT_EQ(aki.outcome(aki.command(action::wait())), "ok");
  EXPECT_THAT(again.all("update"), SizeIs(1));
}

TEST_F(TwoPlayers, ARematchIsOneMatchWhoeverOwnsIt) {
  give_up();
  const json next = aki.must(request("rematch")).at("match");
  EXPECT_EQ(bo.must(request("rematch")).at("match"), next);
  EXPECT_EQ(bo.state().at("status"), "running");
}

TEST_F(TwoPlayers, ARematchIsFoundOnAThirdNode) {
  give_up();
  const std::string next = aki.must(request("rematch")).at("match");
  aki.drop();
  pass(host::limits::idle_match_stay + 10s);
  Client again(*this, c);
  again.resume(aki.token);
  again.join(next);
  EXPECT_EQ(c.host.matches_in_memory(), 1);
  EXPECT_EQ(bo.must(request("rematch")).at("match"), next);
  EXPECT_EQ(again.state().at("status"), "running");
}

TEST_F(TwoPlayers, AFinishedMatchIsFetchedWatchedAndForkedFromAnyNode) {
  Client stranger(*this, c, "Cy");
  EXPECT_EQ(stranger.outcome(request("watch", {{"match", match}})), "wrong_status");
  aki.act(action::wait());
  give_up();
  EXPECT_EQ(bo.must(request("recording")).at("text"), aki.must(request("recording")).at("text"));
  bo.must(request("watch", {{"match", match}, {"step", 1}}));
  bo.must(request("step"));
  EXPECT_EQ(bo.last("playback").at("step"), 2);
  EXPECT_NE(bo.must(request("fork")).at("match"), match);
}

TEST_F(Relayed, PlayGoesOnWithinFiveSecondsOfTheOwnersDeath) {
  a.runs = false;
  break_links();
  const Time death = clock.now();
  bo.act(action::wait());
  EXPECT_LE(clock.now() - death, 5s);
  EXPECT_EQ(stored_steps(match), steps + 1);
  EXPECT_EQ(bo.heard.at(0).at("type"), "snapshot");
}

TEST_F(Relayed, ACommandThatASilentOwnerMayHaveIsUnavailable) {
  a.runs = false;
  const Time death = clock.now();
  EXPECT_EQ(bo.outcome(bo.command(action::wait())), "unavailable");
  bo.act(action::wait());
  EXPECT_LE(clock.now() - death, 5s);
  a.runs = true;
  pass(1s);
  EXPECT_EQ(stored_steps(match), steps + 1);
}

TEST_F(Relayed, ANodeThatLeavesHandsOverAtOnce) {
  const Time start = clock.now();
  a.cluster.leave();
  bo.act(action::wait());
  EXPECT_LT(clock.now() - start, limits::beat);
  EXPECT_TRUE(a.cluster.has_left());
  EXPECT_EQ(stored_steps(match), steps + 1);
}

TEST_F(Relayed, FollowersGetASnapshotUnaskedWhenALinkBreaks) {
  Client spectator(*this, c, "Cy");
  spectator.spectate(match);
  spectator.heard.clear();
  break_links();
  EXPECT_THAT(bo.all("snapshot"), SizeIs(1));
  bo.act(action::wait());
  EXPECT_THAT(spectator.all("snapshot"), SizeIs(1));
  EXPECT_THAT(spectator.all("update"), SizeIs(1));
}

TEST_F(Relayed, ACommitWhoseAnswerIsLostIsReadBack) {
  a.journal.state = State::loses_answers;
  EXPECT_EQ(bo.outcome(bo.command(action::wait())), "unavailable");
  EXPECT_EQ(bo.outcome(bo.command(action::wait())), "duplicate");
  EXPECT_EQ(stored_steps(match), steps + 1);
}

TEST_F(Relayed, WithoutTheStoreCommandsAreUnavailableUntilItReturns) {
  for (Node& node : nodes) node.set_store(State::holds);
  outlast_lease();
  const Time asked = clock.now();
  EXPECT_EQ(bo.outcome(bo.command(action::wait())), "unavailable");
  EXPECT_EQ(creator.outcome(request("create", {{"scenario", "cellar"}})), "unavailable");
  EXPECT_EQ(clock.now(), asked);
  for (Node& node : nodes) node.set_store(State::works);
  EXPECT_THAT(bo.all("snapshot"), SizeIs(1));
  bo.act(action::wait());
  EXPECT_EQ(stored_steps(match), steps + 1);
}

TEST_F(Relayed, ANodeCutOffFromTheStoreServesThroughTheOthers) {
  a.set_store(State::holds);
  outlast_lease();
  creator.start("shrine");
  creator.act(action::wait());
  creator.spectate(match);
  bo.act(action::wait());
  EXPECT_EQ(creator.last("update").at("match"), match);
}

TEST_F(Relayed, ANodeWithAnotherKeyIsNotServed) {
  Client stranger(*this, nodes.emplace_back(*this, "d", "another key"), "Cy");
  EXPECT_EQ(stranger.outcome(request("spectate", {{"match", match}})), "unavailable");
}

TEST_F(Relayed, ALinkWhoseEndsHaveDifferentTlsSessionsDoesNotOpen) {
  far_binding = "a proxy's";
  Client spectator(*this, c, "Cy");
  EXPECT_EQ(spectator.outcome(request("spectate", {{"match", match}})), "unavailable");
}

TEST_F(Nodes, ADeadNodesTimersGoOnThoughNobodyAsks) {
  Client aki(*this, a, "Aki");
  const std::string match = aki.start("shrine", {{"timer", {{"turn_ms", 1000}}}});
  const std::size_t before = stored_steps(match);
  a.runs = false;
  pass(10s);
  EXPECT_EQ(stored_steps(match), before + 1);
}

TEST_F(Nodes, ACreationWhoseAnswerIsLostIsReadBack) {
  Client aki(*this, a, "Aki");
  a.journal.state = State::loses_answers;
  EXPECT_EQ(stored_steps(aki.create("cellar")), 0);
}

TEST_F(Nodes, QuickMatchesPairThoseWhoAskAtOnceOnDifferentNodes) {
  std::list<Client> seekers;
  for (int round = 0; round < 4; ++round) {
    for (Node& node : nodes) seekers.emplace_back(*this, node, "Aki");
  }
  for (Client& seeker : seekers) seeker.send(request("quick_match", {{"scenario", "cellar"}}));
  std::map<std::string, int> players;
  for (Client& seeker : seekers) ++players[seeker.answer().at("match")];
  EXPECT_THAT(players, testing::AllOf(SizeIs(6), testing::Each(testing::Pair(testing::_, 2))));
  for (Client& seeker : seekers) EXPECT_EQ(seeker.state().at("status"), "running");
}

}  // namespace
}  // namespace fray::host::cluster
