#include "fray/net/text_frames.hpp"

#include <gtest/gtest.h>

namespace fray::net {
namespace {

using namespace std::string_literals;

TEST(TextFrames, ALengthTakesOneByteUpTo125AndThenThree) {
  const std::string shorter(125, 'a');
  const std::string longer(126, 'b');
  const std::string longest(1023, 'c');
  const std::string lines = shorter + '\n' + longer + '\n' + longest + '\n';
  const TextFrames frames = frame_lines(lines, 1024);
  EXPECT_EQ(frames.bytes, "\x81\x7d" + shorter + "\x81\x7e\x00\x7e"s + longer + "\x81\x7e\x03\xff" + longest);
  EXPECT_EQ(frames.line_bytes, lines.size());
}

TEST(TextFrames, StopBeforeALineThatIsTooLong) {
  EXPECT_EQ(frame_lines("{}\n1234\n{}\n", 4).line_bytes, 3);
  EXPECT_EQ(frame_lines("1234\n{}\n", 4).bytes, "");
}

TEST(TextFrames, CarryOnlyWholeLinesUpToTheirLimit) {
  std::string lines;
  while (lines.size() < 2 * most_framed_bytes) lines += "{}\n";
  EXPECT_EQ(frame_lines(lines, 1024).line_bytes, most_framed_bytes / 3 * 3);
}

}  // namespace
}  // namespace fray::net
