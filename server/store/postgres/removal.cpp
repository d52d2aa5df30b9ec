#include "fray/store/postgres/removal.hpp"

#include "fray/store/limits.hpp"

namespace fray::store::postgres {

std::vector<Idle> find_idle(Database& database, std::chrono::seconds age, const Idle& after, int most) {
  Rows rows = database.query(R"(
SELECT match, day - date '1970-01-01', floor(extract(epoch FROM now() - changed))::bigint,
  (SELECT status FROM fray.listings WHERE match = head.match), (SELECT text FROM fray.rosters WHERE match = head.match)
FROM fray.heads head WHERE (day, match) > (date '1970-01-01' + $2::integer, $3)
  AND day <= ((now() - $1 * interval '1 s') AT TIME ZONE 'UTC')::date AND changed <= now() - $1 * interval '1 s'
ORDER BY day, match LIMIT $4)",
                             age.count(), after.place, Name{after.match}, std::int64_t{most});
  std::vector<Idle> page;
  while (rows.next()) {
    page.push_back({rows.text(0), rows.number(1), std::chrono::seconds(rows.number(2)), rows.text(3), rows.text(4)});
  }
  return page;
}

bool remove_match(Database& database, const std::string& match, std::chrono::seconds age) {
  return database.number(R"(
WITH old AS (
  SELECT match, steps FROM fray.heads WHERE match = $1 AND alarm = 0 AND changed <= now() - $2 * interval '1 s'
  FOR UPDATE SKIP LOCKED),
noted AS (INSERT INTO fray.removed SELECT * FROM old WHERE steps > 0),
gone AS (DELETE FROM fray.matches WHERE id = (SELECT match FROM old))
SELECT count(*) FROM old)",
                         Name{match}, age.count()) == 1;
}

// The last steps go first. A backend's key can give a new match the same code, and while the old first step is there,
// the new match can store none that this would delete.
bool free_some(Database& database) {
  const std::int64_t found = database.number(R"(
WITH next AS (SELECT * FROM fray.removed ORDER BY place LIMIT 1 FOR UPDATE SKIP LOCKED),
freed AS (
  DELETE FROM fray.steps WHERE match = (SELECT match FROM next)
    AND number > (SELECT steps - $1 FROM next) AND number <= (SELECT steps FROM next)),
shortened AS (UPDATE fray.removed SET steps = steps - $1 WHERE place = (SELECT place FROM next WHERE steps > $1)),
ended AS (DELETE FROM fray.removed WHERE place = (SELECT place FROM next WHERE steps <= $1))
SELECT count(*) FROM next)",
                                             std::int64_t{limits::steps_freed_at_once});
  return found == 1 || database.number(R"(
DELETE FROM fray.packs WHERE hash = (
  SELECT hash FROM fray.packs WHERE (SELECT 1 FROM fray.matches WHERE pack = hash LIMIT 1) IS NULL LIMIT 1)
RETURNING 1)") == 1;
}

}  // namespace fray::store::postgres
