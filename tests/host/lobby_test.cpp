#include <sstream>

#include "fray/replay/verify.hpp"
#include "rig.hpp"

namespace fray::host {
namespace {

using testing::ElementsAre;
using testing::IsEmpty;
using namespace std::chrono_literals;

class Lobby : public Rig {
 protected:
  Client aki{*this, "Aki"};
  Client bo{*this, "Bo"};
  Client cy{*this, "Cy"};

  std::string finished_shrine() {
    const std::string match = aki.start("shrine");
    for (const json& deed : {action::cast(1), action::wait(), action::cast(2), action::wait(), action::cast(2)}) {
      aki.act(deed);
    }
    return match;
  }

  static std::vector<std::string> listed(Client& client, const json& filter = json::object()) {
    const json page = client.must(request("matches", filter));
    std::vector<std::string> matches;
    for (const json& one : page.at("matches")) matches.push_back(one.at("match"));
    return matches;
  }

  static json quick(Client& client) { return client.must(request("quick_match", {{"scenario", "cellar"}})); }
};

TEST_F(Lobby, ScenariosComeInPages) {
  const json first = aki.must(request("scenarios", {{"limit", 2}}));
  const json rest = aki.must(request("scenarios", {{"after", first.at("next")}}));
  EXPECT_EQ(first["scenarios"].size(), 2);
  EXPECT_EQ(rest["scenarios"].at(0)["name"], "primer/shrine");
  EXPECT_FALSE(rest.contains("next"));
  for (const char* cursor : {"x", "-1", "1.5", "99999999999999999999"}) {
    EXPECT_EQ(aki.outcome(request("scenarios", {{"after", cursor}})), "bad_request") << cursor;
  }
}

TEST_F(Lobby, OnlyPublicMatchesAreListedButAPlayerFindsAllTheirOwn) {
  const std::string hidden = aki.start("cellar");
  const std::string waiting = aki.start("cellar", {{"public", true}});
  const std::string running = bo.start("duel", {{"public", true}});
  EXPECT_THAT(listed(cy), ElementsAre(running, waiting));
  EXPECT_THAT(listed(cy, {{"status", "running"}}), ElementsAre(running));
  EXPECT_THAT(listed(aki, {{"mine", true}}), ElementsAre(waiting, hidden));
  const json page = cy.must(request("matches", {{"limit", 1}}));
  EXPECT_THAT(listed(cy, {{"after", page.at("next")}}), ElementsAre(waiting));
  const json cellar = cy.must(request("matches", {{"scenario", "cellar"}}))["matches"].at(0);
  EXPECT_EQ(cellar["free_seats"], 1);
  EXPECT_EQ(cellar["players"], json::parse(R"([{"seat":0,"name":"Aki"}])"));
}

TEST_F(Lobby, ASeedMayBeAWholeNumber) {
  const auto seed_of = [&](const std::string& seed) {
    aki.send_line(R"({"type":"create","scenario":"duel","seed":)" + seed + "}");
    return json::parse(journal.stored->load(aki.answer().at("match"), store::From::start)->origin)["seed"];
  };
  for (const char* seed : {"42", "42.0", R"("42")"}) EXPECT_EQ(seed_of(seed), "42");
  EXPECT_EQ(seed_of("18446744073709551615"), "18446744073709551615");
  EXPECT_EQ(aki.outcome(request("create", {{"scenario", "duel"}, {"seed", 1.5}})), "bad_request");
}

TEST_F(Lobby, TwoWhoAskForAQuickMatchAtOnceMeet) {
  for (Client* player : {&aki, &bo}) player->send(request("quick_match", {{"scenario", "cellar"}}));
  const json first = aki.answer();
  EXPECT_EQ(bo.answer().at("match"), first.at("match"));
  EXPECT_EQ(aki.state()["status"], "running");
  EXPECT_NE(quick(cy)["match"], first["match"]);
}

TEST_F(Lobby, AQuickMatchPutsNobodyOnAStrangersClockOrPause) {
  const std::string hurried =
      aki.must(request("create", {{"scenario", "cellar"}, {"public", true}, {"timer", {{"turn_ms", 50}}}})).at("match");
  aki.join(hurried);
  const std::string plain = cy.must(request("create", {{"scenario", "cellar"}, {"public", true}})).at("match");
  cy.join(plain);
  EXPECT_EQ(quick(bo).at("match"), plain);
  cy.send(request("pause"));
  EXPECT_EQ(cy.outcome(), "unauthorized");
}

TEST_F(Lobby, ComingAndGoingUnderALongTimerLeavesNoTimersBehind) {
  const std::string match = aki.start("shrine", {{"timer", {{"turn_ms", 1'000'000'000}}}});
  const auto timers_after_visits = [&] {
    for (int visit = 0; visit < 20; ++visit) {
      bo.must(request("spectate", {{"match", match}}));
      bo.must(request("leave"));
      pass(2s);
    }
    return loops[0].timers() + loops[1].timers();
  };
  const std::size_t at_first = timers_after_visits();
  EXPECT_EQ(timers_after_visits(), at_first);
}

TEST_F(Lobby, AQuickMatchNeverPairsAPlayerWithOneWhoHasGone) {
  const json abandoned = quick(aki);
  aki.drop();
  EXPECT_EQ(quick(bo), abandoned);
  EXPECT_EQ(bo.snapshot()["players"], json::parse(R"([{"seat":0,"name":"Bo"}])"));
  bo.must(request("leave"));

  const json open = cy.must(request("create", {{"scenario", "cellar"}, {"public", true}}))["match"];
  cy.join(open);
  cy.start("duel");
  EXPECT_NE(quick(bo)["match"], open);
  bo.must(request("leave"));
  cy.join(open);
  EXPECT_EQ(quick(bo)["match"], open);
}

TEST_F(Lobby, APlayerMayPickASeatAndGivesItUpByLeavingBeforeTheStart) {
  const std::string match = aki.create("cellar");
  cy.spectate(match);
  EXPECT_EQ(aki.must(request("join", {{"match", match}, {"seat", 1}}))["seat"], 1);
  EXPECT_EQ(bo.outcome(request("join", {{"match", match}, {"seat", 1}})), "match_full");
  aki.must(request("leave"));
  EXPECT_EQ(aki.outcome(request("view")), "bad_request");
  EXPECT_THAT(cy.last("lobby").at("players"), IsEmpty());
  EXPECT_EQ(bo.must(request("join", {{"match", match}, {"seat", 1}}))["seat"], 1);
}

TEST_F(Lobby, ALeaveThatOnlySeemedToFailLeavesNobodyInTheSeat) {
  aki.start("cellar");
  journal.disk = Disk::fails_after_writing;
  aki.send(request("leave"));
  EXPECT_EQ(aki.outcome(), "unavailable");
  journal.disk = Disk::works;
  pass(2s);
  EXPECT_EQ(aki.all("displaced").size(), 1);
}

TEST_F(Lobby, ANewerConnectionTakesOverTheSeat) {
  const std::string match = aki.start("duel");
  Client newer(*this);
  newer.resume(aki.token);
  // The older one's command is on its way behind the join.
  journal.disk = Disk::stalls;
  aki.send(aki.command(action::wait()));
  settle();
  newer.send(request("join", {{"match", match}}));
  journal.disk = Disk::works;
  EXPECT_EQ(aki.outcome(), "ok");
  newer.next_seq = newer.answer().at("next_seq");
  EXPECT_EQ(aki.last("displaced").at("match"), match);

  aki.heard.clear();
  aki.next_seq = newer.next_seq;
  EXPECT_EQ(aki.outcome(aki.command(action::wait())), "bad_request");
  aki.drop();
  newer.act(action::wait());
  EXPECT_EQ(newer.heard.back()["type"], "update");
  EXPECT_THAT(aki.all("update"), IsEmpty());
}

TEST_F(Lobby, PresenceGoesOnlyToThoseWhoAskedForIt) {
  aki.must(request("hello", {{"protocol", 1}, {"token", aki.token}, {"presence", true}}));
  const std::string match = aki.start("cellar");
  bo.join(match);
  cy.spectate(match);
  pass(limits::spectator_count_delay);
  EXPECT_EQ(aki.last("presence"),
            json({{"type", "presence"}, {"match", match}, {"connected", {0, 1}}, {"spectators", 1}}));
  bo.drop();
  EXPECT_EQ(aki.last("presence")["connected"], json::array({0}));
  EXPECT_THAT(cy.all("presence"), IsEmpty());
}

TEST_F(Lobby, AskingForLessLeavesOutOnlyThoseEventsAndOnlyForWhoAsked) {
  // What each of two teammates and a spectator hears of a round.
  const auto play = [&](json hello) {
    hello.update({{"protocol", 1}, {"token", aki.token}});
    aki.must(request("hello", hello));
    const std::string match = aki.start("cellar");
    bo.join(match);
    cy.spectate(match);
    for (Client* client : {&aki, &bo, &cy}) client->heard.clear();
    aki.act(action::wait());
    bo.act(action::wait());
    std::vector<json> heard;
    for (Client* client : {&aki, &bo, &cy}) {
      json& events = heard.emplace_back(json::array());
      for (const json& update : client->all("update"))
        events.insert(events.end(), update.at("events").begin(), update.at("events").end());
    }
    return heard;
  };
  const std::vector<json> whole = play(json::object());
  for (const char* omitted : {"legal", "order"}) {
    std::vector<json> expected = whole;
    const auto is_omitted = [&](const json& event) { return event.at("event") == omitted; };
    ASSERT_GT(std::erase_if(expected[0].get_ref<json::array_t&>(), is_omitted), 0);
    EXPECT_EQ(play({{omitted, false}}), expected);
    aki.must(request("view"));
    EXPECT_THAT(aki.last("snapshot").at("state").at(omitted), testing::Not(IsEmpty()));
  }
}

TEST_F(Lobby, APauseOutlastsARestartAndAnyPlayerEndsIt) {
  const std::string match = aki.start("cellar");
  EXPECT_EQ(aki.outcome(request("pause")), "wrong_status");
  bo.join(match);
  bo.must(request("pause"));
  EXPECT_EQ(aki.last("lobby").at("paused"), true);

  restart();
  Client again = back(aki, match);
  EXPECT_EQ(again.snapshot()["paused"], true);
  EXPECT_EQ(again.outcome(again.command(action::wait())), "paused");
  again.must(request("resume"));
  EXPECT_EQ(again.outcome(again.command(action::wait())), "ok");
  again.start("duel", {{"pausable", false}});
  EXPECT_EQ(again.outcome(request("pause")), "unauthorized");
}

TEST_F(Lobby, ChatIsShownAsTextOrRefusedAndSpectatorsCannotWhisperToPlayers) {
  const std::string match = aki.start("cellar");
  bo.join(match);
  cy.spectate(match);
  for (const std::string text : {"🐉 勇者", "%s {} %n", R"("\)"}) {
    aki.must(request("chat", {{"text", text}}));
    EXPECT_EQ(cy.last("chat"),
              json({{"type", "chat"}, {"match", match}, {"seat", 0}, {"name", "Aki"}, {"text", text}}));
  }
  for (const std::string& text : std::vector<std::string>{"\x1b[2J", "a\nb", "", std::string(1025, 'x')}) {
    EXPECT_EQ(aki.outcome(request("chat", {{"text", text}})), "bad_request");
  }
  aki.send_line("{\"type\":\"chat\",\"text\":\"\xff\"}");
  EXPECT_EQ(aki.outcome(), "bad_json");
  cy.must(request("chat", {{"text", "behind you"}}));
  EXPECT_EQ(cy.all("chat").size(), 4);
  EXPECT_EQ(bo.all("chat").size(), 3);
}

TEST_F(Lobby, ARecordingIsForItsPlayersOnceTheMatchIsOver) {
  // Enough wide characters that the recording comes in parts, and that one of them is in the way of a cut.
  content::Files files = packs[0]->files;
  std::string padding = "// ";
  while (padding.size() < 3 * limits::recording_part_bytes) padding += "勇";
  files.at("pack.json").insert(0, padding + '\n');
  host->library().replace({content::load_pack(files, "padded")});

  aki.start("duel");
  EXPECT_EQ(aki.outcome(request("recording")), "wrong_status");
  const std::string match = finished_shrine();
  EXPECT_EQ(bo.outcome(request("recording", {{"match", match}})), "unauthorized");
  std::string text;
  int parts = 0;
  for (json part{{"next", ""}}; part.contains("next"); ++parts) {
    part = aki.must(request("recording", {{"after", part["next"]}}));
    text += part.at("text");
  }
  EXPECT_EQ(parts, 4);
  std::istringstream recording(text);
  EXPECT_EQ(replay::verify(recording).result, replay::Report::Result::passed);
  EXPECT_EQ(aki.outcome(request("recording", {{"after", "99999999"}})), "bad_request");
}

TEST_F(Lobby, ARematchThatStartsWithoutAPlayerLeavesTheirList) {
  const std::string match = aki.must(request("create", {{"scenario", "cellar"}})).at("match");
  for (Client* player : {&aki, &bo}) player->join(match);
  for (Client* player : {&aki, &bo}) player->must(request("resign"));
  const std::string next = aki.must(request("rematch")).at("match");
  EXPECT_THAT(listed(bo, {{"mine", true}}), ElementsAre(next, match));

  aki.must(request("start", {{"bots", true}}));
  EXPECT_EQ(bo.outcome(request("join", {{"match", next}})), "match_full");
  EXPECT_THAT(listed(bo, {{"mine", true}}), ElementsAre(match));
}

TEST_F(Lobby, ARematchIsMadeOnceEvenAcrossACrash) {
  aki.start("shrine");
  EXPECT_EQ(aki.outcome(request("rematch")), "wrong_status");
  const std::string match = finished_shrine();
  journal.disk = Disk::stalls;
  ASSERT_EQ(aki.outcome(request("rematch")), "no answer");
  journal.disk = Disk::works;
  ASSERT_TRUE(journal.commit_one());

  restart();
  Client again = back(aki, match);
  const json promised = again.snapshot().at("rematch");
  EXPECT_EQ(again.must(request("rematch"))["match"], promised);
  EXPECT_EQ(again.state()["status"], "running");
  EXPECT_NE(again.state()["seeded"], true);
}

}  // namespace
}  // namespace fray::host
