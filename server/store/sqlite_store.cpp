#include "fray/store/sqlite_store.hpp"

#include <algorithm>
#include <filesystem>
#include <unordered_map>
#include <utility>

#include "fray/store/limits.hpp"
#include "fray/store/sqlite_alarms.hpp"
#include "fray/store/sqlite_listings.hpp"
#include "fray/store/sqlite_reader.hpp"
#include "fray/store/sqlite_removal.hpp"
#include "fray/store/sqlite_schema.hpp"
#include "fray/store/sqlite_writer.hpp"
#include "fray/store/terms.hpp"

namespace fray::store {
namespace {

constexpr std::int64_t steps_read_at_once = 2000;
constexpr std::int64_t seconds_in_a_day = 86400;

class SqliteStore final : public Store {
 public:
  SqliteStore(std::string path, std::unique_ptr<sqlite::Writer> writer)
      : path_(std::move(path)), writer_(std::move(writer)), database_(writer_->database()) {}
  SqliteStore(std::string path, std::unique_ptr<sqlite::Reader> reader)
      : path_(std::move(path)), reader_(std::move(reader)), database_(reader_->database()) {}

  void commit(std::span<const Entry> entries) override {
    forget_old_heads();
    Heads heads;
    writer().write([&] {
      // If the transaction fails, they are forgotten.
      heads = std::exchange(committed_heads_, {});
      const std::int64_t now = database_.number("SELECT unixepoch()");
      for (const Entry& entry : entries) write(entry, heads, now);
    });
    committed_heads_ = std::move(heads);
  }

  std::optional<StoredMatch> load(const std::string& match, From from) override {
    committed_heads_.erase(match);
    std::optional<StoredMatch> loaded;
    std::optional<Head> unread;
    database_.transaction("BEGIN", [&] {
      unread = head_of(match);
      if (!unread) return;
      loaded = read_all_but_steps(unread->match, from);
      read_some_steps(*unread, *loaded);
    });
    // A checkpoint of the WAL waits for open transactions, so each is short. Steps last as long as their match.
    while (loaded && unread->steps > loaded->checkpoint_steps) {
      database_.transaction("BEGIN", [&] {
        if (database_.number("SELECT 1 FROM heads WHERE match = ?", unread->match) == 0) return loaded.reset();
        read_some_steps(*unread, *loaded);
      });
    }
    if (loaded) std::ranges::reverse(loaded->steps);
    return loaded;
  }

  Files load_pack(const std::string& hash) override {
    Files files;
    sqlite::Rows rows = database_.query("SELECT path, text FROM pack_files WHERE hash = ?", hash);
    while (rows.next()) files[rows.text(0)] = rows.text(1);
    return files;
  }

  std::vector<Listed> list(const Query& query) override { return find_listings(database_, query); }

  std::optional<std::string> result(const std::string& match) override {
    sqlite::Rows rows = database_.query("SELECT text FROM matches JOIN results ON match = number WHERE id = ?", match);
    return rows.next() ? std::optional(rows.text(0)) : std::nullopt;
  }

  ResultPage results(std::int64_t first, std::int64_t limit) override {
    ResultPage page;
    database_.transaction("BEGIN", [&] {
      page.last_place = database_.number("SELECT seq FROM sqlite_sequence WHERE name = 'results'");
      sqlite::Rows rows = database_.query(
          "SELECT place, id, text FROM results JOIN matches ON number = match WHERE place >= ? ORDER BY place LIMIT ?",
          first, limit);
      while (rows.next()) page.results.push_back({rows.number(0), rows.text(1), rows.text(2)});
    });
    return page;
  }

  ResultPage turns(std::int64_t first, std::int64_t limit) override {
    ResultPage page;
    database_.transaction("BEGIN", [&] {
      page.last_place = database_.number("SELECT seq FROM sqlite_sequence WHERE name = 'turns'");
      sqlite::Rows rows = database_.query(
          "SELECT place, match, text, player FROM turns WHERE place >= ? ORDER BY place LIMIT ?", first, limit);
      while (rows.next()) page.results.push_back({rows.number(0), rows.text(1), rows.text(2), rows.text(3)});
    });
    return page;
  }

  int forget_turns(Date before, int most) override {
    const std::int64_t last =
        database_.number("SELECT max(place) FROM (SELECT place, time FROM turns ORDER BY place LIMIT ?) WHERE time < ?",
                         most, millis_of(before));
    int forgotten = 0;
    if (last != 0)
      writer().write_to_free_room([&] { forgotten = database_.run("DELETE FROM turns WHERE place <= ?", last); });
    return forgotten;
  }

  std::vector<Result> marks(const MarkQuery& query) override {
#define FRAY_MARKS(of_match)                                                               \
  "SELECT place, id, text FROM marks CROSS JOIN matches ON number = match WHERE " of_match \
  " AND place < ?2 "                                                                       \
  "AND (?3 IN ('', player) OR name = ?4) AND time BETWEEN ?5 AND ?6 ORDER BY place DESC LIMIT ?7"
    const char* sql =
        query.match.empty() ? FRAY_MARKS("TRUE") : FRAY_MARKS("match = (SELECT number FROM matches WHERE id = ?1)");
#undef FRAY_MARKS
    const std::string name = name_term(query.who);
    sqlite::Rows rows = database_.query(sql, query.match, query.before, query.who, name, millis_of(query.since),
                                        millis_of(query.until), query.limit);
    std::vector<Result> page;
    while (rows.next()) page.push_back({rows.number(0), rows.text(1), rows.text(2)});
    return page;
  }

  std::chrono::milliseconds beat(Date now, std::chrono::milliseconds longest_gap,
                                 std::chrono::milliseconds grace) override {
    forget_old_heads();
    if (needs_beat(database_)) writer().write([&] { write_beat(database_, now, longest_gap, grace); });
    return read_outages(database_);
  }

  std::vector<Alarm> alarms(Date until, NodeId /*node*/, const Alarm& after, int most) override {
    return find_alarms(database_, until, after, most);
  }

  void ban(const std::string& player, std::optional<Date> until) override {
    writer().write([&] {
      database_.run("DELETE FROM bans WHERE player = ?", player);
      if (until) database_.run("INSERT INTO bans VALUES (?, ?)", player, millis_of(*until));
    });
  }

  std::map<std::string, Date> bans(Date now) override {
    std::map<std::string, Date> all;
    sqlite::Rows rows = database_.query("SELECT player, until FROM bans WHERE until > ?", millis_of(now));
    while (rows.next()) all[rows.text(0)] = date_at(rows.number(1));
    return all;
  }

  void set_aside(const std::string& match) override {
    if (const std::optional<Head> head = head_of(match)) {
      writer().write([&] {
        hide_listing(database_, head->match);
        database_.run("UPDATE heads SET alarm = 0 WHERE match = ?", head->match);
      });
    }
  }

  int unlist(std::chrono::seconds age, int most) override {
    const std::vector<std::int64_t> abandoned = find_abandoned(database_, age, most);
    if (abandoned.empty()) return 0;
    writer().write([&] {
      for (const std::int64_t match : abandoned) hide_listing(database_, match);
    });
    return static_cast<int>(abandoned.size());
  }

  std::vector<Idle> idle(std::chrono::seconds age, const Idle& after, int most) override {
    return find_idle(database_, age, after, most);
  }

  bool remove(const std::string& match, std::chrono::seconds age) override {
    committed_heads_.erase(match);
    bool removed = false;
    writer().write_to_free_room([&] { removed = remove_match(database_, match, age); });
    return removed;
  }

  bool reclaim() override {
    bool freed = false;
    for (int most = limits::steps_freed_at_once;; most /= 10) {
      try {
        writer().write_to_free_room([&] { freed = free_some(database_, most); });
        break;
      } catch (const sqlite::DiskFull&) {
        // Deleting needs room too, and deleting less needs less.
        if (most <= 1) throw;
      }
    }
    if (!freed) writer().shrink_file();
    return freed;
  }

  Usage usage() override {
    const std::int64_t page_size = database_.number("PRAGMA page_size");
    const std::int64_t free_pages = database_.number("PRAGMA freelist_count");
    Usage usage{(database_.number("PRAGMA page_count") - free_pages) * page_size};
    std::error_code unknown;
    const std::uintmax_t available = std::filesystem::space(path_, unknown).available;
    if (!unknown) usage.free_bytes = static_cast<std::int64_t>(available) + free_pages * page_size;
    return usage;
  }

  std::string secret(const std::string& name, const std::string& proposed) override {
    if (database_.number("SELECT 1 FROM secrets WHERE name = ?", name) == 0) {
      writer().write([&] { database_.run("INSERT INTO secrets VALUES (?, ?)", name, sqlite::Blob{proposed}); });
    }
    sqlite::Rows rows = database_.query("SELECT value FROM secrets WHERE name = ?", name);
    rows.next();
    return rows.text(0);
  }

  bool waits() const override { return true; }

  std::unique_ptr<Store> connect(Access access) override {
    if (access == Access::serve) return nullptr;
    return std::make_unique<SqliteStore>(path_, std::make_unique<sqlite::Reader>(path_, Wal::required));
  }

 private:
  struct Head {
    std::int64_t match = 0;
    std::int64_t steps = 0;
    std::int64_t latest = 0;
    // These two spare most commands the indexes of `heads`. They are unknown until this has written them.
    std::optional<std::int64_t> day;
    std::optional<std::int64_t> alarm;
  };

  using Heads = std::unordered_map<std::string, std::optional<Head>>;

  // Also when nothing is committed: each lies among what its match once held, and so keeps a whole page resident.
  void forget_old_heads() {
    const auto now = std::chrono::steady_clock::now();
    if (now - heads_since_ < std::chrono::minutes(1)) return;
    heads_since_ = now;
    committed_heads_ = Heads();
  }

  std::optional<Head> head_of(const std::string& match) {
    sqlite::Rows rows =
        database_.query("SELECT match, steps, latest FROM matches JOIN heads ON match = number WHERE id = ?", match);
    if (!rows.next()) return {};
    return Head{rows.number(0), rows.number(1), rows.number(2)};
  }

  void create(const std::string& match, const Creation& creation, std::int64_t now) {
    if (database_.number("SELECT 1 FROM pack_files WHERE hash = ?", creation.pack_hash) == 0) {
      for (const auto& [path, text] : *creation.pack) {
        database_.run("INSERT INTO pack_files VALUES (?, ?, ?)", creation.pack_hash, path, text);
      }
    }
    database_.run("INSERT INTO matches (id, pack, origin, created) VALUES (?, ?, ?, ?)", match, creation.pack_hash,
                  creation.origin, now);
    database_.run("INSERT INTO heads (match) VALUES (?)", database_.last_row());
  }

  void write(const Entry& entry, Heads& heads, std::int64_t now) {
    if (entry.creation) create(entry.match, *entry.creation, now);
    std::optional<Head>& head = heads[entry.match];
    if (!head) head = head_of(entry.match);
    if (!head || head->steps != entry.after_steps)
      database_.fail("the entry does not follow what is stored of its match");
    for (const Step& step : entry.steps) {
      database_.run("INSERT INTO steps (previous, input, digest, time, author) VALUES (?, ?, ?, ?, ?)", head->latest,
                    step.input, static_cast<std::int64_t>(step.digest), millis_of(step.time), step.author);
      head->latest = database_.last_row();
      ++head->steps;
    }
    write_head(entry, *head, now);
    for (const Mark& mark : entry.marks) {
      database_.run("INSERT INTO marks VALUES (NULL, ?, ?, ?, ?, ?)", head->match, millis_of(entry.time), mark.player,
                    name_term(mark.name), mark.text);
    }
    for (const Turn& turn : entry.turns)
      database_.run("INSERT INTO turns VALUES (NULL, ?, ?, ?, ?)", entry.match, millis_of(entry.time), turn.player,
                    turn.text);
    for (const auto& [slot, text] : entry.chat)
      database_.run("REPLACE INTO chat VALUES (?, ?, ?)", head->match, slot, text);
    if (entry.listing) write_listing(database_, head->match, *entry.listing);
    if (entry.roster) database_.run("UPDATE matches SET roster = ? WHERE number = ?", *entry.roster, head->match);
    if (entry.result) database_.run("INSERT INTO results (match, text) VALUES (?, ?)", head->match, *entry.result);
    if (entry.checkpoint) {
      database_.run("REPLACE INTO checkpoints VALUES (?, ?, ?)", head->match, head->steps,
                    sqlite::Blob{*entry.checkpoint});
    }
  }

  void write_head(const Entry& entry, Head& head, std::int64_t now) {
    if (entry.is_a_change()) {
      database_.run("UPDATE heads SET steps = ?, latest = ?, changed = ?, agenda = ? WHERE match = ?", head.steps,
                    head.latest, now, entry.agenda.text, head.match);
      if (const std::int64_t day = now / seconds_in_a_day; std::exchange(head.day, day) != day)
        database_.run("UPDATE heads SET day = ?1 WHERE match = ?2 AND day != ?1", day, head.match);
    } else {
      database_.run("UPDATE heads SET agenda = ? WHERE match = ?", entry.agenda.text, head.match);
    }
    if (const std::int64_t alarm = arm(database_, entry); std::exchange(head.alarm, alarm) != alarm)
      database_.run("UPDATE heads SET alarm = ?1 WHERE match = ?2 AND alarm != ?1", alarm, head.match);
  }

  // What version 1 did not keep.
  void read_additions(std::int64_t number, From from, StoredMatch& match) {
    sqlite::Rows row = database_.query(
        "SELECT created, agenda, alarm FROM matches JOIN heads ON match = number WHERE number = ?", number);
    row.next();
    match.created.emplace(std::chrono::seconds(row.number(0)));
    match.outages = read_outages(database_);
    match.agenda.text = row.text(1);
    if (row.number(2) != 0) match.agenda.alarm = date_at(row.number(2)) + match.outages;
    sqlite::Rows chat = database_.query("SELECT slot, text FROM chat WHERE match = ?", number);
    while (chat.next()) match.chat[chat.number(0)] = chat.text(1);
    if (from == From::checkpoint) return;
    sqlite::Rows texts = database_.query("SELECT text FROM marks WHERE match = ? ORDER BY place", number);
    while (texts.next()) match.marks.push_back(texts.text(0));
  }

  StoredMatch read_all_but_steps(std::int64_t number, From from) {
    sqlite::Rows row = database_.query("SELECT pack, origin, roster FROM matches WHERE number = ?", number);
    row.next();
    StoredMatch match{row.text(0), row.text(1), row.text(2)};
    if (!is_of_version_1_) read_additions(number, from, match);
    if (from == From::checkpoint) {
      sqlite::Rows checkpoint = database_.query("SELECT state, steps FROM checkpoints WHERE match = ?", number);
      if (checkpoint.next()) {
        match.checkpoint = checkpoint.text(0);
        match.checkpoint_steps = checkpoint.number(1);
      }
    }
    return match;
  }

  // Latest first.
  void read_some_steps(Head& unread, StoredMatch& match) {
    const std::int64_t until = std::max(match.checkpoint_steps, unread.steps - steps_read_at_once);
    for (; unread.steps > until; --unread.steps) {
      sqlite::Rows step =
          database_.query(is_of_version_1_ ? "SELECT input, digest, previous, 0, 0 FROM steps WHERE place = ?"
                                           : "SELECT input, digest, previous, time, author FROM steps WHERE place = ?",
                          unread.latest);
      if (!step.next()) throw DamagedMatch("a step is missing from its journal");
      match.steps.push_back(
          {step.text(0), static_cast<std::uint64_t>(step.number(1)), date_at(step.number(3)), step.number(4)});
      unread.latest = step.number(2);
    }
  }

  sqlite::Writer& writer() {
    if (!writer_) database_.fail("it is open only for reading");
    return *writer_;
  }

  std::string path_;
  // One of these two holds the database.
  std::unique_ptr<sqlite::Writer> writer_;
  std::unique_ptr<sqlite::Reader> reader_;
  sqlite::Database& database_;
  // Only a reader leaves a store so, and it can only load from it.
  bool is_of_version_1_ = check_schema(database_) == 1;
  // Saves a query for each entry; the lock keeps other writers out. Emptied every minute, since matches end.
  Heads committed_heads_;
  std::chrono::steady_clock::time_point heads_since_;
};

}  // namespace

std::unique_ptr<Store> open_sqlite_store(const std::string& path, Access access) {
  if (access == Access::serve) return std::make_unique<SqliteStore>(path, std::make_unique<sqlite::Writer>(path));
  return std::make_unique<SqliteStore>(path, sqlite::open_checked(path, Wal::required));
}

}  // namespace fray::store
