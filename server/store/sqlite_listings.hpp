#pragma once

#include "fray/store/sqlite.hpp"
#include "fray/store/store.hpp"

// The tables by which matches are found. `match` is a match's number.
namespace fray::store {

std::optional<Listing> read_listing(sqlite::Database& database, std::int64_t match);
void write_listing(sqlite::Database& database, std::int64_t match, const Listing& listing);
void hide_listing(sqlite::Database& database, std::int64_t match);
void remove_listing(sqlite::Database& database, std::int64_t match);
std::vector<Listed> find_listings(sqlite::Database& database, const Query& query);
// Gives those of version 1 their outcomes and their terms.
void upgrade_listings(sqlite::Database& database);
// Those in the lobby or the quick pool that have not changed for `age`.
std::vector<std::int64_t> find_abandoned(sqlite::Database& database, std::chrono::seconds age, int most);

// The statement that `find_listings` runs.
const char* finder_of(const Query& query);

}  // namespace fray::store
