#include "fray/store/postgres/listings.hpp"

#include "fray/store/terms.hpp"

namespace fray::store::postgres {
namespace {

std::string group_of(const Query& query) {
  switch (query.among) {
    case Query::Among::all:
      return "all";
    case Query::Among::lobby:
      return "lobby";
    case Query::Among::quick_pool:
      return "quick pool";
    case Query::Among::players_own:
      break;
  }
  return "player " + query.player;
}

// Of `listing` and `head`.
#define FRAY_LISTED(roster)                                                                                     \
  "SELECT listing.number, listing.match, summary, created, floor(extract(epoch FROM changed))::bigint, steps, " \
  "agenda, "                                                                                                    \
  "CASE WHEN alarm = 0 THEN 0 ELSE alarm + (SELECT outages FROM fray.pulse) END, "                              \
  "CASE WHEN " roster " THEN (SELECT text FROM fray.rosters WHERE match = listing.match) END "

// `candidates` selects the numbers that are looked at, newest first, and the other filters are tried on each.
#define FRAY_SEARCH(candidates)                                                                                 \
  FRAY_LISTED("true")                                                                                           \
  "FROM (" candidates                                                                                           \
  " ORDER BY number DESC OFFSET 0) found, "                                                                     \
  "LATERAL (SELECT * FROM fray.listings WHERE number = found.number OFFSET 0) listing, "                        \
  "LATERAL (SELECT * FROM fray.heads WHERE match = listing.match OFFSET 0) head "                               \
  "WHERE $2 IN ('', scenario) AND $3 IN ('', status) AND changed >= to_timestamp($6) AND ($7 = '' OR $7 = ANY " \
  "(terms)) "                                                                                                   \
  "ORDER BY found.number DESC LIMIT $5"

constexpr const char* search_by_term =
    FRAY_SEARCH("SELECT number FROM fray.listing_keys WHERE key = 'term ' || $1 AND number < $4");
constexpr const char* search_by_day = FRAY_SEARCH(
    "SELECT number FROM fray.heads JOIN fray.listings USING (match) "
    "WHERE day >= (to_timestamp($6) AT TIME ZONE 'UTC')::date AND number < $4");

// Numbers rise with the time of creation.
std::int64_t first_number_after(Database& database, std::chrono::sys_seconds time) {
  return 1 + database.number(
                 "SELECT number FROM fray.listings WHERE created <= $1 ORDER BY created DESC, number DESC LIMIT 1",
                 time.time_since_epoch().count());
}

Rows select_listings(Database& database, const Query& query) {
  const std::int64_t before =
      query.until ? std::min(query.before, first_number_after(database, *query.until)) : query.before;
  std::vector<std::string> terms = terms_of(query);
  if (terms.empty() && !query.since)
    return database.query(finder, Name{group_of(query)}, Name{query.scenario}, Name{query.status}, before, query.limit);
  const char* search = terms.empty() ? search_by_day : search_by_term;
  terms.resize(2);
  const std::int64_t since = query.since ? std::max<std::int64_t>(query.since->time_since_epoch().count(), 0) : 0;
  return database.query(search, Name{terms[0]}, Name{query.scenario}, Name{query.status}, before, query.limit, since,
                        Name{terms[1]});
}

}  // namespace

const char* const finder = FRAY_LISTED("$1 NOT IN ('lobby', 'quick pool')") R"(FROM (
  SELECT number FROM fray.listing_keys WHERE key = $1 || E'\n' || $2 || E'\n' || $3 AND number < $4
  ORDER BY number DESC LIMIT $5) page,
LATERAL (SELECT number, match, summary, created FROM fray.listings WHERE number = page.number OFFSET 0) listing,
LATERAL (SELECT * FROM fray.heads WHERE match = listing.match OFFSET 0) head
ORDER BY page.number DESC)";

#undef FRAY_SEARCH
#undef FRAY_LISTED

std::vector<Listed> find_listings(Database& database, const Query& query) {
  std::vector<Listed> page;
  Rows rows = select_listings(database, query);
  const auto time = [&](int column) { return std::chrono::sys_seconds(std::chrono::seconds(rows.number(column))); };
  while (rows.next()) {
    page.push_back(
        {rows.number(0), rows.text(1), rows.text(2), time(3), time(4), rows.number(5), {rows.text(6)}, rows.text(8)});
    if (rows.number(7) != 0) page.back().agenda.alarm = date_at(rows.number(7));
  }
  return page;
}

void upgrade_listings(Database& database) {
  for (std::int64_t last = 0;;) {
    Rows rows = database.query(R"(
SELECT number, summary, (SELECT text FROM fray.results WHERE match = listing.match), array_to_string(players, E'\n')
FROM fray.listings listing WHERE number > $1 ORDER BY number LIMIT 1000)",
                               last);
    if (!rows.next()) return;
    Numbers numbers;
    Column<Bytes> summaries;
    Column<Bytes> terms;
    do {
      Listing listing{.summary = with_outcome(rows.text(1), rows.text(2))};
      const std::string players = rows.text(3);
      for (const std::string_view player : split_lines(players)) listing.players.emplace_back(player);
      numbers.add(last = rows.number(0));
      summaries.add({listing.summary});
      terms.add({as_lines(terms_of(listing))});
    } while (rows.next());
    database.query(R"(
UPDATE fray.listings SET summary = new.summary, terms = string_to_array(convert_from(new.terms, 'UTF8'), E'\n')
FROM unnest($1, $2, $3) new(number, summary, terms) WHERE listings.number = new.number)",
                   numbers, summaries, terms);
  }
}

// A locked head is checked again, so a match that changes meanwhile stays.
int hide_abandoned(Database& database, std::chrono::seconds age, int most) {
  return static_cast<int>(database.number(R"(
WITH abandoned AS (
  SELECT head.match FROM (
    SELECT match FROM fray.listings WHERE in_lobby
    UNION ALL SELECT match FROM fray.listings WHERE in_quick_pool AND NOT in_lobby) listed,
  LATERAL (
    SELECT match FROM fray.heads WHERE match = listed.match AND changed <= now() - $1 * interval '1 s'
    FOR NO KEY UPDATE SKIP LOCKED) head
  WHERE NOT EXISTS (SELECT FROM fray.upgrade WHERE at > now() - $1 * interval '1 s') LIMIT $2),
hidden AS (
  UPDATE fray.listings SET in_lobby = false, in_quick_pool = false WHERE match = ANY (ARRAY(TABLE abandoned)))
SELECT count(*) FROM abandoned)",
                                          age.count(), std::int64_t{most}));
}

}  // namespace fray::store::postgres
