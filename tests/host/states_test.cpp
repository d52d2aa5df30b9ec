#include <gtest/gtest-spi.h>
#include <spdlog/details/null_mutex.h>
#include <spdlog/sinks/base_sink.h>
#include <spdlog/spdlog.h>

#include "drills.hpp"
#include "fray/host/match/job_queue.hpp"
#include "fray/host/match/match_state.hpp"

namespace fray::host {
namespace {

// The host catches what a broken invariant throws, so every test of this program watches the log for one.
class BrokenInvariants final : public spdlog::sinks::base_sink<spdlog::details::null_mutex> {
  void sink_it_(const spdlog::details::log_msg& entry) override {
    if (entry.level == spdlog::level::critical)
      ADD_FAILURE() << std::string(entry.payload.begin(), entry.payload.end());
  }
  void flush_() override {}
};

class WatchedLog final : public testing::Environment {
  void SetUp() override { spdlog::default_logger()->sinks().push_back(std::make_shared<BrokenInvariants>()); }
};

// NOLINTNEXTLINE(bugprone-throwing-static-initialization): GoogleTest has no other hook without a `main` of our own.
const testing::Environment* const watched_log = testing::AddGlobalTestEnvironment(new WatchedLog);

void expect_broken(const std::function<void()>& misuse, const std::string& invariant) {
  bool has_thrown = false;
  const auto attempt = [&] {
    try {
      misuse();
    } catch (const std::logic_error&) {
      has_thrown = true;
    }
  };
  EXPECT_NONFATAL_FAILURE(attempt(), invariant);
  EXPECT_TRUE(has_thrown);
}

TEST(StateMachine, ATransitionThatIsNotListedIsReportedAndNotMade) {
  StateMachine<match_transitions> state(MatchState::unloaded);
  state.become(MatchState::loading);
  expect_broken([&] { state.become(MatchState::committing); }, "a match's commit cannot come after loading a match");
  EXPECT_TRUE(state.is(MatchState::loading));
}

TEST(JobQueue, ARequeuedJobKeepsItsMatchInMemoryUntilItReturns) {
  JobQueue jobs;
  jobs.postpone({});
  EXPECT_EQ(jobs.requeue().size(), 1);
  EXPECT_FALSE(jobs.empty());
  jobs.note_return();
  EXPECT_TRUE(jobs.empty());
}

class Recorded final : public Session {
 public:
  using Session::Session;

  std::string sent;
  std::vector<std::string> refusals;

 private:
  void send(std::string_view lines) override { sent += lines; }
  void resume() override {}
  void refused(const protocol::Error& error) override { refusals.push_back(error.code()); }
};

class Sessions : public Drills {
 protected:
  Sessions() { ask(request("hello", {{"protocol", protocol::version}, {"name", "Di"}})); }

  void ask(const json& fields) {
    loops[0].post([this, line = fields.dump()] { session->receive({line}); });
    settle();
  }

  std::shared_ptr<Recorded> session = std::make_shared<Recorded>(host->services(), loops[0], "home");
};

TEST_F(Sessions, ASecondRequestWhileOneIsOpenIsABrokenInvariant) {
  journal.disk = Disk::stalls;
  ask(request("create", {{"scenario", "pair"}}));
  expect_broken([&] { session->receive({R"({"type":"ping"})"}); }, "one request at a time");
}

TEST_F(Sessions, OneThatEndsWhileItJoinsHearsNothingAndLeavesTheMatch) {
  const std::string match = aki.create("pair");
  session->sent.clear();
  journal.disk = Disk::stalls;
  ask(request("join", {{"match", match}}));
  loops[0].post([this] { session->end(); });
  settle();
  journal.disk = Disk::works;
  pass(2 * limits::idle_match_stay);
  EXPECT_EQ(session->sent, "");
  EXPECT_EQ(host->matches_in_memory(), 0);
}

TEST_F(Sessions, EachRefusalIsReportedOnceWithItsCode) {
  ask(request("ping"));
  ask(request("resign"));
  ask(request("join", {{"match", "NONE"}}));
  session->receive({.too_long = true});
  EXPECT_THAT(session->refusals, testing::ElementsAre("bad_request", "not_found", "too_large"));
}

TEST_F(Sessions, APermitPassesOverAnyNumberOfClientsThatHungUpWhileTheyWaited) {
  Account& account = session->account();
  for (int permit = 0; permit < limits::open_requests_per_address; ++permit) ASSERT_TRUE(account.take_permit());
  auto gone = std::make_shared<Recorded>(host->services(), loops[0], "home");
  gone->sign_in({"id", "Gone"}, /*presence=*/false, /*heartbeats=*/false);
  gone->receive({R"({"type":"matches"})"});
  ASSERT_TRUE(gone->busy());
  gone.reset();
  // More than a stack could hold, if each passed the permit on by a call.
  for (int count = 0; count < 1'000'000; ++count) account.await_permit([] { return false; });
  session->sent.clear();
  ask(request("matches"));
  EXPECT_EQ(session->sent, "");
  account.give_back_permit();
  settle();
  EXPECT_EQ(json::parse(session->sent)["type"], "ok");
  EXPECT_TRUE(account.take_permit());
  EXPECT_FALSE(account.take_permit());
}

}  // namespace
}  // namespace fray::host
