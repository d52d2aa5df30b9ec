#include <gmock/gmock.h>

#include "drills.hpp"
#include "fray/host/match/jobs.hpp"

namespace fray::host {
namespace {

using namespace std::chrono_literals;

// In `marathon` the seat's next turn is hundreds of steps away.
class LongRuns : public Drills {
 protected:
  // Each commit takes a tenth of a second, and the last one never ends.
  void let_commit(int commits) {
    for (; commits > 0; --commits) {
      journal.disk = Disk::stalls;
      settle();
      for (FakeLoop& loop : loops) loop.pass(100ms);
      journal.disk = Disk::works;
      journal.commit_one();
    }
    journal.disk = Disk::stalls;
  }

  std::string begin_run() {
    const std::string match = aki.start("marathon");
    aki.send(aki.command(action::wait()));
    let_commit(3);
    EXPECT_EQ(aki.outcome(), "no answer");
    let_commit(5);
    EXPECT_EQ(aki.outcome(), "ok");
    ++aki.next_seq;
    return match;
  }

  bool is_over(const std::string& match) const { return journal.stored->result(match).has_value(); }
};

TEST_F(LongRuns, APlayerCanResignBetweenTwoSteps) {
  const std::string match = begin_run();
  aki.send(request("resign"));
  let_commit(3);
  EXPECT_EQ(aki.outcome(), "ok");
  EXPECT_TRUE(is_over(match));
  EXPECT_LT(stored_steps(match), 15);
  EXPECT_TRUE(verifies(match));
}

TEST_F(LongRuns, AnOperatorCanEndOneAlsoAfterARestart) {
  const std::string match = begin_run();
  restart();
  const auto end = [](LiveMatch& live, const Job& job) {
    jobs::end(live, {});
    return job.ok();
  };
  host->matches().submit(match, {.run = end, .done = [](const auto&... /*ignored*/) {}});
  let_commit(2);
  EXPECT_TRUE(is_over(match));
  EXPECT_TRUE(verifies(match));
}

TEST_F(LongRuns, APauseStopsOne) {
  const std::string match = begin_run();
  aki.send(request("pause"));
  let_commit(3);
  EXPECT_EQ(aki.outcome(), "ok");
  const std::size_t steps = stored_steps(match);
  let_commit(5);
  EXPECT_EQ(stored_steps(match), steps);
}

TEST_F(LongRuns, OneDoesNotGoOnForNobodyAndGoesOnForWhoeverComesBack) {
  const std::string match = begin_run();
  aki.drop();
  let_commit(60);
  const std::size_t steps = stored_steps(match);
  EXPECT_LE(steps, 12 + limits::unwatched_steps_of_a_run);
  pass(2 * limits::idle_match_stay);
  EXPECT_EQ(host->matches_in_memory(), 0);

  Client again(*this);
  again.resume(aki.token);
  again.send(request("join", {{"match", match}}));
  let_commit(5);
  EXPECT_EQ(again.outcome(), "ok");
  EXPECT_GT(stored_steps(match), steps);
}

TEST_F(LongRuns, AHeavyRealTimeMatchThatIsBehindCatchesUpATickAtATime) {
  const std::string match = aki.start("blizzard");
  pass(400ms, 200ms);
  const store::StoredMatch stored = journal.stored->load(match, store::From::start).value();
  EXPECT_EQ(aki.state()["tick"], 12);
  EXPECT_EQ(stored_inputs(match, "advance"), 12);
}

}  // namespace
}  // namespace fray::host
