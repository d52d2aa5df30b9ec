#include <vector>

#include <gtest/gtest.h>

#include "fray/protocol/address.hpp"
#include "fray/protocol/framing.hpp"

namespace fray::protocol {
namespace {

using Lines = std::vector<std::string>;

// With a limit of four bytes a line, however the stream is cut into reads.
void expect_lines(std::string_view stream, const Lines& expected) {
  for (std::size_t read_bytes = 1; read_bytes <= stream.size(); ++read_bytes) {
    LineSplitter splitter(4);
    Lines lines;
    for (std::size_t at = 0; at < stream.size(); at += read_bytes) {
      splitter.feed(stream.substr(at, read_bytes));
      while (const auto line = splitter.next()) lines.emplace_back(line->too_long ? "(too long)" : line->text);
    }
    EXPECT_EQ(lines, expected) << "in reads of " << read_bytes;
  }
}

TEST(Framing, LinesEndInLfOrCrlf) { expect_lines("a\nbc\r\nd", {"a", "bc"}); }
TEST(Framing, BlankLinesAreSkipped) { expect_lines("\n\r\n \t\na\n", {"a"}); }
TEST(Framing, TheLineEndDoesNotCountTowardsTheLimit) { expect_lines("abcd\r\nabcd\n", {"abcd", "abcd"}); }
TEST(Framing, ALineThatNeverEndsIsToldOnce) { expect_lines(std::string(40, 'x'), {"(too long)"}); }

TEST(Framing, ALongLineDoesNotHarmTheNext) {
  expect_lines("abcde\na\nabcdefghijklmno\r\nb\n", {"(too long)", "a", "(too long)", "b"});
}

TEST(Address, IsAHostAndAPort) {
  EXPECT_EQ(parse_address("localhost:7777").host, "localhost");
  EXPECT_EQ(parse_address("localhost:65535").port, 65535);
  EXPECT_EQ(parse_address("127.0.0.1:0").text(), "127.0.0.1:0");
}

TEST(Address, HasAnIpv6HostInBrackets) {
  EXPECT_EQ(parse_address("[::1]:80").host, "::1");
  EXPECT_EQ(parse_address("[::1]:80").text(), "[::1]:80");
}

TEST(Address, MayAskForTls) {
  EXPECT_FALSE(parse_address("tls:80").tls);
  EXPECT_EQ(parse_address("tls://example.org:80").host, "example.org");
  EXPECT_EQ(parse_address("tls://[::1]:80").text(), "tls://[::1]:80");
}

TEST(Address, IsRefusedWithoutAHostOrAValidPort) {
  for (const char* text : {"", "host", "host:", ":80", "host:65536", "host:-1", "host:80x", "[::1]", "::1", "[]:80",
                           "tls://:80", "ws://host:80"}) {
    EXPECT_THROW(parse_address(text), std::invalid_argument) << text;
  }
}

}  // namespace
}  // namespace fray::protocol
