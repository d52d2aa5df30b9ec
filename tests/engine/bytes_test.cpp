#include "fray/engine/model/bytes.hpp"

#include <limits>
#include <string>

#include <gtest/gtest.h>

namespace fray::engine {
namespace {

TEST(Bytes, NumbersAndTextComeBackWhereverTheBufferGrows) {
  constexpr std::int64_t least = std::numeric_limits<std::int64_t>::min();
  constexpr std::int64_t most = std::numeric_limits<std::int64_t>::max();
  for (std::size_t length = 0; length < 1100; ++length) {
    const std::string text(length, 'x');
    ByteWriter writer;
    for (int round = 0; round < 3; ++round) {
      writer.put_text(text);
      writer.put_numbers(least, most, least);
      for (const int number : {-1, 0, 63, 64}) writer.put_number(number);
    }
    ByteReader reader(writer.bytes());
    for (int round = 0; round < 3; ++round) {
      ASSERT_EQ(reader.take_text(), text);
      for (const std::int64_t number : std::array<std::int64_t, 7>{least, most, least, -1, 0, 63, 64})
        ASSERT_EQ(reader.take_number(), number);
    }
    EXPECT_TRUE(reader.at_end());
  }
}

}  // namespace
}  // namespace fray::engine
