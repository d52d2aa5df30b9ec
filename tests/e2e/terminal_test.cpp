#include <chrono>
#include <csignal>
#include <thread>

#include <gmock/gmock.h>

#include "fray/kit/process.hpp"

namespace fray {
namespace {

using testing::AllOf;
using testing::ContainsRegex;
using testing::HasSubstr;
using testing::Not;
using Words = std::vector<std::string>;
using Screen = testing::Matcher<std::string>;

// Keeps the window open after the program, and tells how it left the terminal.
constexpr const char* wrapper = R"sh(trap : INT; before=$(stty -g); "$@"; status=$?
[ "$before" = "$(stty -g)" ] && mode=restored || mode=broken
echo "exit $status, terminal $mode"; read -r line)sh";

bool eventually(const std::function<bool()>& holds) {
  const auto deadline = std::chrono::steady_clock::now() + std::chrono::seconds(30);
  while (!holds()) {
    if (std::chrono::steady_clock::now() > deadline) return false;
    std::this_thread::sleep_for(std::chrono::milliseconds(10));
  }
  return true;
}

// Real fray-tui programs in a tmux of their own, each in a session that the test names.
class Tui : public testing::Test {
 protected:
  void SetUp() override {
    ASSERT_TRUE(eventually([&] { return try_tmux({"start-server"}).status == 0; })) << "tmux did not start";
  }

  kit::Finished try_tmux(const Words& arguments) const {
    Words command{"tmux", "-u", "-N", "-S", folder / "tmux"};
    command.insert(command.end(), arguments.begin(), arguments.end());
    return kit::run(command);
  }

  std::string tmux(const Words& arguments) const {
    kit::Finished finished = try_tmux(arguments);
    if (finished.status != 0) throw std::runtime_error("tmux: " + finished.err);
    return std::move(finished.out);
  }

  void open(const std::string& session, const Words& flags, const std::string& no_color = "") const {
    Words command{"new-session", "-d", "-s", session, "-x", "80",  "-y",
                  "24",          "sh", "-c", wrapper, "sh", "env", "USER="};
    command.insert(command.end(), {"XDG_STATE_HOME=" + folder / "state", "NO_COLOR=" + no_color});
    command.insert(command.end(), {kit::program_path("fray-tui"), "--connect", dialled});
    command.insert(command.end(), flags.begin(), flags.end());
    tmux(command);
  }

  void press(const std::string& session, Words keys) const {
    keys.insert(keys.begin(), {"send-keys", "-t", session + ':'});
    tmux(keys);
  }

  // Returns the screen once it matches. Throws, so that one failure does not wait out every later step.
  std::string see(const std::string& session, const Screen& wanted) const {
    std::string screen;
    const auto shown = [&] { return wanted.Matches(screen = tmux({"capture-pane", "-p", "-t", session + ':'})); };
    if (eventually(shown)) return screen;
    throw std::runtime_error(session + " never showed what " + testing::DescribeMatcher<std::string>(wanted) + ":\n" +
                             screen);
  }

  std::string see(const std::string& session, const char* text) const { return see(session, HasSubstr(text)); }

  std::string code_shown(const std::string& session) const {
    constexpr std::string_view opening = "The code is ";
    const std::string screen = see(session, ContainsRegex("The code is [A-Z0-9]+\\."));
    const std::size_t start = screen.find(opening) + opening.size();
    return screen.substr(start, screen.find('.', start) - start);
  }

  void see_exit(const std::string& session, int status) const {
    see(session, HasSubstr("exit " + std::to_string(status) + ", terminal restored"));
    EXPECT_EQ(tmux({"display", "-p", "-t", session + ':', "#{alternate_on} #{cursor_flag}"}), "0 1\n");
  }

  Words serving(const std::string& address) const {
    return {"--listen", address,
            "--store",  folder / "fray.db",
            "--pack",   kit::source_path("tests/clients/trials"),
            "--pack",   kit::source_path("server/packs/primer")};
  }

  kit::TempFolder folder;
  kit::Server server{serving("127.0.0.1:0")};
  // Where `open` connects to.
  std::string dialled = server.address();
  kit::Process tmux_server{{"tmux", "-u", "-D", "-f", "/dev/null", "-S", folder / "tmux"}};
};

TEST_F(Tui, WithoutColourAPhaseShowsReachThreatForecastAndWhoHasActed) {
  const kit::Server rounds({"--store", "memory", "--pack", kit::source_path("tests/clients/rounds")});
  dialled = rounds.address();
  open("aki", {"--create", "field"}, "1");
  see("aki", "Your turn");
  press("aki", {"Right"});
  see("aki", AllOf(HasSubstr("K[T]"), HasSubstr("A°"), HasSubstr("·•·•·•G"), HasSubstr("Forest: cost 3. Slow going.")));
  press("aki", {"E", "Down"});
  see("aki", AllOf(HasSubstr("·!G"), HasSubstr("·░")));
  press("aki", {"E", "Right", "Enter", "f"});
  see("aki", AllOf(ContainsRegex("Knight +30 → 25 +8 +100%"), ContainsRegex("Guard +14 → 6 +5 +100%")));
  press("aki", {"Enter"});
  see("aki", AllOf(HasSubstr("K✓"), HasSubstr("✓K Knight"), HasSubstr("1 to act")));
  press("aki", {"e"});
  see("aki", "Round 2 · 2 to act");
}

TEST_F(Tui, TwoPlayersSealTheirChoicesAndReplaceTheFallen) {
  const kit::Server rounds({"--store", "memory", "--pack", kit::source_path("tests/clients/rounds")});
  dialled = rounds.address();
  open("aki", {"--name", "Aki", "--create", "bout"});
  open("bo", {"--name", "Bo", "--join", code_shown("aki")});
  see("aki", AllOf(HasSubstr("Your turn"), HasSubstr("priority +1")));
  press("aki", {"2"});
  see("aki", AllOf(HasSubstr("Waiting for the other side"), HasSubstr("Sealed: Jab on Owl.")));
  see("bo", AllOf(HasSubstr("Aki has chosen."), Not(HasSubstr("Jab on"))));
  press("bo", {"1"});
  see("aki", AllOf(HasSubstr("Who is next?"), ContainsRegex("Bat +15/15 HP")));
  press("aki", {"Down", "Enter"});
  see("bo", AllOf(HasSubstr("Aki's Bat takes the field."), HasSubstr("Your turn")));
}

TEST_F(Tui, TwoPlayersGoFromTheLobbyThroughCastCancelAndAServerRestartToTheOutcome) {
  open("aki", {});
  see("aki", "Choose a name and a server.");
  press("aki", {"Aki", "Enter"});
  see("aki", "You are Aki");
  press("aki", Words(8, "Down"));
  see("aki", "▸ Joust");
  press("aki", {"Enter", "Enter"});
  open("bo", {"--name", "波 %s{}"});
  see("bo", "Join by code");
  press("bo", {"c", code_shown("aki"), "Enter"});
  see("aki", AllOf(HasSubstr("Your turn"), HasSubstr("██@ · @ ██"), HasSubstr("波 %s{}")));
  see("bo", "Aki's turn");

  press("aki", {"2", "1"});
  const Screen both_cast = AllOf(ContainsRegex("Pact +-7 +-7 +23"), ContainsRegex("Mend +\\+25 +\\+7 +30"));
  see("aki", both_cast);
  see("bo", both_cast);

  server.stop(SIGKILL);
  see("aki", "Reconnecting");
  const kit::Server restarted(serving(server.address()));
  see("aki", AllOf(HasSubstr("Connected again."), both_cast));
  see("bo", "Connected again.");

  press("aki", {"2"});
  see("aki", AllOf(HasSubstr("You cancel pact."), ContainsRegex("Mend +\\+25 +0 +30")));
  press("aki", {"c"});
  see("bo", AllOf(HasSubstr("Aki cancels mend."), HasSubstr("No change to HP yet.")));

  press("bo", {"t", "やあ", "Enter", "h"});
  see("aki", "<波 %s{}> やあ");
  see("bo", "move west");
  press("aki", {"Right"});
  see("aki", AllOf(HasSubstr("波 %s{} hits you for 20."), HasSubstr("10/30"), HasSubstr("Your turn")));
  press("aki", {"."});
  see("bo", "Your turn");
  press("bo", {"KP4"});
  see("aki", AllOf(HasSubstr("Defeat"), HasSubstr("You died")));
  see("bo", AllOf(HasSubstr("Victory"), HasSubstr("Team red wins."), Not(HasSubstr("You died"))));

  press("bo", {"R"});
  see("aki", "波 %s{} is waiting for a rematch.");
  press("aki", {"R"});
  see("bo", "Aki's turn");
  press("aki", {"q"});
  see_exit("aki", 0);
}

TEST_F(Tui, CopiesToTheClipboardRingsWhenHurriedAndTellsFoesFromFriends) {
  tmux({"set", "-s", "set-clipboard", "on"});
  open("aki", {"--name", "Aki", "--create", "tussle"}, "1");
  const std::string code = code_shown("aki");
  press("aki", {"c"});
  EXPECT_TRUE(eventually([&] { return try_tmux({"show-buffer"}).out == code; }));

  open("bo", {"--name", "Bo", "--join", code});
  see("aki", AllOf(ContainsRegex("Bo to act +▆"), ContainsRegex("Dummy +■")));
  press("aki", {".", "!"});
  see("aki", AllOf(HasSubstr("Waiting for Bo"), HasSubstr("hurried 0:")));
  see("bo", "Act within 0:");
  EXPECT_TRUE(eventually([&] { return tmux({"display", "-p", "-t", "bo:", "#{window_bell_flag}"}) == "1\n"; }));
}

TEST_F(Tui, ThreeFriendsWalkApartShareAFightAndPlayOnWhileOneIsAway) {
  const kit::Server hasty{
      {"--store", "memory", "--hurry-delay", "1", "--pack", kit::source_path("tests/clients/trials")}};
  dialled = hasty.address();
  open("aki", {"--name", "Aki", "--create", "trio"});
  const std::string code = code_shown("aki");
  open("bo", {"--name", "Bo", "--join", code});
  see("aki", "2. Bo");
  open("cy", {"--name", "Cy", "--join", code});
  see("cy", "Move freely");
  press("cy", {">", ">", "w"});
  see("aki", AllOf(HasSubstr("Cy takes the stairs down"), HasSubstr("Cy floor 2"), HasSubstr("Move freely")));

  press("aki", {"w"});
  see("aki", "Your turn");
  press("bo", Words(4, "Right"));
  see("aki", ContainsRegex("Next.* Bo"));
  press("bo", {"q"});
  see_exit("bo", 0);
  press("aki", {".", "."});
  see("aki", AllOf(HasSubstr("Waiting for Bo"), HasSubstr("Bo is away: press !")));
  see("cy", AllOf(HasSubstr("Move freely"), HasSubstr("away")));
  press("aki", {"!"});
  see("aki", AllOf(HasSubstr("bot plays"), Not(HasSubstr("Waiting for Bo"))));

  open("back", {"--name", "Bo", "--join", code});
  see("aki", AllOf(HasSubstr("Bo is back."), Not(HasSubstr("bot plays"))));
}

TEST_F(Tui, AGuestIsAskedBeforeQuittingAndASpectatorOnlyWatches) {
  open("first", {"--create", "joust"});
  const std::string code = code_shown("first");
  open("second", {"--join", code});
  see("second", "Guest's turn");
  open("third", {"--spectate", code});
  see("third", "Guest's turn");
  press("third", {"Left"});
  see("third", "You are only watching.");
  press("first", {"q"});
  see("first", "A guest cannot come back");
  press("first", {"y"});
  see_exit("first", 0);
}

TEST_F(Tui, ShowsAimsWindUpsPartiesAndRealTimeWithoutColour) {
  open("aim", {"--create", "crowd"}, "1");
  see("aim", "██僧d");
  press("aim", {"1"});
  see("aim", AllOf(HasSubstr("Aim burst."), HasSubstr("[d]"), ContainsRegex("[0-9]+ × Dummy: 1 damage"),
                   HasSubstr("Dummy, 40/40 HP")));

  open("omen", {"--create", "omen"}, "1");
  see("omen", AllOf(HasSubstr("! @ ! · · s"), HasSubstr("Meteor in 25")));

  open("party", {"--create", "party"}, "1");
  see("party", "Party HP");
  press("party", {"2", "Tab", "2", "f", "Enter"});
  see("party", AllOf(ContainsRegex("Pact +-7 +-7 +46"), HasSubstr("46/60"), HasSubstr("20/40")));

  open("sky", {"--create", "sky"}, "1");
  see("sky", "Real time");
  press("sky", {"1"});
  EXPECT_TRUE(eventually([&] {
    press("sky", {"Right"});
    return see("sky", "").find("Victory") != std::string::npos;
  }));
}

TEST_F(Tui, WatchesARecordingFromAFileAndForksIt) {
  open("solo", {"--name", "Aki", "--create", "party"});
  const std::string header = see("solo", "Your turn");
  press("solo", {"f", "Enter", "f", "Enter", "f", "f"});
  see("solo", "Victory");
  const std::string code = header.substr(std::string_view("Party  ").size(), 8);
  ASSERT_EQ(kit::run_fray({"export", code, "--store", folder / "fray.db", "-o", folder / "party.fray"}).status, 0);

  open("watch", {"--replay", folder / "party.fray"});
  see("watch", AllOf(HasSubstr("step 5/5"), HasSubstr("paused"), HasSubstr("Team blue wins.")));
  press("watch", {"Left"});
  see("watch", AllOf(HasSubstr("step 4/5"), HasSubstr("20/40")));
  press("watch", {"f", "Enter", "2"});
  see("watch", AllOf(HasSubstr("Your turn"), HasSubstr("53/60")));
  press("watch", {"q", "y"});
  see_exit("watch", 0);
}

TEST_F(Tui, RestartingUnderTheSameNameReturnsToTheSameSeat) {
  open("before", {"--name", "Aki", "--create", "joust"});
  const std::string code = code_shown("before");
  open("bo", {"--name", "Bo", "--join", code});
  see("before", "Your turn");
  press("before", {"2"});
  see("before", "23/30");
  press("before", {"C-c"});
  see_exit("before", 128 + SIGINT);

  open("after", {"--name", "Aki", "--join", code});
  see("after", "Your turn");
  press("after", {"c"});
  see("after", "You cancel pact.");
}

TEST_F(Tui, KeysTypedInOneBurstAllCountInOrder) {
  open("solo", {"--create", "duel"});
  see("solo", "Your turn");
  press("solo", {"Down", "Down", "Down", "Right", "Up", "Up", "Up", "Up"});
  see("solo", AllOf(HasSubstr("A wall is in the way."), HasSubstr("20/30"), HasSubstr("██· · X · · ")));
}

TEST_F(Tui, FollowsAResizeAndShowsHelp) {
  open("solo", {"--create", "shrine"});
  see("solo", "Your turn");
  tmux({"resize-window", "-t", "solo:", "-x", "30", "-y", "5"});
  see("solo", "Enlarge the window.");
  tmux({"resize-window", "-t", "solo:", "-x", "120", "-y", "40"});
  see("solo", ContainsRegex("[A-Z0-9]{8} {80,}Your turn"));
  press("solo", {"?"});
  see("solo", "cancel the latest skill");
}

TEST_F(Tui, UsesColourUnlessNoColorIsSet) {
  open("bright", {"--create", "duel"});
  open("plain", {"--create", "duel"}, "1");
  see("bright", "Your turn");
  see("plain", "Your turn");
  const Screen coloured = ContainsRegex("\033\\[([0-9]+;)*3[0-8]");
  EXPECT_THAT(tmux({"capture-pane", "-p", "-e", "-t", "bright:"}), coloured);
  EXPECT_THAT(tmux({"capture-pane", "-p", "-e", "-t", "plain:"}), Not(coloured));
}

TEST_F(Tui, AWrongCodeALostLinkAndNoServerEachGiveOneSentence) {
  open("wrong", {"--join", "NOSUCH"});
  see_exit("wrong", 2);
  see("wrong", "NOSUCH");

  open("cut", {"--create", "duel"});
  see("cut", "Your turn");
  server.stop(SIGKILL);
  see("cut", "Reconnecting");
  {
    const kit::Server stranger({"--store", "memory", "--listen", server.address()});
    see("cut", AllOf(HasSubstr("Choose a name"), HasSubstr("will not take")));
  }

  open("late", {"--name", "Aki"});
  see_exit("late", 2);
  see("late", HasSubstr("Cannot connect to a server at " + server.address()));
}

TEST_F(Tui, ACardBattleShowsItsHandPilesForecastAndReasons) {
  const kit::Server cards({"--store", "memory", "--pack", kit::source_path("tests/clients/belongings")});
  dialled = cards.address();
  open("aki", {"--name", "Aki", "--create", "cards"});
  see("aki", AllOf(ContainsRegex("1 \\(1\\) Jab +Deal 6 damage\\. +6 damage"), HasSubstr("Deck 2  Discard 0"),
                   HasSubstr("Intent: croak"), HasSubstr("Tally stone (Blows 0)"), HasSubstr("Weather: rain")));
  press("aki", {"5"});
  see("aki", "Play two attacks first.");
  press("aki", {"1", "Enter", "1"});
  see("aki", "Toad: 6 damage, kills.");
  press("aki", {"Enter"});
  see("aki", AllOf(HasSubstr("The toad dies."), HasSubstr("Discard 2"), HasSubstr("Blows 2")));
}

}  // namespace
}  // namespace fray
