#include "fray/store/sqlite_listings.hpp"

#include <array>

namespace fray::store {
namespace {

// One statement for each `Query::Among`, so that each has its own index.
#define FRAY_FIND(source, condition)                                                           \
  "SELECT number, id, summary FROM " source " JOIN matches ON number = match WHERE " condition \
  " AND match < ?2 AND ?3 IN ('', scenario) AND ?4 IN ('', status) ORDER BY match DESC LIMIT ?5"
constexpr std::array finders{
    FRAY_FIND("listings", "TRUE"),
    FRAY_FIND("listings", "in_lobby"),
    FRAY_FIND("listings", "in_quick_pool"),
    FRAY_FIND("members JOIN listings USING (match)", "player = ?1"),
};
#undef FRAY_FIND

}  // namespace

void write_listing(sqlite::Database& database, std::int64_t match, const Listing& listing) {
  remove_listing(database, match);
  database.run("INSERT INTO listings VALUES (?, ?, ?, ?, ?, ?)", match, listing.scenario, listing.status,
               std::int64_t{listing.in_lobby}, std::int64_t{listing.in_quick_pool}, listing.summary);
  for (const std::string& player : listing.players) database.run("INSERT INTO members VALUES (?, ?)", match, player);
}

void hide_listing(sqlite::Database& database, std::int64_t match) {
  database.run("UPDATE listings SET in_lobby = FALSE, in_quick_pool = FALSE WHERE match = ?", match);
}

void remove_listing(sqlite::Database& database, std::int64_t match) {
  database.run("DELETE FROM listings WHERE match = ?", match);
  database.run("DELETE FROM members WHERE match = ?", match);
}

std::vector<Listed> find_listings(sqlite::Database& database, const Query& query) {
  std::vector<Listed> page;
  sqlite::Rows rows = database.query(finders.at(static_cast<std::size_t>(query.among)), query.player, query.before,
                                     query.scenario, query.status, query.limit);
  while (rows.next()) page.push_back({rows.number(0), rows.text(1), rows.text(2)});
  return page;
}

}  // namespace fray::store
