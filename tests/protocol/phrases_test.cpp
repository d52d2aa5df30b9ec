#include <gtest/gtest.h>
#include <nlohmann/json.hpp>

#include "fray/protocol/phrases/interpreter.hpp"

namespace fray::protocol::phrases {
namespace {

using nlohmann::json;

class FieldsOnly final : public Context {
 public:
  explicit FieldsOnly(std::string_view fields) : fields_(json::parse(fields)) {}

  json field(std::string_view name) const override { return fields_.value(std::string(name), json()); }

 private:
  json fields_;
};

std::string filled(std::string_view text, std::string_view fields) { return fill(text, FieldsOnly(fields)); }

TEST(Phrases, APlaceholderShowsAFieldOrItsMember) {
  EXPECT_EQ(filled("{a} {b} {c} {d.e}.{f}{a.g}", R"({"a":"x","b":0,"c":[1,2],"d":{"e":true}})"), "x 0 [1,2] true.");
}

TEST(Phrases, FunctionsApplyFromLeftToRight) {
  EXPECT_EQ(filled("{item:title:capital}", R"({"item":"red_potion"})"), "Red potion");
  EXPECT_EQ(filled("{item:the}", R"({"item":"potion","title":"Elixir of Life"})"), "the Elixir of Life");
}

TEST(Phrases, NothingFalseZeroAndEmptyTextAreUnset) {
  for (const std::string value : {"null", "false", "0", R"("")"}) {
    EXPECT_EQ(filled("{a?set|unset}", R"({"a":)" + value + "}"), "unset") << value;
  }
  EXPECT_EQ(filled("{a?set|unset}", R"({"a":-1})"), "set");
}

TEST(Phrases, AConditionNeedsAllOfItsTests) {
  const std::string_view text = "{kind='a','b' !id=by?yes|no}";
  EXPECT_EQ(filled(text, R"({"kind":"b","id":1,"by":2})"), "yes");
  EXPECT_EQ(filled(text, R"({"kind":"c","id":1,"by":2})"), "no");
  EXPECT_EQ(filled(text, R"({"kind":"a","id":2,"by":2})"), "no");
}

TEST(Phrases, ChoicesNest) {
  const std::string_view text = "<{a?{b?both|first}|{b?second}}>";
  EXPECT_EQ(filled(text, R"({"a":1,"b":1})"), "<both>");
  EXPECT_EQ(filled(text, R"({"a":1})"), "<first>");
  EXPECT_EQ(filled(text, R"({"b":1})"), "<second>");
  EXPECT_EQ(filled(text, "{}"), "<>");
}

TEST(Phrases, AFieldIsNeverReadAsATemplate) {
  EXPECT_EQ(filled("{a?{a}|no}!", R"({"a":"{@factor}|{b?x}}","b":1})"), "{@factor}|{b?x}}!");
}

TEST(Phrases, OnlyModifiersThatDoMoreThanAddOrAbsorbAreCauses) {
  const std::string_view factor = R"({"m":[{"name":"might","does":"add","amount":9},
      {"name":"weak_spot","does":"multiply","amount":13}, {"name":"guard","does":"absorb","amount":8},
      {"name":"ward","title":"Holy Ward","does":"stop","amount":0}]})";
  EXPECT_EQ(filled("{m:causes}", factor), "Weak spot, Holy Ward");
  EXPECT_EQ(filled("{m:steps}", factor), "might add 9, weak_spot multiply 13, guard absorb 8, ward stop 0");
  EXPECT_EQ(filled("{m:causes}{m:steps}", "{}"), "");
}

TEST(Phrases, SilentAndUnknownEventsHaveNoSentence) {
  EXPECT_FALSE(sentence_for("tick", FieldsOnly(R"({"tick":1})")));
  EXPECT_FALSE(sentence_for("novelty", FieldsOnly("{}")));
  EXPECT_EQ(sentence_for("started", FieldsOnly("{}")).value().tone, Tone::notice);
}

}  // namespace
}  // namespace fray::protocol::phrases
