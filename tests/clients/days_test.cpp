#include <csignal>
#include <cstdlib>
#include <ctime>

#include "app_rig.hpp"

namespace fray::client::ui {
namespace {

using namespace std::chrono_literals;
using testing::Contains;
using testing::ElementsAre;
using testing::EndsWith;
using testing::HasSubstr;
using testing::MatchesRegex;
using testing::StartsWith;
namespace request = protocol::request;

constexpr const char* any_date = "[0-9]+ [A-Z][a-z][a-z] [0-9][0-9]:[0-9][0-9]";

std::vector<std::string> labels_in(const Player& player) {
  const std::vector<Row> rows = player.menu().value().rows;
  std::vector<std::string> labels(rows.size());
  std::ranges::transform(rows, labels.begin(), &Row::label);
  return labels;
}

Row row_of(const Player& player, std::string_view start) {
  const std::vector<Row> rows = player.menu().value().rows;
  const auto row = std::ranges::find_if(rows, [&](const Row& one) { return one.label.starts_with(start); });
  return row == rows.end() ? Row{} : *row;
}

class Days : public AppRig {
 protected:
  // Aki has the first turn, and Bo goes on following it.
  std::string joust(Player& aki, std::chrono::milliseconds turn) {
    const protocol::Timer timer{.turn_ms = static_cast<int>(turn.count())};
    std::string code = aki.client()->ask(request::Create{.scenario = "joust", .timer = timer}).ok.match;
    aki.client()->join(code);
    bo.client()->join(code);
    aki.await([&] { return aki.shows_match() && aki.match().code == code && aki.match().is_my_turn(); });
    return code;
  }

  void answer_as_bo() {
    bo.await([&] { return bo.shows_match() && bo.match().is_my_turn(); });
    bo.type(U".");
  }

  Player bo{as("Bo")};
};

TEST(Clocks, ReadWellFromSecondsToDays) {
  EXPECT_EQ(time_text(3599s), "59:59");
  EXPECT_EQ(time_text(1h), "1h 00m");
  EXPECT_EQ(time_text(23h + 59min + 30s), "23h 59m");
  EXPECT_EQ(time_text(72h - 1s), "2d 23h");
}

TEST(Clocks, DatesAreLocalAndNameTheYearOnlyIfItIsFar) {
  const auto in_tokyo = [] {
    setenv("TZ", "JST-9", 1);
    tzset();
    const std::chrono::sys_days now = 2025y / 3 / 1;
    std::cerr << date_text("2025-03-04T18:02:11.120Z", now) << '|' << date_text("2023-12-31T01:00:00Z", now) << '|'
              << date_text("soon", now) << '|' << date_text("", now) << '|';
    std::_Exit(0);
  };
  EXPECT_EXIT(in_tokyo(), testing::ExitedWithCode(0), HasSubstr("5 Mar 03:02|31 Dec 2023 10:00|||"));
}

TEST_F(Days, ATimerOfDaysIsOfferedAndLeavingCostsNoMove) {
  Player aki(as("Aki"));
  aki.pick("Joust");
  while (row_of(aki, "Turn timer").value != "3 days") aki.pick("Turn timer");
  aki.pick("Create");
  const std::string code = aki.match().code;
  bo.client()->join(code);
  aki.await([&] { return aki.shows_match() && !aki.hud().clock.text.empty(); });
  EXPECT_THAT(aki.hud().clock.text, MatchesRegex("3d 0h|2d 23h"));
  aki.type(U"\x1b");
  EXPECT_EQ(row_of(aki, "Back to the lobby").description, "Your seat stays yours, and the timer runs on.");
  aki.type(U"L");
  EXPECT_EQ(labels_in(aki).at(0), "Your turn");
  EXPECT_THAT(row_of(aki, code).value, MatchesRegex(std::string("your turn, until ") + any_date));
  EXPECT_THAT(row_of(aki, code).description, StartsWith("Players: Aki, Bo. Made "));
}

TEST_F(Days, TheMostUrgentComeFirstAndEachSaysHowItStands) {
  Player aki(as("Aki"));
  const std::string soon = joust(aki, 1h);
  const std::string late = joust(aki, 48h);
  const std::string theirs = joust(aki, 2h);
  aki.type(U".");
  const std::string lost = joust(aki, 2h);
  aki.type(U"\x1bRy");
  aki.type(U"Lm");
  EXPECT_THAT(labels_in(aki), ElementsAre("Your turn", StartsWith(soon), StartsWith(late), "Carry on",
                                          StartsWith(theirs), "Over", StartsWith(lost)));
  EXPECT_THAT(row_of(aki, theirs).value, StartsWith("Bo's turn, until "));
  EXPECT_THAT(row_of(aki, lost).value, MatchesRegex(std::string("lost, ") + any_date));
  EXPECT_EQ(bo.client()->own_matches().size(), 4);
}

TEST_F(Days, AnOldMatchThatWaitsIsNotLostBehindAPageOfNewerOnes) {
  Player aki(as("Aki"));
  const std::string old = joust(aki, 48h);
  constexpr int newer = 101;
  for (int made = 0; made < newer; ++made) aki.client()->join(aki.client()->create("omen"));
  EXPECT_EQ(aki.client()->own_matches().size(), newer + 1);
  Player later(as("Aki"));
  later.type();
  EXPECT_THAT(labels_in(later).at(1), StartsWith(old));
}

TEST_F(Days, TheLobbyHearsOfATurn) {
  Player aki(as("Aki"));
  const std::string code = joust(aki, 48h);
  aki.type(U".\x1bL");
  aki.take_cues();
  EXPECT_EQ(aki.menu().value().notice.text, "");
  answer_as_bo();
  aki.await([&] { return labels_in(aki).at(0) == "Your turn"; });
  EXPECT_TRUE(aki.has_been_called());
  EXPECT_THAT(aki.menu().value().notice.text, HasSubstr(code));
}

TEST_F(Days, AnotherMatchHearsOfATurnAndLeadsThere) {
  Player aki(as("Aki"));
  const std::string code = joust(aki, 48h);
  aki.type(U".");
  aki.client()->join(aki.client()->create("omen"));
  answer_as_bo();
  aki.await([&] { return aki.hud().notice.text == "It is your turn in Joust (" + code + "): press O."; });
  aki.type(U"O\x1b");
  EXPECT_EQ(aki.hud().notice.text, "");
  EXPECT_THAT(aki.hud().hints, Contains(testing::Field(&Hint::meaning, "1 other turn")));
  aki.type(U"O");
  aki.pick(code);
  EXPECT_EQ(aki.match().code, code);
  EXPECT_TRUE(aki.match().is_my_turn());
  EXPECT_FALSE(aki.menu());
}

TEST(MissedChat, IsShownOnceAlsoAfterAReconnection) {
  const kit::TempFolder folder;
  std::vector<std::string> flags{"--store", folder / "fray.db", "--rate-limit",
                                 "0",       "--pack",           kit::source_path("tests/clients/trials")};
  std::optional<kit::Server> server(flags);
  flags.insert(flags.end(), {"--listen", server->address()});
  Player aki({.address = server->address(), .name = "Aki", .tokens = folder.path(), .create = "joust"});
  aki.type(U"tagain\ntagain\n");
  Player bo({.address = server->address(), .name = "Bo", .tokens = folder.path(), .join = aki.match().code});
  EXPECT_THAT(texts_of(bo.hud().chat), testing::Each(MatchesRegex(std::string(any_date) + " <Aki> again")));
  bo.type(U"Tours\ntagain\nM");
  bo.await([&] { return labels_in(bo).size() == 4; });
  server->stop(SIGKILL);
  server.emplace(flags);
  aki.client()->ask(request::Ping{});
  aki.client()->ask(request::Chat{"again"});
  bo.await([&] { return labels_in(bo).size() > 4; });
  bo.client()->ask(request::View{});
  EXPECT_THAT(labels_in(bo), ElementsAre(EndsWith(" <Aki> again"), "<Bo> again", "<Bo (team)> ours",
                                         EndsWith(" <Aki> again"), EndsWith(" <Aki> again")));
}

}  // namespace
}  // namespace fray::client::ui
