#pragma once

#include "fray/store/sqlite.hpp"
#include "fray/store/store.hpp"

// The tables by which matches are found. `match` is a match's number.
namespace fray::store {

void write_listing(sqlite::Database& database, std::int64_t match, const Listing& listing);
void hide_listing(sqlite::Database& database, std::int64_t match);
void remove_listing(sqlite::Database& database, std::int64_t match);
std::vector<Listed> find_listings(sqlite::Database& database, const Query& query);

}  // namespace fray::store
