#include "postgres.hpp"

#include <future>

#include <gmock/gmock.h>

#include "entries.hpp"
#include "fray/store/limits.hpp"
#include "fray/store/postgres/commit.hpp"
#include "fray/store/postgres/listings.hpp"
#include "fray/store/postgres/schema.hpp"
#include "fray/store/registry.hpp"

namespace fray::store {
namespace {

using testing::AllOf;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::Not;
using testing::ThrowsMessage;

auto fails_with(const std::string& words) { return ThrowsMessage<StoreError>(HasSubstr(words)); }

class Postgres : public testing::Test {
 protected:
  // What each gave, of several that run together on connections of their own.
  template <class Work>
  auto at_once(Work work) {
    std::vector<std::future<std::invoke_result_t<Work, Store&, int>>> runs(4);
    for (int nth = 0; auto& run : runs) {
      run = std::async(std::launch::async, [&, mine = nth++] { return work(*open_store(url, Access::serve), mine); });
    }
    std::vector<std::invoke_result_t<Work, Store&, int>> results;
    results.reserve(runs.size());
    for (auto& run : runs) results.push_back(run.get());
    return results;
  }

  kit::TempFolder folder;
  std::string file = folder / "fray.db";
  std::string url = TestPostgres::empty_database();
  postgres::Database database{url, std::chrono::minutes(1)};
};

TEST_F(Postgres, NodesThatStartTogetherMakeOneSchemaAndOneSecret) {
  const auto secrets = at_once([](Store& store, int nth) { return store.secret("key", std::to_string(nth)); });
  EXPECT_THAT(secrets, testing::Each(secrets.front()));
}

TEST_F(Postgres, OfNodesThatClaimTogetherOneGetsEachMatch) {
  const auto store = open_store(url, Access::serve);
  std::vector<std::string> matches;
  for (int number = 0; number < 200; ++number) commit(*store, {creation(matches.emplace_back(std::to_string(number)))});
  const auto claims = at_once([&](Store& own, int /*nth*/) {
    return own.registry()->claim(matches, own.registry()->enlist("node:1", std::chrono::hours(1)));
  });
  for (std::size_t match = 0; match < matches.size(); ++match) {
    const auto is_granted = [&](const auto& answers) { return answers.at(match).outcome == Claim::Outcome::granted; };
    EXPECT_EQ(std::ranges::count_if(claims, is_granted), 1);
  }
}

TEST_F(Postgres, ResultsOfOverlappingCommitsAreReadWithNoGap) {
  const auto gaps = at_once([](Store& store, int nth) {
    int seen = 0;
    for (int number = 0; number < 25; ++number) {
      Entry entry = creation(std::to_string(100 * nth + number));
      entry.result = "over";
      commit(store, {entry});
      const ResultPage page = store.results(0, 1000);
      if (std::ssize(page.results) != page.last_place) ++seen;
    }
    return seen;
  });
  EXPECT_THAT(gaps, testing::Each(0));
  EXPECT_EQ(open_store(url, Access::read)->results(0, 1).last_place, 100);
}

TEST_F(Postgres, RefusesANewerSchemaAndReadsNoEmptyDatabase) {
  EXPECT_THAT([&] { open_store(url, Access::read); }, fails_with("holds no Fray store"));
  open_store(url, Access::serve);
  database.run_script("UPDATE fray.version SET version = 99");
  EXPECT_THAT([&] { open_store(url, Access::serve); }, fails_with("needs a newer Fray: it has schema version 99"));
  EXPECT_THAT([&] { open_store(url, Access::read); }, fails_with("needs a newer Fray"));
}

TEST_F(Postgres, AnUpgradeIsAllOrNothing) {
  commit(*open_store(url, Access::serve), {creation("A")});
  std::vector<const char*> scripts(postgres::known_migrations().begin(), postgres::known_migrations().end());
  scripts.insert(scripts.end(), {"ALTER TABLE fray.matches ADD note text;", "nonsense;"});
  EXPECT_THROW(migrate(database, scripts), StoreError);
  EXPECT_TRUE(open_store(url, Access::read)->load("A", From::start));
  scripts.pop_back();
  migrate(database, scripts);
  EXPECT_EQ(check_schema(database, scripts), std::ssize(scripts));
  EXPECT_EQ(database.number("SELECT count(*) FROM fray.matches WHERE note IS NULL"), 1);
}

TEST_F(Postgres, Version1IsReadAsItIsAndUpgradedWithItsLobby) {
  migrate(database, postgres::known_migrations().first(1));
  database.run_script(R"(
INSERT INTO fray.packs VALUES ('hash', '{}', '{}');
INSERT INTO fray.matches VALUES ('A', 'hash', '');
INSERT INTO fray.heads VALUES ('A', 0, 0, 0, 0);
INSERT INTO fray.listings VALUES ('A', 'duel', 'waiting', true, true, '{aki,bo}', ''))");
  database.run_script("UPDATE fray.heads SET changed = changed - interval '1 day'");
  EXPECT_TRUE(open_store(url, Access::read)->load("A", From::start));
  EXPECT_EQ(check_schema(database), 1);

  const auto store = open_store(url, Access::serve);
  EXPECT_EQ(store->unlist(std::chrono::hours(1), 10), 0);
  for (const Query& query : every_query("bo", "duel", "waiting")) EXPECT_EQ(found(*store, query), "A");
  database.run_script("UPDATE fray.upgrade SET at = at - interval '1 hour'");
  EXPECT_EQ(store->unlist(std::chrono::hours(1), 10), 1);
}

TEST_F(Postgres, AListingReadsOnlyTheRowsOfItsPage) {
  const auto store = open_store(url, Access::serve);
  std::vector<Entry> entries(500);
  for (int nth = 0; Entry & entry : entries)
    entry = listed(std::to_string(nth++), {"duel", "waiting", true, true, {"aki"}});
  commit(*store, entries);
  database.run_script("ANALYZE");
  const std::string explain = std::string("EXPLAIN ANALYZE ") + postgres::finder;
  for (const std::string status : {"", "running"}) {
    postgres::Rows rows = database.query(explain.c_str(), postgres::Name{"lobby"}, postgres::Name{"duel"},
                                         postgres::Name{status}, Query().before, std::int64_t{3});
    std::string plan;
    while (rows.next()) plan += rows.text(0) + '\n';
    EXPECT_THAT(plan, AllOf(HasSubstr("Backward using listing_keys_pkey"), Not(HasSubstr("Filter")),
                            Not(testing::ContainsRegex("actual [^)]*rows=[0-9][0-9]"))));
  }
}

TEST_F(Postgres, ALongMatchIsRemovedAtOnceAndItsStepsAFewAtATime) {
  const auto store = open_store(url, Access::serve);
  commit(*store, {creation("A"), creation("B")});
  commit(*store, {steps("A", 0, std::vector<std::string>(2500, "a")), steps("B", 0, {"b"})});
  EXPECT_TRUE(store->remove("A", {}));
  EXPECT_FALSE(store->load("A", From::start));
  for (int left = 2500; left > 0; left -= limits::steps_freed_at_once) {
    EXPECT_EQ(database.number("SELECT count(*) FROM fray.steps WHERE match = 'A'"), left);
    EXPECT_TRUE(store->reclaim());
  }
  EXPECT_FALSE(store->reclaim());
  EXPECT_EQ(database.number("SELECT count(*) FROM fray.steps"), 1);
}

TEST_F(Postgres, AConnectionThatWasClosedWhileIdleCostsNoCall) {
  const auto store = open_store(url, Access::serve);
  commit(*store, {creation("A")});
  database.run_script(
      "SELECT pg_terminate_backend(pid, 60000) FROM pg_stat_activity "
      "WHERE application_name = 'fray' AND pid <> pg_backend_pid()");
  commit(*store, {steps("A", 0, {"1"})});
  EXPECT_THAT(inputs(*store, "A"), ElementsAre("1"));
}

TEST_F(Postgres, AStatementThatTimesOutIsNotTheFaultOfItsEntries) {
  EXPECT_THROW(database.run_script("SET statement_timeout = 1; SELECT pg_sleep(60)"), StoreAway);
}

TEST_F(Postgres, AMissingStepIsDamage) {
  const auto store = open_store(url, Access::serve);
  commit(*store, {creation("A")});
  commit(*store, {steps("A", 0, {"1", "2", "3"})});
  database.run_script("DELETE FROM fray.steps WHERE number = 2");
  EXPECT_THROW(store->load("A", From::start), DamagedMatch);
}

TEST_F(Postgres, NoErrorShowsThePassword) {
  const std::string nowhere = "?host=" + folder.path().string();
  for (const std::string& faulty : std::vector<std::string>{
           "postgres://aki:hunter2@/game" + nowhere, "postgres:///game" + nowhere + "&password=hunter2",
           "postgres://aki:hunter2%zz@/game", "postgres://aki:x@hunter2@/game", "postgres://aki:hunter2/x@/game",
           "postgres://aki:hunter2@[::1/game", "postgres://aki:hunter2@/game?colour=red", "postgres:/aki:hunter2@db",
           "mysql://aki:hunter2@db", "dbname=game password=hunter2"}) {
    EXPECT_THAT([&] { open_store(faulty, Access::read); }, ThrowsMessage<StoreError>(Not(HasSubstr("hunter2"))));
  }
  EXPECT_EQ(describe("postgresql://aki:hunter2@db:6000/game?sslmode=require"), "PostgreSQL at db:6000/game");
}

TEST_F(Postgres, AMovedStoreKeepsItsMatchesSecretsAndResultsPlaces) {
  auto source = open_store(file, Access::serve);
  Entry pruned = creation("P");
  pruned.result = "p";
  commit(*source, {pruned});
  erase(*source, "P");
  source->secret("tokens", "old");
  commit(*source, {listed("B", {"duel", "running", true, false, {"aki", "bo"}, "of B"}), listed("A", {})});
  Entry saved = steps("B", 0, std::vector<std::string>(25'000, "early"));
  saved.checkpoint = "state";
  saved.roster = "Aki and Bo";
  commit(*source, {saved, {.match = "A", .result = "a"}});
  commit(*source, {steps("B", 25'000, {"late"})});
  EXPECT_THAT([&] { move_store(file, url); }, fails_with("fray.db"));
  source.reset();

  const auto target = open_store(url, Access::serve);
  target->secret("tokens", "new");
  const NodeId node = target->registry()->enlist("node:1", std::chrono::hours(1));
  EXPECT_THAT([&] { move_store(file, url); }, fails_with("stop them first"));
  target->registry()->retire(node);
  EXPECT_EQ(move_store(file, url).steps, 25'001);

  const StoredMatch match = target->load("B", From::checkpoint).value();
  EXPECT_EQ(match.checkpoint + ", " + match.roster + ", " + match.origin, "state, Aki and Bo, origin of B");
  EXPECT_THAT(match.steps, ElementsAre(Step{"late"}));
  EXPECT_EQ(inputs(*target, "B"), inputs(*open_store(file, Access::read), "B"));
  EXPECT_EQ(target->load_pack("hash").size(), 1);
  EXPECT_EQ(found(*target, {}) + found(*target, {Query::Among::players_own, "bo"}), "ABB");
  EXPECT_EQ(target->secret("tokens", "newer"), "old");
  EXPECT_EQ(target->results(0, 9).results.at(0).place, 2);
  EXPECT_EQ(target->results(0, 9).last_place, 2);
  EXPECT_THAT([&] { move_store(file, url); },
              ThrowsMessage<StoreError>(AllOf(HasSubstr("PostgreSQL at"), HasSubstr("holds matches already"))));
}

}  // namespace
}  // namespace fray::store
