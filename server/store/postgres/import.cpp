#include "fray/store/limits.hpp"
#include "fray/store/postgres/commit.hpp"
#include "fray/store/postgres/postgres_store.hpp"
#include "fray/store/postgres/schema.hpp"
#include "fray/store/sqlite_listings.hpp"
#include "fray/store/sqlite_reader.hpp"
#include "fray/store/sqlite_schema.hpp"
#include "fray/store/sqlite_store.hpp"
#include "fray/store/terms.hpp"

namespace fray::store::postgres {
namespace {

constexpr std::size_t steps_written_at_once = 20'000;

class Import {
 public:
  Import(const std::string& file, const std::string& url)
      : lock_(file, Access::read),
        reader_(open_sqlite_store(file, Access::read)),
        file_(file, Wal::required),
        target_(url, limits::database_silence_offline) {}

  Moved run() {
    migrate(target_);
    target_.transaction([&] {
      claim_target();
      sqlite::Rows rows =
          source_.query("SELECT number, id, changed FROM matches LEFT JOIN heads ON match = number ORDER BY number");
      while (rows.next()) copy_match(rows.number(0), rows.text(1), rows.number(2));
      copy_secrets();
      if (is_of_version_1_) {
        finish_upgrade();
      } else {
        copy_additions();
      }
      // Players need time to come back before their matches count as abandoned.
      target_.query("INSERT INTO fray.upgrade VALUES (now())");
      target_.query("UPDATE fray.last_result SET place = $1", reader_->results(0, 0).last_place);
    });
    return moved_;
  }

 private:
  void claim_target() {
    target_.run_script("LOCK fray.secrets, fray.nodes, fray.matches");
    if (target_.number("SELECT 1 FROM fray.nodes WHERE NOT ended AND expires > now()") == 1) {
      target_.fail("nodes are serving from it; stop them first");
    }
    if (target_.number("SELECT 1 FROM fray.matches LIMIT 1") == 1) {
      target_.fail("it holds matches already; a store can be moved only into an empty one");
    }
  }

  void copy_match(std::int64_t number, const std::string& id, std::int64_t changed) {
    std::optional<StoredMatch> stored;
    try {
      stored = reader_->load(id, From::start);
    } catch (const DamagedMatch&) {
      stored.reset();
    }
    if (!stored) return moved_.damaged.push_back(id);

    if (stored->pack_hash != pack_hash_) pack_ = std::make_shared<Files>(reader_->load_pack(stored->pack_hash));
    pack_hash_ = stored->pack_hash;
    if (pack_->empty()) return moved_.damaged.push_back(id);
    Entry entry{.match = id,
                .creation = Creation{pack_hash_, pack_, stored->origin},
                .roster = stored->roster,
                .listing = read_listing(source_, number)};
    entry.chat = stored->chat;
    if (entry.listing && is_of_version_1_)
      entry.listing->summary = with_outcome(entry.listing->summary, reader_->result(id).value_or(""));
    std::span<const Step> rest = stored->steps;
    do {
      const std::span<const Step> part = rest.first(std::min(rest.size(), steps_written_at_once));
      entry.steps.assign(part.begin(), part.end());
      commit_entries(target_, {&entry, 1});
      entry = {id, entry.after_steps + std::ssize(part)};
      rest = rest.subspan(part.size());
    } while (!rest.empty());
    copy_details(number, {id}, changed);
    const std::int64_t created = stored->created ? stored->created->time_since_epoch().count() : changed;
    target_.query("UPDATE fray.listings SET created = $2 WHERE match = $1", Name{id}, created);
    // The outages are left behind, so the alarm is kept as it stands.
    target_.query("UPDATE fray.heads SET agenda = $2, alarm = $3 WHERE match = $1", Name{id},
                  Bytes{stored->agenda.text}, millis_of(stored->agenda.alarm.value_or(Date())));
    ++moved_.matches;
    moved_.steps += entry.after_steps;
  }

  // A result keeps its place, so a backend's cursor stays good, and a match keeps its age.
  void copy_details(std::int64_t number, Name match, std::int64_t changed) {
    target_.query(
        "UPDATE fray.heads SET changed = to_timestamp($2), day = (to_timestamp($2) AT TIME ZONE 'UTC')::date "
        "WHERE match = $1",
        match, changed);
    if (sqlite::Rows row = source_.query("SELECT steps, state FROM checkpoints WHERE match = ?", number); row.next()) {
      target_.query("INSERT INTO fray.checkpoints VALUES ($1, $2, $3)", match, row.number(0), Bytes{row.text(1)});
    }
    if (sqlite::Rows row = source_.query("SELECT place, text FROM results WHERE match = ?", number); row.next()) {
      target_.query("INSERT INTO fray.results VALUES ($1, $2, $3)", row.number(0), match, Bytes{row.text(1)});
    }
  }

  // As the upgrade of a store does.
  void finish_upgrade() {
    target_.run_script(R"(
UPDATE fray.heads SET alarm = 1 WHERE match IN (SELECT match FROM fray.listings WHERE status = 'running');
UPDATE fray.listings SET created = latest.time
  FROM (SELECT match, min(created) OVER (ORDER BY number DESC) AS time FROM fray.listings) latest
  WHERE listings.match = latest.match AND created <> latest.time)");
  }

  // Turns keep their places, as results do. The last beat makes the move count as an outage.
  void copy_additions() {
    target_.query("UPDATE fray.pulse SET at = $1, outages = 0", source_.number("SELECT at FROM pulse"));
    target_.query("UPDATE fray.last_result SET turn = $1", reader_->turns(0, 0).last_place);
    for (sqlite::Rows row = source_.query("SELECT place, match, time, player, text FROM turns"); row.next();) {
      target_.query("INSERT INTO fray.turns VALUES ($1, $2, $3, $4, $5)", row.number(0), Name{row.text(1)},
                    row.number(2), Name{row.text(3)}, Bytes{row.text(4)});
    }
    sqlite::Rows mark =
        source_.query("SELECT id, time, player, name, text FROM marks JOIN matches ON number = match ORDER BY place");
    while (mark.next()) {
      target_.query("INSERT INTO fray.marks SELECT id, $2, $3, $4, $5 FROM fray.matches WHERE id = $1",
                    Name{mark.text(0)}, mark.number(1), Name{mark.text(2)}, Name{mark.text(3)}, Bytes{mark.text(4)});
    }
    for (const auto& [player, until] : reader_->bans({})) {
      target_.query("INSERT INTO fray.bans VALUES ($1, $2) ON CONFLICT (player) DO UPDATE SET until = $2", Name{player},
                    millis_of(until));
    }
  }

  void copy_secrets() {
    sqlite::Rows rows = source_.query("SELECT name, value FROM secrets");
    while (rows.next()) {
      target_.query("INSERT INTO fray.secrets VALUES ($1, $2) ON CONFLICT (name) DO UPDATE SET value = $2",
                    Name{rows.text(0)}, Bytes{rows.text(1)});
    }
  }

  FileLock lock_;
  std::unique_ptr<Store> reader_;
  sqlite::Reader file_;
  sqlite::Database& source_ = file_.database();
  bool is_of_version_1_ = store::check_schema(source_) == 1;
  Database target_;
  std::string pack_hash_;
  std::shared_ptr<const Files> pack_ = std::make_shared<Files>();
  Moved moved_;
};

}  // namespace

Moved import_sqlite(const std::string& file, const std::string& url) { return Import(file, url).run(); }

}  // namespace fray::store::postgres
