#include "fray/store/sqlite_alarms.hpp"

namespace fray::store {
namespace {

bool has_alarms(sqlite::Database& database) {
  return database.number("SELECT 1 FROM heads INDEXED BY alarms WHERE alarm != 0 LIMIT 1") == 1;
}

}  // namespace

std::chrono::milliseconds read_outages(sqlite::Database& database) {
  return std::chrono::milliseconds(database.number("SELECT outages FROM pulse"));
}

bool needs_beat(sqlite::Database& database) {
  return has_alarms(database) || database.number("SELECT at FROM pulse") != 0;
}

std::vector<Alarm> find_alarms(sqlite::Database& database, Date until, const Alarm& after, int most) {
  sqlite::Rows rows = database.query(R"(
SELECT alarm, id FROM heads INDEXED BY alarms CROSS JOIN matches ON number = match
WHERE alarm != 0 AND (alarm, match) > (?1, coalesce((SELECT number FROM matches WHERE id = ?2), 0))
  AND alarm <= ?3 - (SELECT outages FROM pulse) ORDER BY alarm, match LIMIT ?4)",
                                     after.place, after.match, millis_of(until), most);
  std::vector<Alarm> page;
  while (rows.next()) page.push_back({rows.number(0), rows.text(1)});
  return page;
}

void write_beat(sqlite::Database& database, Date now, std::chrono::milliseconds longest_gap,
                std::chrono::milliseconds grace) {
  if (has_alarms(database)) {
    database.run("UPDATE pulse SET at = ?1, outages = outages + iif(at != 0 AND ?1 - at > ?2, ?1 - at + ?3, 0)",
                 millis_of(now), longest_gap.count(), grace.count());
  } else {
    database.run("UPDATE pulse SET at = 0");
  }
}

std::int64_t arm(sqlite::Database& database, const Entry& entry) {
  if (!entry.agenda.alarm) return 0;
  if (database.number("SELECT at FROM pulse") == 0) database.run("UPDATE pulse SET at = ?", millis_of(entry.time));
  return millis_of(*entry.agenda.alarm - entry.outages);
}

}  // namespace fray::store
