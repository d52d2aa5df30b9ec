#pragma once

#include "fray/store/sqlite.hpp"

namespace fray::store {

// Throws unless the file is empty or a Fray store that this program can read. Returns its version; 0 if empty.
int check_schema(sqlite::Database& database);

// Brings the file to the current version, in one transaction.
void migrate(sqlite::Database& database);

}  // namespace fray::store
