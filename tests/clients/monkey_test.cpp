#include <random>

#include "app_rig.hpp"

namespace fray::client::ui {
namespace {

constexpr int inputs = 300;

void press_or_point(Player& player, std::mt19937& dice) {
  constexpr std::u32string_view keys =
      U"hjklyubnhjklyubn.1234567890cfeg<>rxizomtpasdvWRL?wFP!:MSDEOX[]\t\t\n\n\n\b\x1b\x1b";
  const auto roll = [&](std::size_t sides) { return static_cast<int>(dice() % sides); };
  // Pointers stray: these reach outside the map, and name entities that are not there.
  const protocol::Cell cell{roll(20) - 3, roll(14) - 3};
  const std::array<std::function<void()>, 10> pointing{
      [&] { player.hover(cell); },
      [&] { player.click(cell); },
      [&] { player.ping(cell); },
      [&] { player.hover_entity(cell[0]); },
      [&] { player.click_entity(cell[0]); },
      [&] { player.select(cell[0]); },
      [&] { player.cancel(cell[0], cell[1] + 3); },
      [&] { player.use_slot(cell[0], cell[1]); },
      [&] { player.hover_slot(cell[0], cell[1]); },
      [&] { player.open_zone(cell[0], cell[1]); },
  };
  roll(5) == 0 ? pointing[roll(pointing.size())]() : player.press(keys[roll(keys.size())]);
  player.type();
}

void expect_drawable(const Player& player) {
  const std::optional<Menu> menu = player.menu();
  ASSERT_TRUE(menu || player.shows_match());
  if (menu && std::ranges::any_of(menu->rows, &Row::is_selectable)) {
    EXPECT_TRUE(menu->rows.at(menu->selected).is_selectable());
  }
  if (!player.shows_match()) return;
  EXPECT_FALSE(player.hud().hints.empty());
  if (const std::optional<Board> board = player.board()) {
    EXPECT_EQ(board->marks.size(), board->floor.size[0] * board->floor.size[1]);
    EXPECT_TRUE(board->contains(board->focus));
  }
}

TEST(Monkey, AnyKeysAndClicksInAnyGameLeaveSomethingToDraw) {
  const kit::TempFolder folder;
  const kit::Server server(
      {"--store", "memory", "--rate-limit", "0", "--pack", kit::source_path("tests/view/everything"), "--pack",
       kit::source_path("server/packs/dungeon"), "--pack", kit::source_path("server/packs/expedition"), "--pack",
       kit::source_path("tests/clients/belongings"), "--pack", kit::source_path("server/packs/deck"), "--pack",
       kit::source_path("tests/clients/rounds")});
  for (const char* scenario : {"open", "dark", "party", "rush", "delve", "descent", "trek", "cards", "armoury", "bench",
                               "climb", "field", "allies", "bout", "plot", "mist"}) {
    SCOPED_TRACE(scenario);
    std::seed_seq seed(scenario, scenario + 4);
    std::mt19937 dice(seed);
    std::optional<Player> player;
    for (int input = 0; input < inputs; ++input) {
      if (!player || !player->shows_match())
        player.emplace(
            Settings{.address = server.address(), .recordings = folder.path(), .create = scenario, .start = true});
      press_or_point(*player, dice);
      expect_drawable(*player);
    }
  }
}

}  // namespace
}  // namespace fray::client::ui
