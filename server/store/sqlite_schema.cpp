#include "fray/store/sqlite_schema.hpp"

#include <array>

#include <fmt/core.h>

#include "fray/store/sqlite_listings.hpp"

namespace fray::store {
namespace {

// "Fray" in ASCII.
constexpr std::int64_t application_id = 0x46726179;

// Once released, a script never changes.
//
// Steps of all matches share one log without an index, each pointing to its match's previous one, and `heads` holds
// each match's latest. So a commit for hundreds of matches writes a few pages, not one for each match.
constexpr std::array scripts{
    R"(
CREATE TABLE secrets (name TEXT PRIMARY KEY, value BLOB NOT NULL) STRICT;
CREATE TABLE pack_files (hash TEXT, path TEXT, text TEXT NOT NULL, PRIMARY KEY (hash, path)) STRICT;
CREATE TABLE matches (
  number INTEGER PRIMARY KEY AUTOINCREMENT, id TEXT NOT NULL UNIQUE, pack TEXT NOT NULL, origin TEXT NOT NULL,
  roster TEXT NOT NULL DEFAULT '') STRICT;
CREATE INDEX matches_by_pack ON matches (pack);
CREATE TABLE listings (
  match INTEGER PRIMARY KEY, scenario TEXT NOT NULL, status TEXT NOT NULL, in_lobby INTEGER NOT NULL,
  in_quick_pool INTEGER NOT NULL, summary TEXT NOT NULL) STRICT;
CREATE INDEX lobby ON listings (match) WHERE in_lobby;
CREATE INDEX quick_pool ON listings (match) WHERE in_quick_pool;
CREATE TABLE members (match INTEGER, player TEXT, PRIMARY KEY (match, player)) STRICT, WITHOUT ROWID;
CREATE INDEX members_by_player ON members (player, match);
CREATE TABLE heads (
  match INTEGER PRIMARY KEY, steps INTEGER NOT NULL DEFAULT 0, latest INTEGER NOT NULL DEFAULT 0,
  changed INTEGER NOT NULL DEFAULT 0) STRICT;
CREATE TABLE steps (place INTEGER PRIMARY KEY, previous INTEGER NOT NULL, input TEXT NOT NULL, digest INTEGER NOT NULL) STRICT;
CREATE TABLE checkpoints (match INTEGER PRIMARY KEY, steps INTEGER NOT NULL, state BLOB NOT NULL) STRICT;
CREATE TABLE results (place INTEGER PRIMARY KEY AUTOINCREMENT, match INTEGER NOT NULL UNIQUE, text TEXT NOT NULL) STRICT;
)",
    // An index for each combination of a query's filters. Those of `listings` end in its key, as every index does.
    // `removed` holds the latest step that is left of each removed match. sqlite_wal.hpp explains `wal_mark`.
    // An `alarm` is kept less the `outages` in `pulse`, so an outage moves them all by changing one row. Matches that
    // were running get one that has passed: they are loaded once, and then have an agenda.
    R"(
CREATE INDEX listings_by_scenario ON listings (scenario);
CREATE INDEX listings_by_status ON listings (status);
CREATE INDEX listings_by_scenario_status ON listings (scenario, status);
CREATE INDEX lobby_by_scenario ON listings (scenario) WHERE in_lobby;
CREATE INDEX lobby_by_status ON listings (status) WHERE in_lobby;
CREATE INDEX lobby_by_scenario_status ON listings (scenario, status) WHERE in_lobby;
CREATE INDEX quick_pool_by_scenario ON listings (scenario) WHERE in_quick_pool;
CREATE INDEX quick_pool_by_status ON listings (status) WHERE in_quick_pool;
CREATE INDEX quick_pool_by_scenario_status ON listings (scenario, status) WHERE in_quick_pool;
ALTER TABLE members ADD scenario TEXT NOT NULL DEFAULT '';
ALTER TABLE members ADD status TEXT NOT NULL DEFAULT '';
UPDATE members SET scenario = listings.scenario, status = listings.status FROM listings WHERE listings.match = members.match;
CREATE INDEX members_by_player_by_scenario ON members (player, scenario, match);
CREATE INDEX members_by_player_by_status ON members (player, status, match);
CREATE INDEX members_by_player_by_scenario_status ON members (player, scenario, status, match);
CREATE TABLE upgrade (at INTEGER NOT NULL) STRICT;
INSERT INTO upgrade SELECT unixepoch() WHERE EXISTS (SELECT 1 FROM listings);
CREATE TABLE removed (latest INTEGER PRIMARY KEY) STRICT;
CREATE TABLE wal_mark (id INTEGER NOT NULL, previous INTEGER NOT NULL, needs_wal INTEGER NOT NULL) STRICT;
INSERT INTO wal_mark VALUES (0, 0, FALSE);
ALTER TABLE steps ADD time INTEGER NOT NULL DEFAULT 0;
ALTER TABLE steps ADD author INTEGER NOT NULL DEFAULT 0;
ALTER TABLE matches ADD created INTEGER NOT NULL DEFAULT 0;
UPDATE matches SET created = latest.time
  FROM (SELECT match, min(changed) OVER (ORDER BY match DESC) AS time FROM heads) latest WHERE number = latest.match;
CREATE INDEX matches_by_creation ON matches (created);
ALTER TABLE heads ADD day INTEGER NOT NULL DEFAULT 0;
ALTER TABLE heads ADD agenda TEXT NOT NULL DEFAULT '';
ALTER TABLE heads ADD alarm INTEGER NOT NULL DEFAULT 0;
UPDATE heads SET day = changed / 86400,
  alarm = EXISTS (SELECT 1 FROM listings WHERE listings.match = heads.match AND status = 'running');
CREATE INDEX heads_by_day ON heads (day);
CREATE INDEX alarms ON heads (alarm) WHERE alarm != 0;
CREATE TABLE pulse (id INTEGER PRIMARY KEY, at INTEGER NOT NULL, outages INTEGER NOT NULL) STRICT;
INSERT INTO pulse VALUES (1, 0, 0);
CREATE TABLE terms (match INTEGER, term TEXT, PRIMARY KEY (match, term)) STRICT, WITHOUT ROWID;
CREATE INDEX terms_by_term ON terms (term, match);
CREATE TABLE marks (
  place INTEGER PRIMARY KEY AUTOINCREMENT, match INTEGER NOT NULL, time INTEGER NOT NULL, player TEXT NOT NULL,
  name TEXT NOT NULL, text TEXT NOT NULL) STRICT;
CREATE INDEX marks_by_match ON marks (match);
CREATE TABLE chat (match INTEGER, slot INTEGER, text TEXT NOT NULL, PRIMARY KEY (match, slot)) STRICT;
CREATE TABLE turns (
  place INTEGER PRIMARY KEY AUTOINCREMENT, match TEXT NOT NULL, time INTEGER NOT NULL, player TEXT NOT NULL,
  text TEXT NOT NULL) STRICT;
CREATE TABLE bans (player TEXT PRIMARY KEY, until INTEGER NOT NULL) STRICT;
)",
};

}  // namespace

Migrations known_migrations() { return scripts; }

int check_schema(sqlite::Database& database, Migrations migrations) {
  if (database.number("SELECT count(*) FROM sqlite_schema") == 0) return 0;
  if (database.number("PRAGMA application_id") != application_id) database.fail("this database is not a Fray store");
  const std::int64_t version = database.number("PRAGMA user_version");
  if (version > std::ssize(migrations)) {
    database.fail(fmt::format("it needs a newer Fray: it has schema version {}, and this program knows up to {}",
                              version, migrations.size()));
  }
  return static_cast<int>(version);
}

std::string find_damage(sqlite::Database& database) {
  sqlite::Rows verdict = database.query("PRAGMA integrity_check(1)");
  return verdict.next() && verdict.text(0) != "ok" ? verdict.text(0) : "";
}

void migrate(sqlite::Database& database, Migrations migrations) {
  // A server can then start on a full disk.
  if (check_schema(database, migrations) == std::ssize(migrations)) return;
  database.transaction("BEGIN IMMEDIATE", [&] {
    for (std::size_t version = check_schema(database, migrations); version < migrations.size(); ++version) {
      database.run_script(fmt::format("{} PRAGMA application_id = {}; PRAGMA user_version = {};", migrations[version],
                                      application_id, version + 1));
      if (migrations[version] == scripts[1]) upgrade_listings(database);
    }
  });
}

}  // namespace fray::store
