#pragma once

#include "fray/store/postgres/database.hpp"
#include "fray/store/store.hpp"

namespace fray::store::postgres {

// Checks every entry's fence and writes them all, in one statement.
void commit_entries(Database& database, std::span<const Entry> entries);

}  // namespace fray::store::postgres
