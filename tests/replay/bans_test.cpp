#include <regex>

#include <gmock/gmock.h>

#include "fray/kit/paths.hpp"
#include "fray/support/text.hpp"

// What may differ between runs, compilers, standard libraries or processors stays out of the engine.
namespace fray {
namespace {

struct Ban {
  const char* what;
  const char* pattern;
  // That the pattern must find.
  const char* example;
};

constexpr auto bans = std::to_array<Ban>({
    {"a clock",
     R"(chrono|<ctime>|time\.h|_clock\b|\b(clock_gettime|gettimeofday)\b|\b(time|clock) *\((0|nullptr|NULL)?\))",
     "auto now = std::time(nullptr);"},
    {"a float",
     R"(\b(float|double)\b|<cmath>|math\.h|\b\d+\.\d*|\B\.\d|\b\d+e[-+]?\d|std::(sqrt|pow|floor|ceil|round|hypot|sin|cos|atan2)\b)",
     "hp = hp * 0.5;"},
    {"an unordered container", R"(unordered_|std::hash\b)", "std::unordered_map<int, int> by_id;"},
    {"the standard library's randomness",
     R"(<random>|_distribution\b|mt19937|random_device|(std|ranges)::((random_)?shuffle|sample)\b|\b(s?rand|randombytes\w*) *\()",
     "std::uniform_int_distribution<int> die;"},
    {"an order that the library chooses", R"(nth_element|::partition\b)", "std::ranges::nth_element(foes, middle);"},
    {"an address as a number", R"(u?intptr_t|std::(map|set)<[^,>]*\*)", "std::set<const Entity*> hit;"},
    {"the outside world", R"(<(thread|mutex|fstream|iostream|filesystem|locale)>|\bgetenv\b|thread_local)",
     "#include <thread>"},
});

std::string code_in(std::string_view line) {
  static const std::regex text_or_comment(R"("([^"\\]|\\.)*"|//.*)");
  return std::regex_replace(std::string(line), text_or_comment, "");
}

std::string broken_by(std::string_view line) {
  static const std::vector<std::regex> patterns = [] {
    std::vector<std::regex> compiled(bans.size());
    std::ranges::transform(bans, compiled.begin(), [](const Ban& ban) { return std::regex(ban.pattern); });
    return compiled;
  }();
  const std::string code = code_in(line);
  for (std::size_t index = 0; index < bans.size(); ++index) {
    if (std::regex_search(code, patterns[index])) return bans[index].what;
  }
  return "";
}

TEST(Bans, EachFindsItsExampleButNotInTextOrComments) {
  for (const Ban& ban : bans) EXPECT_EQ(broken_by(ban.example), ban.what);
  EXPECT_EQ(broken_by(R"(refuse("a double cast");  // 1.5 times)"), "");
}

TEST(Bans, TheEngineBreaksNone) {
  int files = 0;
  for (const auto& entry : std::filesystem::recursive_directory_iterator(kit::source_path("server/engine"))) {
    if (entry.path().extension() != ".cpp" && entry.path().extension() != ".hpp") continue;
    ++files;
    const std::string source = kit::read_whole(entry.path());
    for (const std::string_view line : split_lines(source))
      EXPECT_EQ(broken_by(line), "") << entry.path() << ": " << line;
  }
  EXPECT_GT(files, 50);
}

}  // namespace
}  // namespace fray
