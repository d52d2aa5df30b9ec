#include "rounds.hpp"

namespace fray::host {
namespace {

using namespace std::chrono_literals;
using testing::ElementsAre;
using testing::IsEmpty;
using testing::SizeIs;

TEST_F(Rounds, OneWhoIsDoneMayHurryATeammateInAPhaseOrARound) {
  for (const char* scenario : {"field", "circle"}) {
    SCOPED_TRACE(scenario);
    const std::string match = start_all(scenario);
    EXPECT_EQ(aki.outcome(hurry(2)), "wrong_status");
    aki.act(guard());
    EXPECT_EQ(cy.outcome(hurry(0)), "wrong_status");
    EXPECT_EQ(aki.outcome(hurry(1)), "unauthorized");
    aki.must(hurry(2));
    pass(19s);
    EXPECT_EQ(control_of(aki, 2), "player");
    pass(1s);
    EXPECT_EQ(control_of(aki, 2), "bot");
    EXPECT_THAT(open_seats(aki), ElementsAre(1));
    EXPECT_THAT(bo.all("hurry"), IsEmpty());
    EXPECT_TRUE(verifies(match));
  }
}

TEST_F(Rounds, ASeatWithNobodyAliveCanBeHurriedForItsAnswerAndCannotHurry) {
  start_all("field");
  aki.act(faint());
  ASSERT_TRUE(must_answer(aki));
  EXPECT_EQ(aki.outcome(hurry(2)), "wrong_status");
  cy.act(action::wait());
  cy.must(hurry(0));
  pass(20s);
  EXPECT_EQ(control_of(cy, 0), "bot");
  EXPECT_THAT(events(cy, "deployed"), SizeIs(1));
  EXPECT_THAT(open_seats(cy), ElementsAre(1));
}

TEST_F(Rounds, BotsDoNotDawdleWhileTheOnlyPlayerAnswersForTheFallen) {
  start_all("circle");
  cy.must(request("leave"));
  aki.act(faint());
  bo.act(faint());
  ASSERT_THAT(open_seats(aki), ElementsAre(0, 1));
  bo.must(request("leave"));
  EXPECT_THAT(open_seats(aki), ElementsAre(0));
  aki.act(choose(1));
  EXPECT_EQ(round_of(aki), 2);
}

TEST_F(Rounds, ASealedChoiceOutlastsLeavingAndComingBack) {
  const std::string match = start_all("circle");
  aki.act(guard());
  const json sealed = choices_of(aki);
  aki.must(request("leave"));
  EXPECT_EQ(control_of(bo, 0), "bot");
  aki.join(match);
  EXPECT_EQ(choices_of(aki), sealed);
  EXPECT_THAT(open_seats(aki), ElementsAre(1, 2));

  aki.must(request("leave"));
  bo.act(action::wait());
  cy.act(action::wait());
  EXPECT_THAT(events(bo, "status_added"), SizeIs(1));
}

TEST_F(Rounds, ABotFinishesWhatOneWhoLeftHadBegun) {
  const std::string match = start_all("circle");
  aki.act(focus());
  const json first = choices_of(aki).at(0);
  aki.must(request("leave"));
  EXPECT_THAT(open_seats(bo), ElementsAre(1, 2));
  aki.join(match);
  EXPECT_THAT(choices_of(aki), ElementsAre(first, testing::_));
}

TEST_F(Rounds, ARoundGoesOnWithoutOneWhoResignsInsteadOfChoosingOrAnswering) {
  for (const bool has_fallen : {false, true}) {
    const std::string match = start_all("circle");
    if (has_fallen) aki.act(faint());
    bo.act(action::wait());
    cy.act(action::wait());
    aki.must(request("resign"));
    EXPECT_EQ(round_of(bo), 2);
    EXPECT_THAT(open_seats(bo), ElementsAre(1, 2));
    EXPECT_TRUE(verifies(match));
  }
}

TEST_F(Rounds, AQueuedCommandIsSealedWhenTheNextRoundOpensAndWaitsBehindAnAnswer) {
  start_all("circle");
  aki.act(faint());
  queue(aki, action::wait());
  queue(cy, action::wait());
  queue(cy, guard());
  bo.act(action::wait());
  EXPECT_THAT(open_seats(bo), ElementsAre(0));
  queue(aki, choose(0));
  EXPECT_EQ(round_of(bo), 2);
  EXPECT_THAT(choices_of(cy), SizeIs(1));
  EXPECT_THAT(events(bo, "dequeued"), IsEmpty());

  // Withdrawing empties the queue too.
  queue(cy, action::wait());
  cy.act(withdraw());
  EXPECT_THAT(choices_of(cy), IsEmpty());
  EXPECT_THAT(cy.state().at("orders").at(0).at("queue"), IsEmpty());
}

TEST_F(Rounds, CommandsQueuedInARivalsPhaseRunInOnesOwn) {
  start_all("field");
  queue(bo, march(4, 0));
  queue(bo, guard());
  aki.act(action::wait());
  EXPECT_THAT(events(aki, "marched"), IsEmpty());
  cy.act(action::wait());
  EXPECT_THAT(events(aki, "marched"), SizeIs(1));
  EXPECT_EQ(round_of(aki), 2);
}

TEST_F(Rounds, ALateJoinerComesInOnceThePhaseOrRoundIsOver) {
  for (const char* scenario : {"field", "circle"}) {
    SCOPED_TRACE(scenario);
    const std::string match = start_both(scenario);
    aki.must(request("start"));
    aki.act(focus());
    cy.join(match);
    EXPECT_EQ(control_of(cy, 2), "entering");
    EXPECT_EQ(cy.outcome(request("threats")), "ok");
    aki.act(guard());
    bo.act(action::wait());
    EXPECT_EQ(round_of(cy), 2);
    cy.act(guard());
    EXPECT_TRUE(verifies(match));
  }
}

TEST_F(Rounds, ALateJoinerWhoRelievesABotMayWithdrawItsChoice) {
  const std::string match = aki.start("circle", {{"bots", 2}});
  bo.join(match);
  EXPECT_THAT(choices_of(bo), testing::Not(IsEmpty()));
  bo.act(withdraw());
  EXPECT_THAT(open_seats(aki), ElementsAre(0, 1));
}

TEST_F(Rounds, ThreatsAndPreviewsDrawOnOneRateLimit) {
  settings.requests_per_second = 5;
  restart();
  Client di(*this, "Di");
  di.start("field", {{"bots", 2}});
  pass(10s);
  const json preview = request("preview", {{"action", action::wait()}});
  for (int pair = 0; pair < 5; ++pair) {
    di.must(request("threats"));
    di.must(preview);
  }
  EXPECT_EQ(di.outcome(request("threats")), "rate_limited");
  EXPECT_EQ(di.outcome(preview), "rate_limited");
}

class RoundForks : public Rounds {
 protected:
  // Ends the match, and has Aki watch it as it stood before.
  void end_and_watch(const std::string& match) {
    const std::size_t step = stored_steps(match);
    bo.must(request("resign"));
    aki.must(request("watch", {{"match", match}, {"step", step}}));
  }

  std::string fork(const json& fields) {
    aki.heard.clear();
    const json forked = aki.must(request("fork", fields));
    aki.next_seq = forked.at("next_seq");
    return forked.at("match");
  }
};

TEST_F(RoundForks, SeekingToTheMiddleOfARoundShowsOnlyWhoHasChosen) {
  const std::string match = start_all("circle");
  aki.act(guard());
  end_and_watch(match);
  for (const char* team : {"", "blue", "red"}) {
    aki.must(request("seek", {{"team", team}}));
    EXPECT_THAT(open_seats(aki), ElementsAre(1, 2));
    EXPECT_THAT(aki.state().at("orders"), IsEmpty());
  }
  aki.must(request("seek", {{"step", stored_steps(match) - 2}}));
  EXPECT_THAT(open_seats(aki), ElementsAre(0, 1, 2));
}

TEST_F(RoundForks, InTheMiddleOfARoundEverySeatChoosesAgain) {
  const std::string match = start_all("circle");
  aki.act(faint());
  bo.act(faint());
  queue(bo, faint());
  end_and_watch(match);
  const std::string forked = fork({{"seat", 0}, {"bots", false}});
  EXPECT_THAT(open_seats(aki), ElementsAre(0, 1, 2));
  EXPECT_EQ(bo.join(forked).at("next_seq"), 1);
  cy.join(forked);
  for (Client* player : {&aki, &bo, &cy}) {
    EXPECT_THAT(choices_of(*player), IsEmpty());
    player->act(action::wait());
  }
  EXPECT_THAT(open_seats(aki), ElementsAre(0, 1, 2));
  EXPECT_THAT(events(aki, "died"), IsEmpty());
  EXPECT_TRUE(verifies(forked));
}

TEST_F(RoundForks, BotsDoNotResolveTheRoundBeforeThePlayerHasChosenAgain) {
  const std::string match = start_all("circle");
  aki.act(faint());
  end_and_watch(match);
  fork({{"seat", 0}});
  EXPECT_EQ(round_of(aki), 1);
  EXPECT_THAT(open_seats(aki), ElementsAre(0));
  EXPECT_THAT(choices_of(aki), IsEmpty());
}

TEST_F(RoundForks, ASealedAnswerIsAskedForAgain) {
  const std::string match = start_all("circle");
  aki.act(faint());
  bo.act(faint());
  cy.act(action::wait());
  aki.act(choose(1));
  end_and_watch(match);
  fork({{"seat", 0}});
  EXPECT_TRUE(must_answer(aki));
  aki.act(choose(0));
  EXPECT_EQ(round_of(aki), 2);
}

TEST_F(RoundForks, InTheMiddleOfAPhaseThoseWhoActedAreDoneAndAMarchCanStillBeCancelled) {
  const std::string match = start_all("field");
  cy.act(guard());
  aki.act(march(0, 0));
  end_and_watch(match);
  EXPECT_THAT(open_seats(aki), ElementsAre(0));
  const std::string forked = fork({{"bots", false}});
  aki.act({{"kind", "cancel"}});
  EXPECT_EQ(aki.state().at("entities").at(0).at("at"), json({1, 0}));
  aki.act(action::wait());
  EXPECT_THAT(open_seats(aki), ElementsAre(1));
  EXPECT_TRUE(verifies(forked));
}

}  // namespace
}  // namespace fray::host
