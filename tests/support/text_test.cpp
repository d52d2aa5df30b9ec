#include "fray/support/text.hpp"

#include <array>

#include <gtest/gtest.h>

namespace fray {
namespace {

TEST(Text, QuotingEscapesWhatATerminalWouldObey) {
  EXPECT_EQ(quote("a\"b\n\x1b[2J"), R"("a\"b\n\x1b[2J")");
  EXPECT_EQ(quote("\xc2\x9b"), R"("\x9b")");
}

TEST(Text, QuotingKeepsOtherScriptsAndFormatSigns) { EXPECT_EQ(quote("竜 🐉 %s {}"), "\"竜 🐉 %s {}\""); }

TEST(Text, QuotingCutsLongTextShort) { EXPECT_EQ(quote(std::string(500, 'a')), '"' + std::string(80, 'a') + "\"..."); }

TEST(Text, QuotingNeverCutsACharacterInTwo) {
  EXPECT_EQ(quote(std::string(79, 'a') + "竜"), '"' + std::string(79, 'a') + "\"...");
}

TEST(Text, AnyBytesComeOutAsPrintableUtf8) {
  constexpr std::string_view bytes = "a\"\\\x1b\x80\x9b\xa0\xc0\xc2\xe7\xed\xf0\xf4\xff";
  for (const char first : bytes) {
    for (const char second : bytes) {
      for (const char third : bytes) {
        for (const char* tail : {"", "\x80", "tail"}) {
          const std::string text = std::string{first, second, third} + tail;
          const std::string shown = quote(text) + printable(text);
          ASSERT_TRUE(is_utf8(shown) && !has_control_characters(shown)) << testing::PrintToString(text);
        }
      }
    }
  }
}

TEST(Text, PrintableLeavesQuotesAndBackslashesAlone) { EXPECT_EQ(printable("C:\\\"a\"\t"), R"(C:\"a"\t)"); }

TEST(Text, MalformedUtf8IsRecognised) {
  EXPECT_TRUE(is_utf8("é竜🐉"));
  for (const char* text : {"\xe9", "\x80", "\xc0\x80", "\xed\xa0\x80", "\xf4\x90\x80\x80"}) EXPECT_FALSE(is_utf8(text));
}

TEST(Text, ControlCharactersIncludeTheC1Range) {
  for (const char* text : {"a\n", "\x7f", "\xc2\x85"}) EXPECT_TRUE(has_control_characters(text));
  EXPECT_FALSE(has_control_characters("© … 竜"));
}

TEST(Text, LinesEndInLfCrlfOrCr) {
  EXPECT_EQ(split_lines("a\nb\r\n\r\nc\rd\n"), (std::vector<std::string_view>{"a", "b", "", "c", "d"}));
}

TEST(Text, AnUnknownNameGetsAGuessOrElseTheChoices) {
  constexpr std::array<std::string_view, 2> known{"fireball", "mend"};
  EXPECT_EQ(unknown_name("skill", "FIREBAL", known), R"(unknown skill "FIREBAL"; did you mean "fireball"?)");
  EXPECT_EQ(unknown_name("skill", "zap", known), R"(unknown skill "zap"; expected one of: fireball, mend)");
  EXPECT_EQ(unknown_name("skill", "zap", {}), R"(unknown skill "zap")");
}

}  // namespace
}  // namespace fray
