#include "fray/store/store.hpp"

#include <future>

#include <gmock/gmock.h>

#include "entries.hpp"
#include "fray/kit/paths.hpp"
#include "fray/store/journal.hpp"
#include "postgres.hpp"

namespace fray::store {
namespace {

using testing::ElementsAre;

class EveryStore : public testing::TestWithParam<std::string> {
 protected:
  kit::TempFolder folder;
  std::unique_ptr<Store> store = open_empty(GetParam(), folder);
};

INSTANTIATE_TEST_SUITE_P(Stores, EveryStore, testing::Values("memory", "sqlite", "postgres"),
                         [](const auto& kind) { return kind.param; });

TEST_P(EveryStore, GivesBackWhatWasCommitted) {
  Entry first = creation("A");
  first.steps = {{"one", ~std::uint64_t{0}}};
  first.roster = "Aki";
  commit(*store, {first});
  const StoredMatch match = store->load("A", From::start).value();
  EXPECT_EQ(match.origin, "origin of A");
  EXPECT_EQ(match.roster, "Aki");
  EXPECT_EQ(match.steps, first.steps);
  EXPECT_EQ(store->load_pack(match.pack_hash), *first.creation->pack);
  EXPECT_FALSE(store->load("B", From::start));
}

using namespace std::chrono_literals;

constexpr Date noon = std::chrono::sys_days(std::chrono::year(2025) / 3 / 1) + 12h;

Entry with_alarm(Entry entry, Date alarm) {
  entry.time = noon;
  entry.agenda = {"waits", alarm};
  return entry;
}

std::string ringing(Store& store, Date until, const Alarm& after = {}) {
  std::string matches;
  for (const Alarm& alarm : store.alarms(until, 0, after, 10)) matches += alarm.match;
  return matches;
}

TEST_P(EveryStore, KeepsTheTimeAndAuthorOfAStepAndTheLatestLineInEachSlotOfChat) {
  Entry first = creation("A");
  first.steps = {{"one", 1, noon, -2}};
  first.chat = {{0, "old"}, {1, "kept"}};
  commit(*store, {first});
  commit(*store, {{.match = "A", .after_steps = 1, .chat = {{0, "new"}}}});
  const StoredMatch match = store->load("A", From::start).value();
  EXPECT_EQ(match.steps, first.steps);
  EXPECT_EQ(match.chat, (Chat{{0, "new"}, {1, "kept"}}));
}

TEST_P(EveryStore, GivesAlarmsEarliestFirstUntilTheyAreCleared) {
  commit(*store, {with_alarm(creation("A"), noon + 9s), with_alarm(creation("B"), noon + 5s),
                  with_alarm(creation("C"), noon + 9s), creation("D")});
  EXPECT_EQ(ringing(*store, noon + 8s), "B");
  EXPECT_EQ(ringing(*store, noon + 9s), "BAC");
  EXPECT_EQ(ringing(*store, noon + 9s, store->alarms(noon + 9s, 0, {}, 2).back()), "C");
  EXPECT_FALSE(store->remove("A", {}));
  commit(*store, {steps("A", 0, {})});
  store->set_aside("B");
  EXPECT_EQ(ringing(*store, noon + 9s), "C");
  EXPECT_TRUE(store->remove("A", {}));
}

TEST_P(EveryStore, AnOutageMovesEveryAlarmByItsLengthAndTheGrace) {
  EXPECT_EQ(store->beat(noon - 24h, 5s, 2s), 0s);
  commit(*store, {with_alarm(listed("A", {"duel", "running"}), noon + 1min)});
  EXPECT_EQ(store->beat(noon + 5s, 5s, 2s), 0s);
  EXPECT_EQ(store->beat(noon + 5s + 1h, 5s, 2s), 1h + 2s);
  EXPECT_EQ(store->load("A", From::checkpoint).value().agenda, (Agenda{"waits", noon + 1h + 62s}));
  EXPECT_EQ(store->list({}).at(0).agenda, (Agenda{"waits", noon + 1h + 62s}));
  Entry informed = with_alarm(creation("B"), noon + 1h + 30s);
  informed.outages = 1h + 2s;
  // The writer of C has yet to hear of the outage.
  commit(*store, {informed, with_alarm(creation("C"), noon + 40s)});
  EXPECT_EQ(ringing(*store, noon + 1h + 29s), "");
  EXPECT_EQ(ringing(*store, noon + 1h + 41s), "B");
  EXPECT_EQ(ringing(*store, noon + 1h + 61s), "BC");
}

TEST_P(EveryStore, ACrashRightAfterTheFirstAlarmIsAnOutageToo) {
  commit(*store, {with_alarm(creation("A"), noon + 1min)});
  EXPECT_EQ(store->beat(noon + 1h, 5s, 2s), 1h + 2s);
}

TEST_P(EveryStore, FeedsTurnsInOrderAndForgetsTheOldOnes) {
  Entry first = creation("A");
  first.time = noon;
  first.turns = {{"aki", "one"}, {"bo", "two"}};
  commit(*store, {first});
  commit(*store, {{.match = "A", .result = "over", .time = noon + 1h, .turns = {{"aki", "three"}}}});
  EXPECT_THAT(store->turns(2, 10).results,
              ElementsAre(testing::FieldsAre(2, "A", "two", "bo"), testing::FieldsAre(3, "A", "three", "aki")));
  EXPECT_EQ(store->results(0, 10).last_place, 1);
  EXPECT_EQ(store->forget_turns(noon + 1h, 10), 2);
  EXPECT_EQ(store->forget_turns(noon + 2h, 10), 1);
  EXPECT_EQ(store->turns(0, 10).last_place, 3);
}

TEST_P(EveryStore, FindsMatchesByNameAndOutcomeAsTheyAreTyped) {
  commit(*store, {listed("A", {"duel",
                               "finished",
                               false,
                               false,
                               {"ID1"},
                               R"({"players":[{"name":"Émile Zola"}],"winner":"Red","reason":"goal"})"})});
  commit(
      *store,
      {listed("B", {"hill", "finished", false, false, {"ID2"}, R"({"players":[{"name":"zola"}],"reason":"ended"})"})});
  for (const char* typed : {"éMILE", "émile zola", " ÉmileZola", "ID1"}) EXPECT_EQ(found(*store, {.who = typed}), "A");
  EXPECT_EQ(found(*store, {.who = "ＺＯＬＡ"}), "BA");
  EXPECT_EQ(found(*store, {.scenario = "hill", .who = "zola"}), "B");
  EXPECT_EQ(found(*store, {.who = "zola", .outcome = "red"}), "A");
  EXPECT_EQ(found(*store, {.outcome = "draw"}), "B");
  EXPECT_EQ(found(*store, {.who = "zol"}), "");

  const Listed newest = store->list({}).at(0);
  EXPECT_EQ(found(*store, {.since = newest.changed - 1h, .until = newest.created}), "BA");
  EXPECT_EQ(found(*store, {.since = newest.changed + 1s}), "");
  EXPECT_EQ(found(*store, {.who = "zola", .until = newest.created - 1h}), "");

  commit(*store, {{.match = "B", .listing = Listing{"hill", "finished", false, false, {}, R"({"players":[]})"}}});
  EXPECT_EQ(found(*store, {.who = "zola"}), "A");
}

TEST_P(EveryStore, KeepsMarksForAsLongAsTheirMatch) {
  commit(*store, {creation("A"), creation("B")});
  commit(*store, {{.match = "A", .time = noon, .marks = {{"id1", "Bo", "1"}}}});
  commit(*store, {{.match = "B", .time = noon + 1h, .marks = {{"id2", "Aki", "2"}}}});
  const auto texts = [&](const MarkQuery& query) {
    std::string all;
    for (const Result& mark : store->marks(query)) all += mark.text;
    return all;
  };
  EXPECT_EQ(texts({}), "21");
  EXPECT_EQ(texts({.match = "A"}) + texts({.who = "BO"}) + texts({.who = "id1"}) + texts({.until = noon}), "1111");
  EXPECT_EQ(texts({.since = noon + 1s}), "2");
  EXPECT_EQ(texts({.before = store->marks({}).at(0).place}), "1");
  EXPECT_THAT(store->load("B", From::start).value().marks, ElementsAre("2"));
  erase(*store, "B");
  EXPECT_EQ(texts({}), "1");
}

TEST_P(EveryStore, KeepsABanUntilItEndsOrIsLifted) {
  store->ban("aki", noon);
  store->ban("bo", noon);
  store->ban("bo", noon + 1h);
  EXPECT_THAT(store->bans(noon), ElementsAre(testing::Pair("bo", noon + 1h)));
  store->ban("bo", {});
  EXPECT_THAT(store->bans(noon), ElementsAre());
}

TEST_P(EveryStore, KeepsAnyBytesAndFindsNothingUnderAStrangeName) {
  const std::string strange("'\0\xff{,\\\n", 7);
  Entry entry = listed("A", {"duel", "waiting", true, true, {"aki"}, strange});
  entry.steps = {{strange}};
  entry.roster = entry.result = strange;
  commit(*store, {entry});
  EXPECT_THAT(inputs(*store, "A"), ElementsAre(strange));
  EXPECT_EQ(store->load("A", From::start).value().roster, strange);
  EXPECT_EQ(store->list({}).at(0).summary, strange);
  EXPECT_EQ(store->result("A"), strange);
  EXPECT_FALSE(store->load(strange, From::start));
  EXPECT_FALSE(store->result(strange));
  EXPECT_EQ(found(*store, {Query::Among::players_own, strange}) + found(*store, {.scenario = strange}), "");
}

TEST_P(EveryStore, KeepsInterleavedMatchesApart) {
  commit(*store, {creation("A"), creation("B")});
  commit(*store, {steps("A", 0, {"a1", "a2"}), steps("B", 0, {"b1"})});
  commit(*store, {steps("B", 1, {"b2"}), steps("A", 2, {"a3"})});
  EXPECT_THAT(inputs(*store, "A"), ElementsAre("a1", "a2", "a3"));
  EXPECT_THAT(inputs(*store, "B"), ElementsAre("b1", "b2"));
}

TEST_P(EveryStore, LoadsFromTheLatestCheckpointOrFromTheStart) {
  commit(*store, {creation("A")});
  Entry saved = steps("A", 0, {"1", "2"});
  saved.checkpoint = std::string("\0\xff", 2);
  commit(*store, {saved});
  commit(*store, {steps("A", 2, {"3"})});
  const StoredMatch match = store->load("A", From::checkpoint).value();
  EXPECT_EQ(match.checkpoint, saved.checkpoint);
  EXPECT_EQ(match.checkpoint_steps, 2);
  EXPECT_THAT(match.steps, ElementsAre(Step{"3"}));
  EXPECT_THAT(inputs(*store, "A"), ElementsAre("1", "2", "3"));
}

TEST_P(EveryStore, RefusesAWholeCommitIfOneEntryDoesNotFollowItsMatch) {
  commit(*store, {creation("A"), creation("B")});
  for (const Entry& wrong : {steps("B", 1, {"gap"}), steps("C", 0, {"unknown"}), creation("B")}) {
    EXPECT_THROW(commit(*store, {steps("A", 0, {"a1"}), wrong}), StoreError);
    EXPECT_THAT(inputs(*store, "A"), ElementsAre());
  }
}

TEST_P(EveryStore, KeepsTheFirstSecretProposed) {
  EXPECT_EQ(store->secret("key", "first"), "first");
  EXPECT_EQ(store->secret("key", "second"), "first");
}

TEST_P(EveryStore, ListsNewestFirstByEachFilterAndInPages) {
  using enum Query::Among;
  commit(*store, {listed("A", {"duel", "waiting", true, true, {"aki"}, "of A"}),
                  listed("B", {"duel", "running", true, false, {"aki", "bo"}}),
                  listed("C", {"cellar", "waiting", false, false, {"bo"}})});
  EXPECT_EQ(found(*store, {}), "CBA");
  EXPECT_EQ(found(*store, {lobby}), "BA");
  EXPECT_EQ(found(*store, {players_own, "bo"}), "CB");
  EXPECT_EQ(found(*store, {.scenario = "duel", .status = "waiting"}), "A");
  EXPECT_EQ(store->list({quick_pool}).at(0).summary, "of A");
  const std::vector<Listed> page = store->list({.limit = 2});
  ASSERT_EQ(page.size(), 2);
  EXPECT_EQ(found(*store, {.before = page[1].number}), "A");

  commit(*store, {{.match = "B", .listing = Listing{"duel", "finished", false, false, {"bo"}}}});
  EXPECT_EQ(found(*store, {players_own, "aki"}), "A");
  store->set_aside("A");
  EXPECT_EQ(found(*store, {lobby}) + found(*store, {quick_pool}), "");
  EXPECT_EQ(found(*store, {}), "CBA");
}

TEST_P(EveryStore, FindsByEveryCombinationOfFiltersAsListingsChange) {
  std::map<std::string, Listing> listings;
  for (int round = 0; round < 3; ++round) {
    for (int nth = 0; nth < 26; ++nth) {
      const std::string match(1, static_cast<char>('A' + nth));
      const auto has = [&](int bit) { return ((nth * 7 + round * 11) >> bit & 1) == 1; };
      listings[match] = {
          has(0) ? "duel" : "cellar", has(1) ? "waiting" : "running", has(2), has(3), {has(4) ? "aki" : "bo", "cy"}};
      commit(*store, {round == 0 ? listed(match, listings[match]) : Entry{.match = match, .listing = listings[match]}});
    }
    for (const Query& query : every_query("aki", "duel", "waiting")) {
      std::string expected;
      for (const auto& [match, listing] : listings) {
        const std::array is_among{true, listing.in_lobby, listing.in_quick_pool, listing.players[0] == "aki"};
        if (is_among.at(static_cast<std::size_t>(query.among)) && listing.scenario.starts_with(query.scenario) &&
            listing.status.starts_with(query.status)) {
          expected.insert(0, match);
        }
      }
      EXPECT_EQ(found(*store, query), expected);
    }
  }
}

TEST_P(EveryStore, UnlistsAFewAbandonedMatchesAtATimeUntilTheirNextListing) {
  using enum Query::Among;
  const Listing open{"duel", "waiting", true, true, {"aki"}};
  commit(*store, {listed("A", open), listed("B", {"duel", "waiting", false, true}),
                  listed("C", {"duel", "waiting", true}), listed("D", {})});
  EXPECT_EQ(store->unlist(std::chrono::hours(1), 10), 0);
  EXPECT_EQ(store->unlist({}, 2), 2);
  EXPECT_EQ(store->unlist({}, 2), 1);
  EXPECT_EQ(found(*store, {lobby}) + found(*store, {quick_pool, "", "duel"}), "");
  EXPECT_EQ(found(*store, {players_own, "aki"}), "A");
  commit(*store, {{.match = "A", .listing = open}});
  EXPECT_EQ(found(*store, {lobby}) + found(*store, {quick_pool, "", "duel"}), "AA");
}

TEST_P(EveryStore, GivesIdleMatchesInPages) {
  Entry first = listed("A", {"duel", "running"});
  first.roster = "Aki";
  commit(*store, {first, creation("B"), creation("C")});
  EXPECT_TRUE(store->idle(std::chrono::hours(1), {}, 10).empty());
  const std::vector<Idle> page = store->idle({}, {}, 2);
  ASSERT_EQ(page.size(), 2);
  EXPECT_EQ(page[0].match + page[0].status + page[0].roster + page[1].match, "ArunningAkiB");
  EXPECT_THAT(store->idle({}, page[1], 2), ElementsAre(testing::Field(&Idle::match, "C")));
}

TEST_P(EveryStore, RemovesOnlyAMatchThatIsStillOldAndThenItsPack) {
  commit(*store, {listed("A", {}), listed("B", {})});
  EXPECT_FALSE(store->remove("A", std::chrono::hours(1)));
  erase(*store, "A");
  EXPECT_EQ(found(*store, {}), "B");
  EXPECT_EQ(store->load_pack("hash").size(), 1);
  erase(*store, "B");
  EXPECT_FALSE(store->load("B", From::start));
  EXPECT_EQ(store->load_pack("hash").size(), 0);
}

TEST_P(EveryStore, ANewMatchLosesNothingToARemovedOneOfTheSameCode) {
  commit(*store, {creation("A")});
  commit(*store, {steps("A", 0, std::vector<std::string>(2500, "old"))});
  EXPECT_TRUE(store->remove("A", {}));
  commit(*store, {creation("A")});
  std::vector<std::string> stored;
  for (bool more = true; more;) {
    more = store->reclaim();
    try {
      commit(*store, {steps("A", std::ssize(stored), {"new"})});
      stored.emplace_back("new");
    } catch (const StoreError&) {
      EXPECT_TRUE(more);
    }
  }
  EXPECT_EQ(inputs(*store, "A"), stored);
}

TEST_P(EveryStore, CountsTheBytesThatItHolds) {
  commit(*store, {creation("A")});
  const std::int64_t before = store->usage().bytes;
  commit(*store, {steps("A", 0, std::vector<std::string>(1000, std::string(1000, 'x')))});
  EXPECT_THAT(store->usage().bytes - before, testing::AllOf(testing::Ge(1'000'000), testing::Le(1'500'000)));
  EXPECT_EQ(store->usage().free_bytes.has_value(), GetParam() == "sqlite");
  erase(*store, "A");
  // PostgreSQL's tables shrink only when it vacuums them.
  EXPECT_TRUE(store->usage().bytes <= before || GetParam() == "postgres");
}

TEST_P(EveryStore, IsReadBesideItsCommits) {
  const bool waits = store->waits();
  const auto journal = make_journal(std::move(store));
  const auto commit_and_wait = [&](const Entry& entry) {
    std::promise<bool> stored;
    journal->commit(Entry(entry), [&](const std::exception_ptr& failure) { stored.set_value(!failure); });
    return stored.get_future().get();
  };
  EXPECT_TRUE(commit_and_wait(listed("A", {})));
  std::promise<std::string> seen;
  journal->read([&](Store& reader) {
    if (waits) {
      EXPECT_TRUE(commit_and_wait({.match = "A", .listing = Listing{.in_lobby = true}}));
    }
    seen.set_value(found(reader, {waits ? Query::Among::lobby : Query::Among::all}));
  });
  EXPECT_EQ(seen.get_future().get(), "A");
}

TEST_P(EveryStore, GivesResultsInTheOrderOfTheirCommits) {
  const auto finished = [&](std::int64_t first, std::int64_t limit) {
    std::string texts;
    for (const Result& one : store->results(first, limit).results) texts += one.match + one.text;
    return texts;
  };
  commit(*store, {creation("A"), creation("B"), creation("C")});
  commit(*store, {{.match = "C", .result = "c"}, {.match = "A", .result = "a"}});
  EXPECT_THROW(commit(*store, {{.match = "B", .result = "lost"}, {.match = "A", .result = "again"}}), StoreError);
  EXPECT_EQ(store->result("A"), "a");
  EXPECT_EQ(store->result("B"), std::nullopt);
  commit(*store, {{.match = "B", .result = "b"}});
  EXPECT_EQ(finished(0, 2), "CcAa");
  EXPECT_EQ(finished(3, 2), "Bb");
  EXPECT_EQ(finished(4, 2), "");
}

TEST_P(EveryStore, NeverGivesThePlaceOfARemovedResultAgain) {
  EXPECT_EQ(store->results(0, 9).last_place, 0);
  Entry entry = creation("A");
  entry.result = "a";
  commit(*store, {entry});
  erase(*store, "A");
  EXPECT_TRUE(store->results(0, 9).results.empty());
  EXPECT_EQ(store->results(0, 9).last_place, 1);
  commit(*store, {entry});
  EXPECT_EQ(store->results(0, 9).results.at(0).place, 2);
}

class Grouping : public testing::Test {
 protected:
  // The entries all arrive while the journal is busy. Returns whether each was stored.
  std::vector<bool> commit_at_once(const std::vector<Entry>& entries) {
    std::vector<bool> stored;
    std::promise<void> busy;
    std::promise<void> arrived;
    auto journal = make_journal(open_store(file, Access::serve));
    journal->run([&](Store& /*store*/) {
      busy.set_value();
      arrived.get_future().wait();
    });
    busy.get_future().wait();
    for (const Entry& entry : entries) {
      journal->commit(Entry(entry), [&](const std::exception_ptr& failure) {
        if (stored.empty()) last_stored_with_first = open_store(file, Access::read)->load("C", From::start).has_value();
        stored.push_back(!failure);
      });
    }
    arrived.set_value();
    journal.reset();
    return stored;
  }

  kit::TempFolder folder;
  std::string file = folder / "fray.db";
  bool last_stored_with_first = false;
};

TEST_F(Grouping, EntriesThatArriveDuringOtherWorkShareACommit) {
  EXPECT_THAT(commit_at_once({creation("A"), creation("B"), creation("C")}), ElementsAre(true, true, true));
  EXPECT_TRUE(last_stored_with_first);
}

TEST_F(Grouping, ABadEntryFailsAlone) {
  EXPECT_THAT(commit_at_once({creation("A"), steps("B", 7, {"x"}), creation("C")}), ElementsAre(true, false, true));
  EXPECT_TRUE(open_store(file, Access::read)->load("C", From::start));
}

}  // namespace
}  // namespace fray::store
