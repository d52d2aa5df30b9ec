#pragma once

#include <optional>

#include "fray/store/file_lock.hpp"
#include "fray/store/sqlite.hpp"

namespace fray::store::sqlite {

// The name of a file that goes with a database, such as its "-wal". SQLite follows links first.
std::string companion_of(const std::string& path, std::string_view suffix);

// A connection that changes nothing, and so works also in a folder that cannot be written.
class Reader {
 public:
  Reader(const std::string& path, Wal wal);

  Database& database() { return *database_; }

 private:
  std::optional<FileLock> lock_;
  std::optional<Database> database_;
};

// Throws unless the file is a Fray store, with the WAL that it needs. An older one is left as it is.
std::unique_ptr<Reader> open_checked(const std::string& path, Wal wal);

}  // namespace fray::store::sqlite
