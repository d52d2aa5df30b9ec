#include <random>

#include <gmock/gmock.h>

#include "fray/simulate/tune/model.hpp"
#include "fray/simulate/tune/search.hpp"
#include "fray/simulate/tune/users.hpp"
#include "game.hpp"

namespace fray::simulate {
namespace {

using nlohmann::json;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;

// Three classes with one number each, and one more that does nothing. Each runs from -1 to 1, and is 0 at present.
Design three_classes() {
  Design design;
  for (const char* user : {"a", "b", "c", "a"}) {
    Varied& varied = design.varied.emplace_back(Varied{.present = 10, .classes = {user}});
    for (int place = -10; place <= 10; ++place) {
      varied.values.push_back(std::to_string(place));
      varied.offsets.push_back(place / 10.0);
    }
  }
  for (const auto& [own, rival] : {std::pair("a", "b"), {"a", "c"}, {"b", "c"}})
    design.add_goal({{Subject::matchup, own, rival}, 0.4, 0.6}, {"a", "b", "c"});
  return design;
}

// A game whose true rates are known. Class `a` is ahead of both others by `lead` logits.
class KnownGame final : public Trials {
 public:
  KnownGame(const Design& design, double lead) : design_(design), lead_(lead) {}

  double rate(int fixture, const Choice& choice) const {
    const auto strength = [&](const std::string& name) {
      return (name == "a" ? lead_ : 0) + (0.4 * (choice[name[0] - 'a'] - 10));
    };
    return rate_at(strength(design_.fixtures[fixture][0]) - strength(design_.fixtures[fixture][1]));
  }

  std::vector<Scores> play(Stage stage, std::span<const Batch> batches) override {
    std::vector<Scores> results;
    for (const Batch& batch : batches) {
      EXPECT_TRUE(is_valid(batch.choice));
      played[stage] += batch.matches;
      int wins = 0;
      for (int match = 0; match < batch.matches; ++match)
        wins += static_cast<double>(dice_()) < 0x1p32 * rate(batch.fixture, batch.choice) ? 1 : 0;
      const Fixture& pair = design_.fixtures[batch.fixture];
      results.push_back({{{Subject::matchup, pair[0], pair[1]}, {wins, batch.matches}},
                         {{Subject::matchup, pair[1], pair[0]}, {batch.matches - wins, batch.matches}}});
    }
    return results;
  }
  bool is_valid(const Choice& choice) override { return choice[0] >= least_first; }
  bool is_stopped() const override { return false; }
  void note(const Standing& /*standing*/) override {}

  std::map<Stage, int> played;
  int least_first = 0;

 private:
  const Design& design_;
  double lead_;
  std::mt19937 dice_{1};
};

TEST(Tuner, ChangesTheOneNumberThatIsNeededWithinItsBudget) {
  const Design design = three_classes();
  KnownGame game(design, 2);
  const Choice choice = search(design, {3000}, "1", game).choice;
  EXPECT_THAT(choice, ElementsAre(5, 10, 10, 10));
  EXPECT_LE(game.played[Stage::searching] + game.played[Stage::confirming], 3000);
}

TEST(Tuner, LeavesABalancedGameAloneAndStopsEarly) {
  const Design design = three_classes();
  KnownGame game(design, 0);
  EXPECT_EQ(search(design, {6000}, "1", game).choice, design.present());
  EXPECT_LT(game.played[Stage::searching], 3000);
}

TEST(Tuner, GoesAroundValuesThatThePackRefuses) {
  const Design design = three_classes();
  KnownGame game(design, 1.2);
  game.least_first = 10;
  const Choice choice = search(design, {3000, 3000}, "1", game).choice;
  for (int fixture = 0; fixture < 3; ++fixture) EXPECT_NEAR(game.rate(fixture, choice), 0.5, 0.1);
}

TEST(Tuner, FitsTheLevelAndTheSlopeOfExactEvidence) {
  const Design design = three_classes();
  const RateName name{Subject::matchup, "a", "b"};
  const RateName reverse{Subject::matchup, "b", "a"};
  // Odds of 1 to 1 at present, and 4 to 1 half a unit up, so 16 to 1 at the end.
  const Evidence evidence{{{0, design.present()}, {{name, {40'000, 100'000}}, {reverse, {40'000, 100'000}}}},
                          {{0, {15, 10, 10, 10}}, {{name, {70'000, 100'000}}, {reverse, {10'000, 100'000}}}}};
  Model model(design);
  model.fit(evidence, design.present(), 100);
  EXPECT_NEAR(model.estimate(0, {20, 10, 10, 10}).mean, std::log(16), 0.15);
  EXPECT_NEAR(model.estimate(0, design.present()).variance, 1 / (100'000 * 0.25), 1e-7);
  EXPECT_NEAR(model.undecided(0), 0.2, 0.001);
}

TEST(Tuner, BelievesTheMatchesOfAChoiceOverTheLine) {
  Design design = three_classes();
  for (double& offset : design.varied[0].offsets) offset /= 5;
  const RateName name{Subject::matchup, "a", "b"};
  const RateName reverse{Subject::matchup, "b", "a"};
  // No likely slope explains such a jump between neighbours.
  const Choice next{11, 10, 10, 10};
  const Evidence evidence{{{0, design.present()}, {{name, {60, 200}}, {reverse, {140, 200}}}},
                          {{0, next}, {{name, {110, 200}}, {reverse, {90, 200}}}}};
  Model model(design);
  model.fit(evidence, design.present(), 2);
  EXPECT_NEAR(rate_at(model.estimate(0, design.present()).mean), 0.30, 0.04);
  EXPECT_NEAR(rate_at(model.estimate(0, next).mean), 0.55, 0.04);
}

TEST(Tuner, KnowsWhichClassesANumberCanAffect) {
  const Plan plan{.pack = content::load_pack(kit::source_path("server/packs/arena")), .scenario = "skirmish"};
  EXPECT_THAT(classes_that_use("/actors/wolf/hp", plan), ElementsAre("warden"));
  EXPECT_THAT(classes_that_use("/actors/vanguard/hp", plan), ElementsAre("vanguard"));
  EXPECT_THAT(classes_that_use("/statuses/bleeding/turns", plan), ElementsAre("duelist"));
  EXPECT_THAT(classes_that_use("/items/laurel/effects", plan), IsEmpty());
  EXPECT_THAT(classes_that_use("/resources/focus/max", plan), IsEmpty());
}

class TuneCommand : public testing::Test {
 protected:
  TuneCommand() {
    folder_.write(
        "pack.json",
        "// Too easy.\r\n" +
            game(R"("actors": {"giant": {"attack": "d8", "critical": "5%"}, "dwarf": {"attack": "d8"}})").dump(2));
  }

  kit::Finished run(const std::string& command, std::vector<std::string> flags) const {
    flags.insert(flags.begin(), {command, "bout", "--pack", folder_.path(), "--bots", "basic"});
    return kit::run_fray(flags);
  }

  kit::TempFolder folder_;
};

TEST_F(TuneCommand, PrintsAPatchThatMeetsTheTargetAtAnyThreadCount) {
  const auto tune = [&](const char* threads) {
    return run("tune", {"--vary", "/actors/dwarf/hp=10..80", "--vary", "/actors/dwarf/move_cost=500..1500:100",
                        "--target", "matchups=35..65", "--budget", "500", "--threads", threads});
  };
  const kit::Finished done = tune("1");
  ASSERT_EQ(done.status, 0) << done.out << done.err;
  EXPECT_EQ(tune("3").out, done.out);
  EXPECT_THAT(done.err, HasSubstr("Round 1 of"));
  EXPECT_THAT(done.out, testing::ContainsRegex("As flags: --set /actors/dwarf/hp=[0-9]+\n"));
  ASSERT_EQ(kit::run({"git", "-C", folder_.path(), "apply", folder_.write("tuned.patch", done.out)}).status, 0);
  EXPECT_THAT(kit::read_whole(folder_ / "pack.json"), testing::StartsWith("// Too easy.\r\n"));
  const json report = json::parse(run("simulate", {"--matches", "600", "--json"}).out);
  EXPECT_NEAR(report.at("matchups").at(0).at("rate").get<double>(), 0.5, 0.15);
}

TEST_F(TuneCommand, SaysSoWhenItMisses) {
  const kit::Finished done = run("tune", {"--vary", "/actors/dwarf/hp=18..22", "--target", "team:red=45..55",
                                          "--classes", "giant,dwarf", "--budget", "100", "--json"});
  const json report = json::parse(done.out);
  EXPECT_EQ(std::tuple(done.status, report.at("met"), report.at("targets").at(0).at("verdict")),
            std::tuple(1, json(false), json("missed")));
}

TEST_F(TuneCommand, SaysWhatIsWrongWithItsFlags) {
  const std::string hp = "/actors/dwarf/hp=10..30";
  const std::string all = "classes=40..60";
  for (const auto& [vary, target, message] : std::vector<std::array<std::string, 3>>{
           {hp, "class:gaint=40..60", R"(unknown class "gaint"; did you mean "giant"?)"},
           {hp, "matchup=40..60", "write matchup:NAME for one, or matchups for all"},
           {hp, "taem:red=40..60", R"(did you mean "team"?)"},
           {hp, "teams=50", "a rising range of percentages"},
           {hp, "teams=0.4..0.6", "a target is in percent"},
           {"/actors/dwarf/hp=0..30", all, "with /actors/dwarf/hp=0, the pack is not valid"},
           {"/actors/dwarf/hp=20", all, "only the present value"},
           {"/actors/dwarf/attack=1..9", all, R"(the present value is "d8")"},
           {"/actors/giant/critical=1..9", all, R"(the present value is "5%")"},
           {"/actors/dwarf/attack=d4,d6", all, "with the present one, d8, among them"},
           {"/actors/dwarf/sight=1..9", all, "give it with --set"},
           {hp, all, "a --budget of at least 40"}}) {
    const kit::Finished done = run("tune", {"--vary", vary, "--target", target, "--budget", "10"});
    EXPECT_EQ(std::pair(done.status, done.out), std::pair(2, std::string())) << message;
    EXPECT_THAT(done.err, HasSubstr(message));
  }
}

}  // namespace
}  // namespace fray::simulate
