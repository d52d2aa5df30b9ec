#include "fray/store/postgres/postgres_store.hpp"

#include "fray/store/limits.hpp"
#include "fray/store/postgres/commit.hpp"
#include "fray/store/postgres/listings.hpp"
#include "fray/store/postgres/postgres_registry.hpp"
#include "fray/store/postgres/removal.hpp"
#include "fray/store/postgres/schema.hpp"
#include "fray/store/terms.hpp"

namespace fray::store::postgres {
namespace {

constexpr std::int64_t steps_read_at_once = 20'000;

class PostgresStore final : public Store {
 public:
  PostgresStore(const std::string& url, std::chrono::seconds patience, Access access, bool is_of_version_1 = false)
      : url_(url), database_(url, patience, access), is_of_version_1_(is_of_version_1) {}

  void commit(std::span<const Entry> entries) override { commit_entries(database_, entries); }

  std::optional<StoredMatch> load(const std::string& match, From from) override {
    Rows row = database_.query(R"(
SELECT pack, origin, (SELECT text FROM fray.rosters WHERE match = $1), state, saved.steps,
  (SELECT steps FROM fray.heads WHERE match = $1)
FROM fray.matches LEFT JOIN fray.checkpoints saved ON match = $1 AND $2 = 1 WHERE id = $1)",
                               Name{match}, std::int64_t{from == From::checkpoint});
    if (!row.next()) return {};
    StoredMatch stored{row.text(0), row.text(1), row.text(2), row.text(3), row.number(4)};
    if (!is_of_version_1_) read_additions(match, from, stored);
    if (read_steps(match, stored, row.number(5))) return stored;
    if (database_.number("SELECT 1 FROM fray.matches WHERE id = $1", Name{match}) == 0) return {};
    throw DamagedMatch("a step is missing from its journal");
  }

  Files load_pack(const std::string& hash) override {
    Files files;
    Rows rows = database_.query("SELECT unnest(paths), unnest(texts) FROM fray.packs WHERE hash = $1", Name{hash});
    while (rows.next()) files[rows.text(0)] = rows.text(1);
    return files;
  }

  std::vector<Listed> list(const Query& query) override { return find_listings(database_, query); }

  std::optional<std::string> result(const std::string& match) override {
    Rows rows = database_.query("SELECT text FROM fray.results WHERE match = $1", Name{match});
    return rows.next() ? std::optional(rows.text(0)) : std::nullopt;
  }

  ResultPage results(std::int64_t first, std::int64_t limit) override {
    ResultPage page;
    Rows rows = database_.query(R"(
SELECT last_result.place, page.* FROM fray.last_result
LEFT JOIN (SELECT place, match, text FROM fray.results WHERE place >= $1 ORDER BY place LIMIT $2) page ON true
ORDER BY page.place)",
                                first, limit);
    while (rows.next()) {
      page.last_place = rows.number(0);
      if (rows.number(1) > 0) page.results.push_back({rows.number(1), rows.text(2), rows.text(3)});
    }
    return page;
  }

  ResultPage turns(std::int64_t first, std::int64_t limit) override {
    ResultPage page;
    Rows rows = database_.query(R"(
SELECT last_result.turn, page.* FROM fray.last_result
LEFT JOIN (SELECT place, match, text, player FROM fray.turns WHERE place >= $1 ORDER BY place LIMIT $2) page ON true
ORDER BY page.place)",
                                first, limit);
    while (rows.next()) {
      page.last_place = rows.number(0);
      if (rows.number(1) > 0) page.results.push_back({rows.number(1), rows.text(2), rows.text(3), rows.text(4)});
    }
    return page;
  }

  int forget_turns(Date before, int most) override {
    return static_cast<int>(database_.number(R"(
WITH gone AS (
  DELETE FROM fray.turns WHERE place = ANY (ARRAY(
    SELECT place FROM (SELECT place, time FROM fray.turns ORDER BY place LIMIT $2 FOR UPDATE SKIP LOCKED) oldest
    WHERE time < $1)) RETURNING 1)
SELECT count(*) FROM gone)",
                                             millis_of(before), std::int64_t{most}));
  }

  std::vector<Result> marks(const MarkQuery& query) override {
#define FRAY_MARKS(of_match)                                  \
  "SELECT place, match, text FROM fray.marks WHERE " of_match \
  " AND place < $2 "                                          \
  "AND ($3 IN ('', player) OR name = $4) AND time BETWEEN $5 AND $6 ORDER BY place DESC LIMIT $7"
    const char* sql = query.match.empty() ? FRAY_MARKS("true") : FRAY_MARKS("match = $1");
#undef FRAY_MARKS
    Rows rows = database_.query(sql, Name{query.match}, query.before, Name{query.who}, Name{name_term(query.who)},
                                millis_of(query.since), millis_of(query.until), query.limit);
    std::vector<Result> page;
    while (rows.next()) page.push_back({rows.number(0), rows.text(1), rows.text(2)});
    return page;
  }

  // While no alarm is set, `at` is 0 and nothing is written.
  std::chrono::milliseconds beat(Date now, std::chrono::milliseconds longest_gap,
                                 std::chrono::milliseconds grace) override {
    return std::chrono::milliseconds(database_.number(R"(
WITH beaten AS (
  UPDATE fray.pulse SET at = CASE WHEN is_armed THEN greatest(at, $1) ELSE 0 END,
    outages = outages + CASE WHEN is_armed AND at <> 0 AND $1 - at > $2 THEN $1 - at + $3 ELSE 0 END
  FROM (SELECT min(alarm) IS NOT NULL FROM fray.heads WHERE alarm <> 0) alarms(is_armed) WHERE is_armed OR at <> 0
  RETURNING outages)
SELECT coalesce((TABLE beaten), (SELECT outages FROM fray.pulse)))",
                                                      millis_of(now), longest_gap.count(), grace.count()));
  }

  std::vector<Alarm> alarms(Date until, NodeId node, const Alarm& after, int most) override {
    Rows rows = database_.query(R"(
SELECT alarm, match FROM fray.heads WHERE alarm <> 0 AND (alarm, match) > ($1, $2)
  AND alarm <= $3 - (SELECT outages FROM fray.pulse) AND owner IN (0, $4) ORDER BY alarm, match LIMIT $5)",
                                after.place, Name{after.match}, millis_of(until), node, std::int64_t{most});
    std::vector<Alarm> page;
    while (rows.next()) page.push_back({rows.number(0), rows.text(1)});
    return page;
  }

  void ban(const std::string& player, std::optional<Date> until) override {
    if (until) {
      database_.query("INSERT INTO fray.bans VALUES ($1, $2) ON CONFLICT (player) DO UPDATE SET until = $2",
                      Name{player}, millis_of(*until));
    } else {
      database_.query("DELETE FROM fray.bans WHERE player = $1", Name{player});
    }
  }

  std::map<std::string, Date> bans(Date now) override {
    std::map<std::string, Date> all;
    Rows rows = database_.query("SELECT player, until FROM fray.bans WHERE until > $1", millis_of(now));
    while (rows.next()) all[rows.text(0)] = date_at(rows.number(1));
    return all;
  }

  void set_aside(const std::string& match) override {
    database_.query("UPDATE fray.heads SET alarm = 0 WHERE match = $1", Name{match});
    database_.query("UPDATE fray.listings SET in_lobby = false, in_quick_pool = false WHERE match = $1", Name{match});
  }

  int unlist(std::chrono::seconds age, int most) override { return hide_abandoned(database_, age, most); }

  std::vector<Idle> idle(std::chrono::seconds age, const Idle& after, int most) override {
    return find_idle(database_, age, after, most);
  }

  bool remove(const std::string& match, std::chrono::seconds age) override {
    return remove_match(database_, match, age);
  }
  bool reclaim() override { return free_some(database_); }

  Usage usage() override {
    return {
        database_.number("SELECT sum(pg_total_relation_size(oid))::bigint FROM pg_class "
                         "WHERE relnamespace = 'fray'::regnamespace AND relkind = 'r'")};
  }

  std::string secret(const std::string& name, const std::string& proposed) override {
    database_.query("INSERT INTO fray.secrets VALUES ($1, $2) ON CONFLICT DO NOTHING", Name{name}, Bytes{proposed});
    Rows rows = database_.query("SELECT value FROM fray.secrets WHERE name = $1", Name{name});
    if (!rows.next()) database_.fail("a secret was removed as it was made");
    return rows.text(0);
  }

  bool waits() const override { return true; }
  // Also one for reading needs the primary, to see every commit.
  std::unique_ptr<Store> connect(Access /*access*/) override {
    return std::make_unique<PostgresStore>(url_, limits::database_silence, Access::serve);
  }
  Registry* registry() override { return &registry_; }

 private:
  // What version 1 did not keep. Only its owner needs the agenda, and while it loads nobody writes.
  void read_additions(const std::string& match, From from, StoredMatch& stored) {
    Rows rows = database_.query(R"(
SELECT (SELECT created FROM fray.listings WHERE match = $1), agenda, alarm, outages, slot, text
FROM fray.heads CROSS JOIN fray.pulse LEFT JOIN fray.chat ON chat.match = $1 WHERE heads.match = $1)",
                                Name{match});
    while (rows.next()) {
      stored.created.emplace(std::chrono::seconds(rows.number(0)));
      stored.agenda.text = rows.text(1);
      stored.outages = std::chrono::milliseconds(rows.number(3));
      if (rows.number(2) != 0) stored.agenda.alarm = date_at(rows.number(2)) + stored.outages;
      if (std::string line = rows.text(5); !line.empty()) stored.chat[rows.number(4)] = std::move(line);
    }
    if (from == From::checkpoint) return;
    Rows texts = database_.query("SELECT text FROM fray.marks WHERE match = $1 ORDER BY place", Name{match});
    while (texts.next()) stored.marks.push_back(texts.text(0));
  }

  // Steps never change, so they need not be read at the same moment as their count. False if any is missing.
  bool read_steps(const std::string& match, StoredMatch& stored, std::int64_t count) {
    for (std::int64_t after = stored.checkpoint_steps; after < count; after += steps_read_at_once) {
      Rows rows = database_.query(is_of_version_1_ ? "SELECT input, digest, 0, 0 FROM fray.steps WHERE match = $1 AND "
                                                     "number > $2 AND number <= $3 ORDER BY number"
                                                   : "SELECT input, digest, time, author FROM fray.steps WHERE match = "
                                                     "$1 AND number > $2 AND number <= $3 ORDER BY number",
                                  Name{match}, after, std::min(count, after + steps_read_at_once));
      while (rows.next())
        stored.steps.push_back(
            {rows.text(0), static_cast<std::uint64_t>(rows.number(1)), date_at(rows.number(2)), rows.number(3)});
    }
    return stored.checkpoint_steps + std::ssize(stored.steps) == count;
  }

  std::string url_;
  Database database_;
  // Only a reader leaves a store so, and it can only load from it.
  bool is_of_version_1_;
  PostgresRegistry registry_{database_};
};

}  // namespace

std::unique_ptr<Store> open(const std::string& url, Access access) {
  if (access == Access::serve) {
    migrate(url);
    return std::make_unique<PostgresStore>(url, limits::database_silence, access);
  }
  Database database(url, limits::database_silence_offline, access);
  const int version = check_schema(database);
  if (version == 0) database.fail("this database holds no Fray store");
  return std::make_unique<PostgresStore>(url, limits::database_silence_offline, access, version == 1);
}

}  // namespace fray::store::postgres
