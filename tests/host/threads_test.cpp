#include <gmock/gmock.h>

#include "fakes.hpp"
#include "fray/host/budget/accounts.hpp"
#include "fray/host/match/audience.hpp"
#include "fray/net/movable_loop.hpp"

namespace fray::host {
namespace {

using testing::ElementsAre;

class Moving : public testing::Test {
 protected:
  Loop::Task note(const std::string& what) {
    return [this, what] { ran.push_back(what + (old_home.is_current() ? " in old" : " in new")); };
  }

  void move() {
    old_home.post([this] { loop->move_to(new_queue, note("arrive")); });
    old_home.run_one();
  }

  void settle() {
    while (new_home.run_one() || old_home.run_one()) {
    }
  }

  FakeLoop old_home;
  FakeLoop new_home;
  Accounts accounts{{}, 2};
  FairQueue old_queue{old_home, accounts.totals()};
  FairQueue new_queue{new_home, accounts.totals()};
  std::shared_ptr<net::MovableLoop> loop =
      std::make_shared<net::MovableLoop>(old_queue, std::make_shared<Share>(accounts.own()));
  std::vector<std::string> ran;
};

TEST_F(Moving, NoCallOvertakesATaskThatWaits) {
  old_home.post([this] {
    loop->post(note("first"));
    loop->move_to(new_queue, note("arrive"));
    loop->dispatch(note("second"));
  });
  old_home.run_one();
  new_home.post([this] { loop->dispatch(note("third")); });
  settle();
  EXPECT_THAT(ran, ElementsAre("first in old", "arrive in new", "second in new", "third in new"));
}

TEST_F(Moving, AfterwardsItsNewThreadCallsItDirectly) {
  move();
  settle();
  new_home.post([this] { loop->dispatch(note("call")); });
  new_home.run_one();
  EXPECT_THAT(ran, ElementsAre("arrive in new", "call in new"));
}

TEST_F(Moving, AnEarlierTimerFollowsIt) {
  loop->at(loop->now() + std::chrono::seconds(1), note("timer"));
  move();
  settle();
  old_home.pass(std::chrono::seconds(1));
  settle();
  EXPECT_THAT(ran, ElementsAre("arrive in new", "timer in new"));
}

TEST_F(Moving, ATaskThatKeepsPostingItselfLetsOthersRun) {
  int runs = 0;
  const Loop::Task again = [&] {
    new_home.pass(std::chrono::microseconds(200));
    if (++runs < 1000) loop->post(again);
  };
  move();
  loop->post(again);
  old_home.run_one();
  new_home.post([&] { EXPECT_LT(runs, 10); });
  settle();
  EXPECT_EQ(runs, 1000);
}

class Onlooker final : public Peer {
 public:
  explicit Onlooker(Loop& home) : Peer(home, nullptr) {}

  const Player* who() const override { return nullptr; }
  void hear(const std::string& /*match*/, const SharedLines& lines) override { copy = lines->data(); }
  void hear_alone(const std::string& /*match*/, std::string /*lines*/) override { ADD_FAILURE(); }
  void answer(const Answer& /*answer*/) override {}
  void displace(const std::string& /*match*/) override {}
  void match_moved(const std::string& /*match*/) override {}

  const char* copy = nullptr;
};

TEST(Audience, AThousandSpectatorsShareOneEncoding) {
  FakeLoop elsewhere;
  const std::string match = "M";
  Audience audience(match);
  std::vector<std::shared_ptr<Onlooker>> spectators;
  for (int count = 0; count < 1000; ++count) {
    audience.add(spectators.emplace_back(std::make_shared<Onlooker>(elsewhere)), {}, 0, 0);
  }
  int encodings = 0;
  audience.hold([&](Place /*place*/, std::string& held) { held = std::to_string(++encodings); });
  audience.release();
  while (elsewhere.run_one()) {
  }
  EXPECT_EQ(encodings, 1);
  ASSERT_NE(spectators.front()->copy, nullptr);
  EXPECT_EQ(std::ranges::count(spectators, spectators.front()->copy, &Onlooker::copy), 1000);
}

}  // namespace
}  // namespace fray::host
