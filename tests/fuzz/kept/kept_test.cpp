#include <algorithm>

#include <gtest/gtest.h>

#include "fray/fuzz/targets.hpp"
#include "fray/kit/paths.hpp"

namespace fray::fuzz {
namespace {

class Fuzzed : public testing::TestWithParam<Target> {};

// A fuzzer that starts from refused inputs never gets past the first check.
TEST_P(Fuzzed, ItsSamplesAreAccepted) {
  const std::vector<std::string> samples = GetParam().samples();
  ASSERT_FALSE(samples.empty());
  for (const std::string& sample : samples) EXPECT_TRUE(GetParam().run(sample)) << sample.substr(0, 300);
  EXPECT_FALSE(GetParam().run("{nonsense"));
}

INSTANTIATE_TEST_SUITE_P(, Fuzzed, testing::ValuesIn(targets),
                         [](const auto& test) { return std::string(test.param.name); });

TEST(Findings, DoNoHarmAnyMore) {
  for (const auto& folder : std::filesystem::directory_iterator(kit::source_path("tests/fuzz/findings"))) {
    const auto* target = std::ranges::find(targets, folder.path().filename().string(), &Target::name);
    ASSERT_NE(target, targets.end()) << folder;
    for (const auto& file : std::filesystem::directory_iterator(folder)) {
      EXPECT_NO_THROW(target->run(kit::read_whole(file))) << file;
    }
  }
}

}  // namespace
}  // namespace fray::fuzz
