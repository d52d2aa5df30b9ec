#include <set>

#include "../clients/app_rig.hpp"
#include "fray/scene/scene.hpp"

namespace fray::sdl {
namespace {

// A match as the least window shows it.
class SmallWindow {
 public:
  explicit SmallWindow(ui::App& app) {
    Scene scene(app);
    scene.refresh({}, false, {});
    canvas_.begin(size, 1);
    scene.draw(canvas_, {});
    drawn_ = words_drawn();
  }

  // In any size. Each word has its own place in the atlas, which a word that is cut short does not use.
  bool shows(std::string_view text) {
    for (const Face face : {Face::regular, Face::bold}) {
      for (int points = 9; points <= 14; ++points) {
        canvas_.begin(size, 1);
        canvas_.text(text, canvas_.bounds(), {real(points), face}, {});
        if (std::ranges::includes(drawn_, words_drawn())) return true;
      }
    }
    return false;
  }

 private:
  static constexpr Point size{800, 540};

  std::set<std::pair<float, float>> words_drawn() const {
    std::set<std::pair<float, float>> corners;
    for (const Layer& layer : canvas_.layers()) {
      for (const Vertex& vertex : layer.quads[static_cast<int>(Sheet::atlas)])
        corners.emplace(vertex.source.x, vertex.source.y);
    }
    return corners;
  }

  Fonts fonts_{""};
  Canvas canvas_{fonts_, 2048};
  std::set<std::pair<float, float>> drawn_;
};

TEST(Layout, NoSpriteReachesPastItsTileset) {
  Fonts fonts("");
  Canvas canvas(fonts, 256);
  for (int side = 1; side <= 64; ++side) {
    canvas.begin({100, 100}, 1);
    canvas.use_tileset(side, side);
    canvas.sprite((side * side) - 1, canvas.bounds());
    const Point corner = canvas.layers().front().quads[static_cast<int>(Sheet::tileset)].at(2).source;
    EXPECT_EQ(corner, (Point{1, 1})) << side;
  }
}

TEST(Layout, TheLeastWindowLosesNoNameOfAHeroOrASkill) {
  const kit::Server server({"--store", "memory", "--pack", kit::source_path("server/packs/dungeon"), "--pack",
                            kit::source_path("server/packs/expedition")});
  for (const std::string scenario : {"trek", "descent"}) {
    ui::Player aki(
        ui::Settings{.address = server.address(), .create = scenario, .class_name = scenario == "trek" ? "" : "mage"});
    if (!aki.shows_match()) aki.pick("Add bots");
    aki.await([&] { return aki.shows_match(); });
    SmallWindow window(aki);
    const ui::Hud hud = aki.hud();
    EXPECT_GE(hud.friends.size(), 4);
    for (const ui::Fighter& hero : hud.friends) {
      EXPECT_TRUE(window.shows(hero.name)) << hero.name;
      for (const ui::Slot& skill : hero.selected ? hud.skills : hero.skills)
        EXPECT_TRUE(window.shows(skill.title)) << skill.title;
    }
    EXPECT_FALSE(window.shows("Nobody"));
  }
}

TEST(Layout, TheLeastWindowShowsEachCardWithItsTextAndEachPileAndIntent) {
  const kit::Server server({"--store", "memory", "--pack", kit::source_path("tests/clients/belongings")});
  ui::Player aki(ui::Settings{.address = server.address(), .create = "cards"});
  aki.type();
  SmallWindow window(aki);
  const ui::Hand hand = aki.hud().hand.value();
  EXPECT_EQ(hand.cards.size(), 5);
  for (const ui::Slot& card : hand.cards) {
    EXPECT_TRUE(window.shows(card.title)) << card.title;
    EXPECT_TRUE(window.shows(card.text)) << card.text;
  }
  for (const char* text : {"Deck", "Discard", "Intent: croak", "Weather: rain", "Tally stone", "End turn"})
    EXPECT_TRUE(window.shows(text)) << text;
}

using LayoutInRounds = ui::RoundsRig;

TEST_F(LayoutInRounds, TheLeastWindowShowsAForecastAndTheTerrain) {
  ui::Player aki(paced(creating("field")));
  aki.type(U"l");
  EXPECT_TRUE(SmallWindow(aki).shows("Forest: cost 3. Slow going."));
  aki.type(U"jl\nf");
  SmallWindow window(aki);
  for (const char* text : {"30 → 25", "14 → 6", "100%", "Knight", "Guard"}) EXPECT_TRUE(window.shows(text)) << text;
}

}  // namespace
}  // namespace fray::sdl
