#include "fray/store/postgres/schema.hpp"

#include <fmt/core.h>

#include "fray/store/limits.hpp"
#include "fray/store/postgres/listings.hpp"

namespace fray::store::postgres {
namespace {

// "Fray" in ASCII.
constexpr std::int64_t migration_lock = 0x46726179;

// Once released, a script never changes.
//
// A command changes one row of `heads`, and adds to `steps`. No index of `heads` covers what a command changes (but for
// the day, and the alarm of a match with a timer), so PostgreSQL can keep the new row on the old one's page and leave
// the indexes alone.
constexpr std::array scripts{
    R"(
CREATE TABLE fray.version (version integer NOT NULL);
INSERT INTO fray.version VALUES (0);
CREATE TABLE fray.secrets (name text PRIMARY KEY, value bytea NOT NULL);
CREATE TABLE fray.agreements (name text PRIMARY KEY, value bytea NOT NULL, expires timestamptz NOT NULL);
CREATE TABLE fray.nodes (
  id bigint GENERATED ALWAYS AS IDENTITY PRIMARY KEY, address text NOT NULL, expires timestamptz NOT NULL,
  ended boolean NOT NULL DEFAULT false);
CREATE TABLE fray.packs (hash text COLLATE "C" PRIMARY KEY, paths bytea[] NOT NULL, texts bytea[] NOT NULL);
CREATE TABLE fray.matches (
  id text COLLATE "C" PRIMARY KEY, pack text COLLATE "C" NOT NULL REFERENCES fray.packs, origin bytea NOT NULL);
CREATE INDEX matches_by_pack ON fray.matches (pack);
CREATE TABLE fray.heads (
  match text COLLATE "C" PRIMARY KEY REFERENCES fray.matches ON DELETE CASCADE,
  owner bigint NOT NULL, epoch bigint NOT NULL, steps_before bigint NOT NULL, steps bigint NOT NULL,
  changed timestamptz NOT NULL DEFAULT now(), day date NOT NULL DEFAULT (now() AT TIME ZONE 'UTC')::date)
  WITH (fillfactor = 50);
CREATE INDEX heads_by_owner ON fray.heads (owner) WHERE owner <> 0;
CREATE INDEX heads_by_day ON fray.heads (day);
CREATE TABLE fray.steps (
  match text COLLATE "C", number bigint, input bytea NOT NULL, digest bigint NOT NULL, PRIMARY KEY (match, number));
CREATE TABLE fray.rosters (
  match text COLLATE "C" PRIMARY KEY REFERENCES fray.matches ON DELETE CASCADE, text bytea NOT NULL);
CREATE TABLE fray.checkpoints (
  match text COLLATE "C" PRIMARY KEY REFERENCES fray.matches ON DELETE CASCADE, steps bigint NOT NULL,
  state bytea NOT NULL);
CREATE TABLE fray.listings (
  match text COLLATE "C" PRIMARY KEY REFERENCES fray.matches ON DELETE CASCADE, scenario text NOT NULL,
  status text NOT NULL, in_lobby boolean NOT NULL, in_quick_pool boolean NOT NULL, players text[] NOT NULL,
  summary bytea NOT NULL, number bigint GENERATED ALWAYS AS IDENTITY UNIQUE);
CREATE INDEX lobby ON fray.listings (number) WHERE in_lobby;
CREATE INDEX quick_pool ON fray.listings (scenario, number) WHERE in_quick_pool;
CREATE INDEX listings_by_player ON fray.listings USING gin (players);
CREATE TABLE fray.results (
  place bigint PRIMARY KEY, match text COLLATE "C" NOT NULL UNIQUE REFERENCES fray.matches ON DELETE CASCADE,
  text bytea NOT NULL);
CREATE TABLE fray.last_result (place bigint NOT NULL);
INSERT INTO fray.last_result VALUES (0);
CREATE FUNCTION fray.require(holds boolean, complaint text) RETURNS void LANGUAGE plpgsql AS
  $$ BEGIN IF holds IS NOT TRUE THEN RAISE EXCEPTION '%', complaint; END IF; END $$;
)",
    // A listing has a key for each filter that finds it, which leaves the planner no wrong index to choose. A trigger
    // keeps them, so nodes of version 1 may go on writing until they are replaced.
    // An `alarm` is kept less the `outages` in `pulse`, so an outage moves them all by changing one row. Matches that
    // were running get one that has passed: they are loaded once, and then have an agenda.
    R"(
ALTER TABLE fray.heads ADD agenda bytea NOT NULL DEFAULT '', ADD alarm bigint NOT NULL DEFAULT 0;
UPDATE fray.heads SET alarm = 1 WHERE match IN (SELECT match FROM fray.listings WHERE status = 'running');
CREATE INDEX alarms ON fray.heads (alarm, match) WHERE alarm <> 0;
CREATE TABLE fray.pulse (at bigint NOT NULL, outages bigint NOT NULL);
INSERT INTO fray.pulse VALUES (0, 0);
ALTER TABLE fray.steps ADD time bigint NOT NULL DEFAULT 0, ADD author bigint NOT NULL DEFAULT 0;
ALTER TABLE fray.listings
  ADD terms text[] NOT NULL DEFAULT '{}', ADD created bigint NOT NULL DEFAULT floor(extract(epoch FROM now()));
UPDATE fray.listings SET created = floor(extract(epoch FROM latest.time))
  FROM (SELECT match, min(changed) OVER (ORDER BY number DESC) AS time FROM fray.listings JOIN fray.heads USING (match)) latest
  WHERE listings.match = latest.match;
CREATE INDEX listings_by_creation ON fray.listings (created, number);
CREATE TABLE fray.marks (
  match text COLLATE "C" NOT NULL REFERENCES fray.matches ON DELETE CASCADE, time bigint NOT NULL, player text NOT NULL,
  name text NOT NULL, text bytea NOT NULL, place bigserial PRIMARY KEY);
CREATE INDEX marks_by_match ON fray.marks (match, place);
CREATE TABLE fray.chat (
  match text COLLATE "C" REFERENCES fray.matches ON DELETE CASCADE, slot bigint, text bytea NOT NULL,
  PRIMARY KEY (match, slot));
CREATE TABLE fray.turns (
  place bigint PRIMARY KEY, match text NOT NULL, time bigint NOT NULL, player text NOT NULL, text bytea NOT NULL);
ALTER TABLE fray.last_result ADD turn bigint NOT NULL DEFAULT 0;
CREATE TABLE fray.bans (player text PRIMARY KEY, until bigint NOT NULL);
CREATE FUNCTION fray.keys_of(listing fray.listings) RETURNS text[] LANGUAGE plpgsql IMMUTABLE AS $$ BEGIN RETURN ARRAY(
  SELECT DISTINCT concat_ws(E'\n', among, scenario, status)
  FROM (SELECT 'all' WHERE listing.number IS NOT NULL UNION ALL SELECT 'lobby' WHERE listing.in_lobby
        UNION ALL SELECT 'quick pool' WHERE listing.in_quick_pool
        UNION ALL SELECT 'player ' || unnest(listing.players)) groups(among),
    unnest(ARRAY['', listing.scenario]) scenario, unnest(ARRAY['', listing.status]) status
  UNION SELECT 'term ' || unnest(listing.terms)); END $$;
CREATE TABLE fray.listing_keys (key text COLLATE "C", number bigint, PRIMARY KEY (key, number));
CREATE FUNCTION fray.keep_keys() RETURNS trigger LANGUAGE plpgsql AS $$
DECLARE old_keys text[] := fray.keys_of(OLD); new_keys text[] := fray.keys_of(NEW);
BEGIN
  DELETE FROM fray.listing_keys
  WHERE key = ANY (ARRAY(SELECT unnest(old_keys) EXCEPT SELECT unnest(new_keys))) AND number = OLD.number;
  INSERT INTO fray.listing_keys SELECT key, NEW.number FROM unnest(new_keys) key WHERE key <> ALL (old_keys);
  RETURN NULL;
END $$;
DROP INDEX fray.heads_by_day;
CREATE INDEX heads_by_day ON fray.heads (day, match);
DROP INDEX fray.listings_by_player;
CREATE TRIGGER keep_keys AFTER INSERT OR UPDATE OR DELETE ON fray.listings FOR EACH ROW EXECUTE FUNCTION fray.keep_keys();
INSERT INTO fray.listing_keys SELECT unnest(fray.keys_of(listings)), number FROM fray.listings;
CREATE TABLE fray.upgrade (at timestamptz NOT NULL);
INSERT INTO fray.upgrade SELECT now() WHERE EXISTS (SELECT FROM fray.listings);
CREATE TABLE fray.removed (match text COLLATE "C" NOT NULL, steps bigint NOT NULL, place bigserial PRIMARY KEY);
)",
};

}  // namespace

Migrations known_migrations() { return scripts; }

int check_schema(Database& database, Migrations migrations) {
  if (database.number("SELECT 1 FROM pg_tables WHERE schemaname = 'fray' AND tablename = 'version'") == 0) return 0;
  const std::int64_t version = database.number("SELECT version FROM fray.version");
  if (version > std::ssize(migrations)) {
    database.fail(fmt::format("it needs a newer Fray: it has schema version {}, and this program knows up to {}",
                              version, migrations.size()));
  }
  return static_cast<int>(version);
}

void migrate(Database& database, Migrations migrations) {
  if (check_schema(database, migrations) == std::ssize(migrations)) return;
  database.transaction([&] {
    database.query("SELECT pg_advisory_xact_lock($1)", migration_lock);
    // An administrator may have made it for a role that could not.
    if (database.number("SELECT 1 FROM pg_namespace WHERE nspname = 'fray'") == 0) {
      database.run_script("CREATE SCHEMA fray");
    }
    for (std::size_t version = check_schema(database, migrations); version < migrations.size(); ++version) {
      database.run_script(fmt::format("{} UPDATE fray.version SET version = {};", migrations[version], version + 1));
      if (migrations[version] == scripts[1]) upgrade_listings(database);
    }
  });
}

void migrate(const std::string& url) {
  Database database(url, limits::database_silence_offline);
  if (check_schema(database) == std::ssize(scripts)) return;
  Database patient(url, limits::database_silence_upgrading);
  migrate(patient);
}

}  // namespace fray::store::postgres
