#include "fray/net/outbox.hpp"

#include <random>

#include <gtest/gtest.h>

namespace fray::net {
namespace {

TEST(Outbox, GivesEveryByteInOrderHoweverItIsWritten) {
  std::mt19937 random(1);
  Outbox outbox;
  std::string added;
  std::string written;
  for (int round = 0; round < 2000; ++round) {
    const std::string_view next = outbox.next();
    const std::string lines(random() % 3 == 0 ? 10'000 : random() % 40, static_cast<char>('a' + (round % 26)));
    added += lines;
    const auto way = random() % 3;
    if (way == 0) outbox.add(lines);
    if (way == 1) outbox.add(std::make_shared<const std::string>(lines));
    if (way == 2) outbox.adopt(lines);
    const std::string_view part = next.substr(0, random() % 8000);
    written += part;
    outbox.remove(part.size());
    ASSERT_EQ(outbox.bytes(), added.size() - written.size());
  }
  for (; !outbox.empty(); outbox.remove(outbox.next().size())) written += outbox.next();
  EXPECT_EQ(written, added);
}

TEST(Outbox, DoesNotCopyALargeMessage) {
  const auto lines = std::make_shared<const std::string>(100'000, 'x');
  Outbox outbox;
  outbox.add(lines);
  EXPECT_EQ(outbox.next().data(), lines->data());
}

}  // namespace
}  // namespace fray::net
