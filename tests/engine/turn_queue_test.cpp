#include "fray/engine/world/turn_queue.hpp"

#include <random>
#include <set>

#include <gtest/gtest.h>

namespace fray::engine {
namespace {

TEST(TurnQueue, GivesBookingsInOrderWhetherTheyAreNearFarOrLate) {
  for (const int reach : {1, 3, 63, 64, 65, 200, 100'000}) {
    std::mt19937 random(reach);
    const auto below = [&](int bound) { return static_cast<int>(random() % bound); };
    TurnQueue queue;
    std::multiset<Booking> expected;
    Tick now = 0;
    for (int round = 0; round < 20'000; ++round) {
      // It fills and drains by turns.
      if (below(100) < (round / 500 % 2 == 0 ? 60 : 35)) {
        const Booking booking{now + below(reach + 1), static_cast<BookingKind>(below(4)), EntityId{1 + below(50)}};
        queue.push(booking);
        expected.insert(booking);
      } else if (!expected.empty()) {
        ASSERT_EQ(queue.top(), *expected.begin()) << "reach " << reach << ", round " << round;
        // The rules may look at a later booking, and then make an earlier one.
        if (below(3) == 0) continue;
        now = expected.begin()->tick;
        expected.erase(expected.begin());
        queue.pop();
      }
      ASSERT_EQ(queue.empty(), expected.empty());
    }
  }
}

}  // namespace
}  // namespace fray::engine
