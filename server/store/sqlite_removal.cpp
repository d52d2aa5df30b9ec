#include "fray/store/sqlite_removal.hpp"

#include <fmt/core.h>

#include "fray/store/sqlite_listings.hpp"

namespace fray::store {
namespace {

bool free_steps(sqlite::Database& database, int most) {
  int left = most;
  while (left > 0) {
    std::int64_t latest = database.number("SELECT latest FROM removed LIMIT 1");
    if (latest == 0) break;
    database.run("DELETE FROM removed WHERE latest = ?", latest);
    for (; latest != 0 && left > 0; --left) {
      latest = database.number("DELETE FROM steps WHERE place = ? RETURNING previous", latest);
    }
    if (latest != 0) database.run("INSERT INTO removed VALUES (?)", latest);
  }
  return left < most;
}

bool free_pages(sqlite::Database& database, int most) {
  const std::int64_t before = database.number("PRAGMA freelist_count");
  if (before == 0) return false;
  database.run_script(fmt::format("PRAGMA incremental_vacuum({})", most));
  return database.number("PRAGMA freelist_count") < before;
}

}  // namespace

std::vector<Idle> find_idle(sqlite::Database& database, std::chrono::seconds age, const Idle& after, int most) {
  sqlite::Rows rows = database.query(R"(
SELECT id, number, unixepoch() - changed, (SELECT status FROM listings WHERE match = number), roster
FROM heads CROSS JOIN matches ON number = match WHERE match > ? AND changed <= unixepoch() - ? ORDER BY match LIMIT ?)",
                                     after.place, age.count(), most);
  std::vector<Idle> page;
  while (rows.next()) {
    page.push_back({rows.text(0), rows.number(1), std::chrono::seconds(rows.number(2)), rows.text(3), rows.text(4)});
  }
  return page;
}

bool remove_match(sqlite::Database& database, const std::string& match, std::chrono::seconds age) {
  const std::int64_t number = database.number(
      "SELECT number FROM matches JOIN heads ON match = number WHERE id = ? AND alarm = 0 AND changed <= unixepoch() - "
      "?",
      match, age.count());
  if (number == 0) return false;
  database.run("INSERT INTO removed SELECT latest FROM heads WHERE match = ? AND latest != 0", number);
  database.run(
      "DELETE FROM pack_files WHERE hash = (SELECT pack FROM matches WHERE number = ?1) "
      "AND NOT EXISTS (SELECT 1 FROM matches WHERE pack = hash AND number != ?1)",
      number);
  database.run("DELETE FROM checkpoints WHERE match = ?", number);
  database.run("DELETE FROM results WHERE match = ?", number);
  database.run("DELETE FROM terms WHERE match = ?", number);
  database.run("DELETE FROM marks WHERE match = ?", number);
  database.run("DELETE FROM chat WHERE match = ?", number);
  database.run("DELETE FROM heads WHERE match = ?", number);
  database.run("DELETE FROM matches WHERE number = ?", number);
  remove_listing(database, number);
  return true;
}

bool free_some(sqlite::Database& database, int most) {
  return free_steps(database, most) || free_pages(database, 1 + most / 4);
}

}  // namespace fray::store
