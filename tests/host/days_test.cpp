#include "drills.hpp"

namespace fray::host {
namespace {

using namespace std::chrono_literals;

class Days : public Drills {
 protected:
  static json ten_minutes() { return {{"timer", {{"turn_ms", 600'000}}}}; }

  static json own_entry_of(Client& player) {
    return player.must(request("matches", {{"mine", true}})).at("matches").at(0);
  }

  json own_entry_after_a_restart(const Client& player) {
    Client again(*this);
    again.resume(player.token);
    return own_entry_of(again);
  }

  std::string date_in(std::chrono::milliseconds span) const { return format_date(loops[0].date() + span); }

  void everyone_goes() {
    for (Client* player : {&aki, &bo, &cy}) player->drop();
    settle();
  }

  static std::vector<std::string> chat_shown_to(Client& viewer) {
    viewer.must(request("view"));
    std::vector<std::string> texts;
    for (const json& line : viewer.last("snapshot").value("chat", json::array())) texts.push_back(line.at("text"));
    return texts;
  }
};

TEST_F(Days, ADeadlineFiresOnTimeInAMatchThatIsNotInMemory) {
  const std::string match = start_both("pair", ten_minutes());
  everyone_goes();
  pass(2min, 1s);
  EXPECT_EQ(host->matches_in_memory(), 0);
  pass(8min - 1s, 1s);
  EXPECT_EQ(stored_inputs(match, "timeout"), 0);
  pass(1s);
  EXPECT_EQ(stored_inputs(match, "timeout"), 1);
  pass(10s);
  EXPECT_EQ(host->matches_in_memory(), 0);
}

TEST_F(Days, ARestartMovesADeadlineByTheOutageAndTheGrace) {
  const std::string match = start_both("pair", ten_minutes());
  pass(4min, 1s);
  restart(24h);
  EXPECT_EQ(own_entry_after_a_restart(aki).at("deadline"), date_in(6min + limits::grace));
  pass(6min + limits::grace - 1s, 1s);
  EXPECT_EQ(stored_inputs(match, "timeout"), 0);
  pass(1s);
  EXPECT_EQ(stored_inputs(match, "timeout"), 1);
}

TEST_F(Days, TimeInWhichTheServerStoodStillDoesNotCount) {
  const std::string match = start_both("pair", ten_minutes());
  pass(1min, 1s);
  pass(1h, 1h);
  pass(1s);
  EXPECT_EQ(stored_inputs(match, "timeout"), 0);
  aki.must(request("view"));
  EXPECT_EQ(aki.last("snapshot").at("clock").at("turn_ms"), 541'000);
}

TEST_F(Days, NorIsItChargedToTheBankOfOneWhoActsBeforeTheServerHasNoticed) {
  start_both("pair", {{"timer", {{"turn_ms", 3000}, {"bank_ms", 60'000}}}});
  pass(1s);
  for (FakeLoop& loop : loops) loop.pass(30s);
  aki.act(action::wait());
  bo.act(action::wait());
  aki.must(request("view"));
  EXPECT_EQ(aki.last("snapshot").at("clock").at("bank_ms"), 60'000);
}

TEST_F(Days, NorDoesAStallInStoringTheOnlyDeadlineCostThatTurn) {
  const std::string match = aki.start("pair", {{"timer", {{"turn_ms", 3000}}}});
  journal.disk = FakeJournal::Disk::stalls;
  bo.send(request("join", {{"match", match}}));
  settle();
  pass(20s);
  journal.disk = FakeJournal::Disk::works;
  pass(3s + limits::grace - 1s);
  EXPECT_EQ(stored_inputs(match, "timeout"), 0);
  pass(3s);
  EXPECT_EQ(stored_inputs(match, "timeout"), 1);
}

TEST_F(Days, ChatDoesNotChangeAMatchsDate) {
  start_both("pair", ten_minutes());
  const json before = own_entry_of(bo).at("changed");
  pass(1min, 1s);
  aki.must(request("chat", {{"text", "flank him"}, {"team", true}}));
  EXPECT_EQ(own_entry_of(bo).at("changed"), before);
}

TEST_F(Days, OneWhoPassesThroughASeatLeavesMarksForTheNext) {
  const std::string match = aki.start("party");
  bo.must(request("join", {{"match", match}}));
  for (int mark = 0; mark < limits::marks_before_the_start; ++mark) bo.must(request("mark"));
  EXPECT_EQ(bo.outcome(request("mark")), "too_large");
}

TEST_F(Days, AnAbandonedMatchStopsAlsoOverRestartsAndGoesOnWhenSomeoneReturns) {
  const std::string match = start_both("pair", ten_minutes());
  everyone_goes();
  for (int restarts = 0; restarts < 4; ++restarts) {
    pass(11min, 2s);
    restart();
  }
  EXPECT_EQ(stored_inputs(match, "timeout"), 2);
  EXPECT_FALSE(own_entry_after_a_restart(aki).contains("deadline"));
  Client again = back(aki, match);
  EXPECT_EQ(own_entry_of(again).at("deadline"), date_in(10min));
}

TEST_F(Days, WhereATimerRunsNeitherLeavingNorALostLinkBringsInABot) {
  const std::string match = start_all("watchful", ten_minutes());
  aki.must(request("leave"));
  cy.drop();
  pass(5min, 1s);
  EXPECT_EQ(stored_inputs(match, "control"), 0);
}

TEST_F(Days, AListSaysWhoseTurnItIsAndUnderFogOnlyOfOnesOwnTeam) {
  start_both("pair", ten_minutes());
  EXPECT_EQ(own_entry_of(aki).at("your_turn"), true);
  const json open = own_entry_of(bo);
  EXPECT_EQ(open.at("your_turn"), false);
  EXPECT_EQ(open.at("turns"), json::array({0}));
  EXPECT_EQ(open.at("deadline"), date_in(10min));
  EXPECT_TRUE(open.contains("changed"));

  start_both("foggy", ten_minutes());
  EXPECT_EQ(own_entry_of(aki).at("deadline"), date_in(10min));
  const json hidden = own_entry_of(bo);
  EXPECT_EQ(hidden.at("turns"), json::array());
  EXPECT_FALSE(hidden.contains("deadline") || hidden.contains("changed"));

  aki.must(request("resign"));
  EXPECT_EQ(own_entry_of(aki).at("result"), "lost");
  EXPECT_EQ(own_entry_of(bo).at("result"), "won");
}

TEST_F(Days, TheLatestChatIsKeptAndATeamsStaysItsOwn) {
  const std::string match = start_all("party");
  for (int nth = 0; nth < 25; ++nth) aki.must(request("chat", {{"text", std::to_string(nth)}}));
  cy.must(request("chat", {{"text", "flank him"}, {"team", true}}));
  restart();
  Client teammate = back(aki, match);
  Client rival = back(bo, match);
  EXPECT_THAT(chat_shown_to(teammate), testing::AllOf(testing::SizeIs(21), testing::Contains("flank him")));
  const std::vector<std::string> open = chat_shown_to(rival);
  ASSERT_EQ(open.size(), 20);
  EXPECT_EQ(open.front() + ' ' + open.back(), "5 24");
}

TEST_F(Days, TakingAFreeSeatDoesNotShowWhatItsTeamSaidBefore) {
  const std::string match = aki.start("party");
  aki.must(request("chat", {{"text", "flank him"}, {"team", true}}));
  bo.must(request("join", {{"match", match}, {"seat", 2}}));
  EXPECT_THAT(chat_shown_to(bo), testing::IsEmpty());
}

}  // namespace
}  // namespace fray::host
