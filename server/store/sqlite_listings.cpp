#include "fray/store/sqlite_listings.hpp"

#include <algorithm>
#include <array>

#include <fmt/core.h>

#include "fray/store/terms.hpp"

namespace fray::store {
namespace {

// Of `matches` and `heads`.
std::string columns(bool with_roster) {
  return fmt::format(
      "number, id, (SELECT summary FROM listings WHERE listings.match = number), created, changed, steps, agenda, "
      "iif(alarm = 0, 0, alarm + (SELECT outages FROM pulse WHERE id = 1)), {}",
      with_roster ? "roster" : "''");
}

Listed read_listed(const sqlite::Rows& row) {
  const auto time = [&](int column) { return std::chrono::sys_seconds(std::chrono::seconds(row.number(column))); };
  Listed listed{row.number(0), row.text(1), row.text(2), time(3), time(4), row.number(5), {row.text(6)}, row.text(8)};
  if (row.number(7) != 0) listed.agenda.alarm = date_at(row.number(7));
  return listed;
}

// `candidates` selects the numbers that are looked at, and the other filters are tried on each.
std::string write_search(std::string_view candidates) {
  return fmt::format(R"(
SELECT {} FROM ({}) found CROSS JOIN heads ON heads.match = found.match CROSS JOIN listings ON listings.match = found.match
CROSS JOIN matches ON number = found.match
WHERE found.match < ?2 AND changed >= ?6 AND ?3 IN ('', scenario) AND ?4 IN ('', status)
  AND (?7 = '' OR EXISTS (SELECT 1 FROM terms WHERE terms.match = found.match AND term = ?7))
ORDER BY found.match DESC LIMIT ?5)",
                     columns(/*with_roster=*/true), candidates);
}

// Numbers rise with the time of creation.
std::int64_t first_number_after(sqlite::Database& database, std::chrono::sys_seconds time) {
  return 1 + database.number("SELECT number FROM matches WHERE created <= ? ORDER BY created DESC, number DESC LIMIT 1",
                             time.time_since_epoch().count());
}

void write_terms(sqlite::Database& database, std::int64_t match, const Listing& listing) {
  std::set<std::string> added = terms_of(listing);
  std::vector<std::string> gone;
  for (sqlite::Rows rows = database.query("SELECT term FROM terms WHERE match = ?", match); rows.next();) {
    if (added.erase(rows.text(0)) == 0) gone.push_back(rows.text(0));
  }
  for (const std::string& term : gone) database.run("DELETE FROM terms WHERE match = ? AND term = ?", match, term);
  for (const std::string& term : added) database.run("INSERT INTO terms VALUES (?, ?)", match, term);
}

// Naming the index makes it an error for SQLite to use another.
std::string write_finder(Query::Among among, bool by_scenario, bool by_status) {
  struct Group {
    std::string_view table, index, condition;
  };
  constexpr std::array groups{
      Group{"listings", "listings", "TRUE"},
      Group{"listings", "lobby", "in_lobby"},
      Group{"listings", "quick_pool", "in_quick_pool"},
      Group{"members", "members_by_player", "player = ?1"},
  };
  const Group& group = groups.at(static_cast<std::size_t>(among));
  const std::string index = fmt::format("{}{}{}{}", group.index, by_scenario || by_status ? "_by" : "",
                                        by_scenario ? "_scenario" : "", by_status ? "_status" : "");
  return fmt::format(
      "SELECT {} FROM {} found {} CROSS JOIN matches ON number = found.match CROSS JOIN heads ON heads.match = number "
      "WHERE {} AND found.match < ?2{}{} ORDER BY found.match DESC LIMIT ?5",
      columns(among == Query::Among::all || among == Query::Among::players_own), group.table,
      index == group.table ? "NOT INDEXED" : "INDEXED BY " + index, group.condition,
      by_scenario ? " AND scenario = ?3" : "", by_status ? " AND status = ?4" : "");
}

bool is_found_alike(const Listing& one, const Listing& other) {
  return one.scenario == other.scenario && one.status == other.status && one.in_lobby == other.in_lobby &&
         one.in_quick_pool == other.in_quick_pool && std::ranges::is_permutation(one.players, other.players);
}

}  // namespace

const char* finder_of(const Query& query) {
  static const std::string by_term = write_search("SELECT match FROM terms INDEXED BY terms_by_term WHERE term = ?1");
  static const std::string by_day = write_search(
      "SELECT match FROM heads WHERE match IN (SELECT match FROM heads INDEXED BY heads_by_day WHERE day >= ?6 / "
      "86400)");
  if (!query.who.empty() || !query.outcome.empty()) return by_term.c_str();
  if (query.since) return by_day.c_str();
  static const std::array<std::string, 16> finders = [] {
    std::array<std::string, 16> all;
    for (std::size_t nth = 0; nth < all.size(); ++nth) {
      all.at(nth) = write_finder(static_cast<Query::Among>(nth / 4), (nth & 2U) != 0, (nth & 1U) != 0);
    }
    return all;
  }();
  const auto among = static_cast<std::size_t>(query.among);
  return finders.at(4 * among + (query.scenario.empty() ? 0 : 2) + (query.status.empty() ? 0 : 1)).c_str();
}

std::optional<Listing> read_listing(sqlite::Database& database, std::int64_t match) {
  sqlite::Rows row =
      database.query("SELECT scenario, status, in_lobby, in_quick_pool, summary FROM listings WHERE match = ?", match);
  if (!row.next()) return {};
  Listing listing{row.text(0), row.text(1), row.number(2) != 0, row.number(3) != 0, {}, row.text(4)};
  sqlite::Rows members = database.query("SELECT player FROM members WHERE match = ?", match);
  while (members.next()) listing.players.push_back(members.text(0));
  return listing;
}

void write_listing(sqlite::Database& database, std::int64_t match, const Listing& listing) {
  write_terms(database, match, listing);
  // Most changes can leave the indexes alone.
  if (const std::optional<Listing> old = read_listing(database, match); old && is_found_alike(*old, listing)) {
    database.run("UPDATE listings SET summary = ? WHERE match = ?", listing.summary, match);
    return;
  }
  remove_listing(database, match);
  database.run("INSERT INTO listings VALUES (?, ?, ?, ?, ?, ?)", match, listing.scenario, listing.status,
               std::int64_t{listing.in_lobby}, std::int64_t{listing.in_quick_pool}, listing.summary);
  for (const std::string& player : listing.players) {
    database.run("INSERT INTO members VALUES (?, ?, ?, ?)", match, player, listing.scenario, listing.status);
  }
}

void hide_listing(sqlite::Database& database, std::int64_t match) {
  database.run("UPDATE listings SET in_lobby = FALSE, in_quick_pool = FALSE WHERE match = ?", match);
}

void remove_listing(sqlite::Database& database, std::int64_t match) {
  database.run("DELETE FROM listings WHERE match = ?", match);
  database.run("DELETE FROM members WHERE match = ?", match);
}

std::vector<Listed> find_listings(sqlite::Database& database, const Query& query) {
  const std::int64_t before =
      query.until ? std::min(query.before, first_number_after(database, *query.until)) : query.before;
  const auto read = [](sqlite::Rows rows) {
    std::vector<Listed> page;
    while (rows.next()) page.push_back(read_listed(rows));
    return page;
  };
  std::vector<std::string> terms = terms_of(query);
  if (terms.empty() && !query.since)
    return read(database.query(finder_of(query), query.player, before, query.scenario, query.status, query.limit));
  terms.resize(2);
  return read(database.query(finder_of(query), terms[0], before, query.scenario, query.status, query.limit,
                             query.since ? query.since->time_since_epoch().count() : 0, terms[1]));
}

void upgrade_listings(sqlite::Database& database) {
  constexpr const char* next = "SELECT min(match) FROM listings WHERE match > ?";
  for (std::int64_t match = 0; (match = database.number(next, match)) != 0;) {
    Listing listing = read_listing(database, match).value();
    if (sqlite::Rows result = database.query("SELECT text FROM results WHERE match = ?", match); result.next())
      listing.summary = with_outcome(listing.summary, result.text(0));
    write_listing(database, match, listing);
  }
}

std::vector<std::int64_t> find_abandoned(sqlite::Database& database, std::chrono::seconds age, int most) {
  std::vector<std::int64_t> matches;
  sqlite::Rows rows = database.query(R"(
SELECT match FROM (
  SELECT match FROM listings INDEXED BY lobby WHERE in_lobby
  UNION ALL SELECT match FROM listings INDEXED BY quick_pool WHERE in_quick_pool AND NOT in_lobby)
CROSS JOIN heads USING (match)
WHERE changed <= unixepoch() - ?1 AND NOT EXISTS (SELECT 1 FROM upgrade WHERE at > unixepoch() - ?1) LIMIT ?2)",
                                     age.count(), most);
  while (rows.next()) matches.push_back(rows.number(0));
  return matches;
}

}  // namespace fray::store
