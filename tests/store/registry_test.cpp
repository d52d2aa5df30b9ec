#include "fray/store/registry.hpp"

#include <gmock/gmock.h>

#include "entries.hpp"
#include "postgres.hpp"

namespace fray::store {
namespace {

using testing::ElementsAre;
using testing::UnorderedElementsAre;
using enum Claim::Outcome;

constexpr std::chrono::hours long_term{1};

class SharedStore : public testing::TestWithParam<std::string> {
 protected:
  Claim claim(const std::string& match, NodeId node) { return registry.claim({&match, 1}, node).at(0); }

  void write(Entry entry, Fence fence) {
    entry.fence = fence;
    commit(*store, {entry});
  }

  void expire(NodeId node) {
    registry.renew(node, {});
    registry.call_roll();
  }

  kit::TempFolder folder;
  std::unique_ptr<Store> store = open_empty(GetParam(), folder);
  Registry& registry = *store->registry();
  NodeId one = registry.enlist("one:1", long_term);
  NodeId two = registry.enlist("two:2", long_term);
};

INSTANTIATE_TEST_SUITE_P(Stores, SharedStore, testing::Values("memory", "postgres"),
                         [](const auto& kind) { return kind.param; });

TEST_P(SharedStore, ALeaseThatHasEndedIsNeverRenewed) {
  EXPECT_TRUE(registry.renew(one, {}));
  EXPECT_THAT(registry.call_roll(), ElementsAre(Node{one, "one:1", true}, Node{two, "two:2", false}));
  EXPECT_FALSE(registry.renew(one, long_term));
  registry.retire(two);
  EXPECT_FALSE(registry.renew(two, long_term));
  EXPECT_GT(registry.enlist("one:1", long_term), two);
}

TEST_P(SharedStore, AMatchIsItsCreatorsWhileThatNodeLives) {
  write(creation("A"), {one});
  commit(*store, {creation("B")});
  const std::vector<Claim> claims = registry.claim(std::vector<std::string>{"C", "B", "A"}, two);
  EXPECT_EQ(claims.at(0).outcome, missing);
  EXPECT_EQ(claims.at(1).outcome, granted);
  EXPECT_EQ(claims.at(2).outcome, taken);
  EXPECT_EQ(claims.at(2).owner, (Node{one, "one:1"}));
  expire(one);
  EXPECT_EQ(claim("A", two).outcome, granted);
}

TEST_P(SharedStore, AnEndedNodeIsGrantedNothing) {
  commit(*store, {creation("A")});
  expire(one);
  EXPECT_EQ(claim("A", one).outcome, taken);
  EXPECT_EQ(claim("A", one).owner.id, 0);
}

TEST_P(SharedStore, AFormerOwnerCanWriteNothingEvenBeforeTheNewOneHas) {
  write(creation("A"), {one});
  expire(one);
  const Fence fence = claim("A", two).fence;
  EXPECT_THROW(write(steps("A", 0, {"stale"}), {one}), StoreError);
  EXPECT_THROW(write({.match = "A", .roster = "stale"}, {one}), StoreError);
  write(steps("A", 0, {"fresh"}), fence);
  EXPECT_THAT(inputs(*store, "A"), ElementsAre("fresh"));
  EXPECT_EQ(store->load("A", From::start).value().roster, "");
}

TEST_P(SharedStore, ClaimingAgainShutsOutTheOwnersOwnCommitThatIsStillOnItsWay) {
  write(creation("A"), {one});
  const Fence earlier = claim("A", one).fence;
  EXPECT_GT(claim("A", one).fence.epoch, earlier.epoch);
  EXPECT_THROW(write(steps("A", 0, {"late"}), earlier), StoreError);
}

TEST_P(SharedStore, AReleaseCountsOnlyUnderTheLatestFence) {
  write(creation("A"), {one});
  const Fence fence = claim("A", one).fence;
  registry.release(std::vector<Holding>{{"A", {one}}, {"gone", fence}});
  EXPECT_EQ(claim("A", two).outcome, taken);
  registry.release(std::vector<Holding>{{"A", fence}});
  EXPECT_THROW(write(steps("A", 0, {"late"}), fence), StoreError);
  EXPECT_EQ(claim("A", two).outcome, granted);
}

TEST_P(SharedStore, OrphansAreWhatAnEndedNodeStillHeld) {
  for (const char* match : {"A", "B", "C"}) write(creation(match), {one});
  write(creation("D"), {two});
  registry.release(std::vector<Holding>{{"C", {one}}});
  EXPECT_THAT(registry.orphans(9), ElementsAre());
  registry.retire(one);
  EXPECT_THAT(registry.orphans(9), UnorderedElementsAre("A", "B"));
  EXPECT_EQ(registry.orphans(1).size(), 1);
  claim("A", two);
  EXPECT_THAT(registry.orphans(9), ElementsAre("B"));
}

TEST_P(SharedStore, AnAgreedValueIsReplacedOnlyByOneWhoKnowsIt) {
  EXPECT_EQ(registry.agree("next", "", "A", long_term), "A");
  EXPECT_EQ(registry.agree("next", "", "B", long_term), "A");
  EXPECT_EQ(registry.agree("next", "A", "C", long_term), "C");
  EXPECT_EQ(registry.agree("next", "A", "D", long_term), "C");
}

TEST_P(SharedStore, AnAgreedValueLastsForItsTerm) {
  EXPECT_EQ(registry.agree("next", "", "A", {}), "A");
  EXPECT_EQ(registry.agree("next", "", "B", long_term), "B");
}

}  // namespace
}  // namespace fray::store
