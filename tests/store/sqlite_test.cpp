#include "fray/store/sqlite.hpp"

#include <gmock/gmock.h>
#include <sqlite3.h>

#include "entries.hpp"
#include "fray/kit/paths.hpp"
#include "fray/store/sqlite_listings.hpp"
#include "fray/store/sqlite_schema.hpp"

namespace fray::store {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::ThrowsMessage;

class SqliteFile : public testing::Test {
 protected:
  sqlite::Database raw() const { return {file, SQLITE_OPEN_READWRITE | SQLITE_OPEN_CREATE}; }

  void expect_refused_untouched(const std::string& cause) const {
    const std::string before = kit::read_whole(file);
    for (const Access access : {Access::serve, Access::read}) {
      EXPECT_THAT([&] { open_store(file, access); }, ThrowsMessage<StoreError>(HasSubstr(cause)));
    }
    EXPECT_EQ(kit::read_whole(file), before);
  }

  kit::TempFolder folder;
  std::string file = folder / "fray.db";
};

TEST_F(SqliteFile, OutlastsItsStore) {
  commit(*open_store(file, Access::serve), {creation("A"), steps("A", 0, {"a1"})});
  EXPECT_THAT(inputs(*open_store(file, Access::serve), "A"), ElementsAre("a1"));
}

TEST_F(SqliteFile, OfAnotherProgramIsRefused) {
  raw().run_script("CREATE TABLE recipes (name TEXT)");
  expect_refused_untouched("not a Fray store");
}

TEST_F(SqliteFile, OfANewerFrayIsRefused) {
  open_store(file, Access::serve);
  raw().run_script("PRAGMA user_version = 999");
  expect_refused_untouched("needs a newer Fray");
}

TEST_F(SqliteFile, ThatIsNoDatabaseIsRefused) {
  folder.write("fray.db", std::string(1000, 'x'));
  expect_refused_untouched("not a database");
}

TEST_F(SqliteFile, HasOneServerAtATimeByWhateverName) {
  auto first = open_store(file, Access::serve);
  std::filesystem::create_symlink(file, folder / "alias.db");
  EXPECT_THAT([&] { open_store(folder / "alias.db", Access::serve); },
              ThrowsMessage<StoreError>(HasSubstr("another Fray server")));
  first.reset();
  EXPECT_NO_THROW(open_store(file, Access::serve));
}

TEST_F(SqliteFile, IsMigratedWhollyOrNotAtAll) {
  commit(*open_store(file, Access::serve), {creation("A")});
  sqlite::Database database = raw();
  std::vector<const char*> later(known_migrations().begin(), known_migrations().end());
  later.insert(later.end(), {"ALTER TABLE matches ADD rating INTEGER DEFAULT 7;", "NONSENSE;"});
  EXPECT_THROW(migrate(database, later), StoreError);
  EXPECT_EQ(check_schema(database), known_migrations().size());
  later.pop_back();
  migrate(database, later);
  EXPECT_EQ(check_schema(database, later), later.size());
  EXPECT_EQ(database.number("SELECT rating FROM matches WHERE id = 'A'"), 7);
}

TEST_F(SqliteFile, OfVersion1IsReadAsItIsAndUpgradedWithItsLobby) {
  std::filesystem::copy(kit::source_path("tests/compat/v1/fray.db"), file);
  EXPECT_TRUE(open_store(file, Access::read)->load("BB69ZR2U", From::start));
  back_up(file, folder / "copy.db");
  EXPECT_EQ(raw().number("PRAGMA user_version"), 1);

  const auto store = open_store(file, Access::serve);
  raw().run_script("UPDATE heads SET changed = 0");
  EXPECT_EQ(store->unlist(std::chrono::hours(1), 10), 0);
  for (const Query::Among among : {Query::Among::lobby, Query::Among::players_own}) {
    EXPECT_EQ(found(*store, {among, "7HYR2PYSNNG67887GNUT", "frozen/keep", "running"}), "BB69ZR2U");
  }
  raw().run_script("UPDATE upgrade SET at = at - 3600");
  EXPECT_EQ(store->unlist(std::chrono::hours(1), 10), 1);
}

TEST_F(SqliteFile, AnswersEveryListingFromAnIndexOfAllItsFilters) {
  open_store(file, Access::serve);
  for (const Query& query : every_query("aki", "duel", "waiting")) {
    const std::string explain = std::string("EXPLAIN QUERY PLAN ") + finder_of(query);
    sqlite::Database database = raw();
    sqlite::Rows rows = database.query(explain.c_str());
    std::string plan;
    while (rows.next()) plan += rows.text(3) + '\n';
    const std::string key = std::string(query.among == Query::Among::players_own ? "player=? AND " : "") +
                            (query.scenario.empty() ? "" : "scenario=? AND ") +
                            (query.status.empty() ? "" : "status=? AND ");
    EXPECT_THAT(plan, testing::AnyOf(HasSubstr('(' + key + "match<?)"), HasSubstr('(' + key + "rowid<?)")));
    EXPECT_THAT(plan, testing::Not(testing::ContainsRegex("SCAN|TEMP")));
  }
}

TEST_F(SqliteFile, SearchesFromAnIndex) {
  open_store(file, Access::serve);
  const auto plan_of = [&](const Query& query) {
    const std::string explain = std::string("EXPLAIN QUERY PLAN ") + finder_of(query);
    sqlite::Database database = raw();
    std::string plan;
    for (sqlite::Rows rows = database.query(explain.c_str()); rows.next();) plan += rows.text(3) + '\n';
    return plan;
  };
  EXPECT_THAT(plan_of({.who = "bo"}), HasSubstr("terms_by_term (term=? AND match<?)"));
  EXPECT_THAT(plan_of({.who = "bo"}), testing::Not(HasSubstr("TEMP")));
  EXPECT_THAT(plan_of({.since = std::chrono::sys_seconds()}), HasSubstr("heads_by_day (day>?)"));
}

TEST_F(SqliteFile, LosesOnlyTheStepsOfARemovedMatch) {
  const auto store = open_store(file, Access::serve);
  commit(*store, {creation("A"), creation("B"), steps("A", 0, {"a1"}), steps("B", 0, {"b1"}), steps("A", 1, {"a2"})});
  erase(*store, "A");
  EXPECT_THAT(inputs(*store, "B"), ElementsAre("b1"));
  EXPECT_EQ(raw().number("SELECT count(*) FROM steps"), 1);
}

TEST_F(SqliteFile, ShrinksAsMatchesAreRemovedEvenIfVersion1MadeIt) {
  std::filesystem::copy(kit::source_path("tests/compat/v1/fray.db"), file);
  const auto store = open_store(file, Access::serve);
  const std::uintmax_t before = std::filesystem::file_size(file);
  commit(*store, {creation("A"), steps("A", 0, std::vector<std::string>(5000, std::string(1000, 'x')))});
  EXPECT_GT(std::filesystem::file_size(file), 5'000'000);
  EXPECT_EQ(inputs(*store, "A").size(), 5000);
  erase(*store, "A");
  EXPECT_LE(std::filesystem::file_size(file), before);
}

TEST_F(SqliteFile, IsBackedUpWhileServedAndNeverOverAnotherFile) {
  const auto store = open_store(file, Access::serve);
  commit(*store, {creation("A"), steps("A", 0, {"a1"})});
  back_up(file, folder / "copy.db");
  commit(*store, {steps("A", 1, {"a2"})});
  for (const std::string& taken : {file, folder / "copy.db"}) {
    EXPECT_THAT([&] { back_up(file, taken); }, ThrowsMessage<StoreError>(HasSubstr("exists")));
  }
  EXPECT_THAT(inputs(*open_store(folder / "copy.db", Access::serve), "A"), ElementsAre("a1"));
}

TEST_F(SqliteFile, IsNotCreatedByAReader) {
  EXPECT_THROW(open_store(file, Access::read), StoreError);
  EXPECT_FALSE(std::filesystem::exists(file));
}

}  // namespace
}  // namespace fray::store
