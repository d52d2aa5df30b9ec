#include "fray/store/sqlite.hpp"

#include <gmock/gmock.h>
#include <sqlite3.h>

#include "entries.hpp"
#include "fray/kit/paths.hpp"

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

TEST_F(SqliteFile, IsNotCreatedByAReader) {
  EXPECT_THROW(open_store(file, Access::read), StoreError);
  EXPECT_FALSE(std::filesystem::exists(file));
}

}  // namespace
}  // namespace fray::store
