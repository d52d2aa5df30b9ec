#include <filesystem>

#include <fmt/core.h>
#include <sqlite3.h>
#include <unistd.h>

#include "fray/store/file_lock.hpp"
#include "fray/store/sqlite_schema.hpp"
#include "fray/store/sqlite_store.hpp"
#include "fray/support/text.hpp"

namespace fray::store {

namespace fs = std::filesystem;

void back_up_sqlite(const std::string& path, const std::string& copy) {
  sqlite::Database database(path, SQLITE_OPEN_READONLY);
  if (check_schema(database) == 0) database.fail("this file holds no Fray store");
  if (copy.empty()) throw StoreError("the copy's file name is empty");
  // SQLite would apply a log that an earlier file of this name has left.
  for (const std::string& name : {copy, copy + "-wal"}) {
    if (fs::exists(name)) throw StoreError(fmt::format("{}: this file exists already", printable(name)));
  }

  // Only a whole copy gets the name that was asked for.
  const std::string partial = fmt::format("{}.{}.partial", fs::absolute(copy).string(), getpid());
  const FileLock file(partial);
  try {
    database.run("VACUUM INTO ?", partial);
    if (fsync(file.descriptor()) != 0) throw std::system_error(errno, std::generic_category());
    fs::rename(partial, copy);
  } catch (const std::exception& fault) {
    fs::remove(partial);
    throw StoreError(fmt::format("cannot write {}: {}", printable(copy), fault.what()));
  }
}

}  // namespace fray::store
