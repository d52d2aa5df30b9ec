#include <cstdint>
#include <limits>

#include <gtest/gtest.h>

#include "fray/kit/paths.hpp"
#include "fray/support/files.hpp"
#include "fray/support/json_writer.hpp"

namespace fray {
namespace {

std::string as_json(const auto& value) {
  std::string text;
  JsonWriter(text).value(value);
  return text;
}

TEST(JsonWriter, PutsCommasBetweenValuesButNotBetweenLines) {
  std::string text;
  JsonWriter out(text);
  out.line([&] {
    out.key("a").array([] {});
    out.key("b").array(std::array{1, 2}, [&](int item) { out.object([&] { out.field("n", item); }); });
    out.text_key("\"").raw("{}");
  });
  out.line([&] { out.field("c", std::nullopt); });
  EXPECT_EQ(text, R"({"a":[],"b":[{"n":1},{"n":2}],"\"":{}})"
                  "\n"
                  R"({"c":null})"
                  "\n");
}

TEST(JsonWriter, WritesFlagsAndTheWidestNumbers) {
  EXPECT_EQ(as_json(true), "true");
  EXPECT_EQ(as_json(std::numeric_limits<std::int64_t>::min()), "-9223372036854775808");
  EXPECT_EQ(as_json(std::numeric_limits<std::uint64_t>::max()), "18446744073709551615");
}

TEST(JsonWriter, EscapesTextAndReplacesWhatIsNotUtf8) {
  EXPECT_EQ(as_json("a\"\\\n\x1b竜"), R"("a\"\\\n\u001b竜")");
  EXPECT_EQ(as_json("a\xff"), "\"a\xef\xbf\xbd\"");
}

TEST(Files, ReplacingLeavesOnlyTheNewFile) {
  const kit::TempFolder folder;
  const std::string path = folder.write("file", "the old content");
  replace_file(path, "new");
  EXPECT_EQ(read_file(path, 100), "new");
  EXPECT_EQ(std::distance(std::filesystem::directory_iterator(folder.path()), {}), 1);
}

TEST(Files, ReadingStopsAtTheLimit) { EXPECT_EQ(read_file(kit::TempFolder().write("file", "abcdef"), 4), "abcd"); }

TEST(Files, AFolderOrAMissingPathIsAFileError) {
  const kit::TempFolder folder;
  EXPECT_THROW(read_file(folder.path(), 1), FileError);
  EXPECT_THROW(read_file(folder / "missing", 1), FileError);
  EXPECT_THROW(replace_file(folder / "missing/file", ""), FileError);
}

}  // namespace
}  // namespace fray
