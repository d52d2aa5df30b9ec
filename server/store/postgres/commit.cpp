#include "fray/store/postgres/commit.hpp"

#include <set>

#include "fray/support/text.hpp"

namespace fray::store::postgres {
namespace {

// Each table is written by an upsert from arrays, which leaves the planner no join to get wrong. A head whose match is
// unknown is inserted, and then refused by its foreign key.
#define FRAY_HEADS_AND_STEPS                                                                   \
  "WITH moved AS ("                                                                            \
  "  INSERT INTO fray.heads AS head SELECT * FROM unnest($1, $2, $3, $4, $5)"                  \
  "  ON CONFLICT (match) DO UPDATE SET"                                                        \
  "    steps_before = head.steps, steps = excluded.steps, changed = now(), day = excluded.day" \
  "  WHERE head.owner = excluded.owner AND head.epoch = excluded.epoch"                        \
  "    AND head.steps = excluded.steps_before"                                                 \
  "  RETURNING 1),"                                                                            \
  "logged AS (INSERT INTO fray.steps SELECT * FROM unnest($6, $7, $8, $9))"
// This runs before the parts that it does not read, so the heads are locked first.
#define FRAY_VERDICT                                 \
  "SELECT fray.require(count(*) = cardinality($1), " \
  "'the entry does not follow what is stored of its match, or the match has another owner') FROM moved"

constexpr const char* write_steps = FRAY_HEADS_AND_STEPS FRAY_VERDICT;

// The row of `last_result` stays locked until the commit, so results become visible in the order of their places.
constexpr const char* write_everything = FRAY_HEADS_AND_STEPS R"(,
packed AS (
  INSERT INTO fray.packs SELECT hash, array_agg(path), array_agg(text) FROM unnest($10, $11, $12) file(hash, path, text)
  GROUP BY hash ORDER BY hash ON CONFLICT DO NOTHING),
created AS (INSERT INTO fray.matches SELECT * FROM unnest($13, $14, $15)),
seated AS (
  INSERT INTO fray.rosters SELECT * FROM unnest($16, $17) ON CONFLICT (match) DO UPDATE SET text = excluded.text),
saved AS (
  INSERT INTO fray.checkpoints SELECT * FROM unnest($18, $19, $20)
  ON CONFLICT (match) DO UPDATE SET steps = excluded.steps, state = excluded.state),
listed AS (
  INSERT INTO fray.listings SELECT match, scenario, status, lobby = 1, pool = 1,
    string_to_array(convert_from(players, 'UTF8'), E'\n'), summary
  FROM unnest($21, $22, $23, $24, $25, $26, $27) listing(match, scenario, status, lobby, pool, players, summary)
  ON CONFLICT (match) DO UPDATE SET scenario = excluded.scenario, status = excluded.status,
    in_lobby = excluded.in_lobby, in_quick_pool = excluded.in_quick_pool, players = excluded.players,
    summary = excluded.summary),
counted AS (
  UPDATE fray.last_result SET place = place + cardinality($28) WHERE cardinality($28) > 0
  RETURNING place - cardinality($28) AS before),
finished AS (
  INSERT INTO fray.results SELECT before + nth, match, text
  FROM counted, unnest($28, $29) WITH ORDINALITY result(match, text, nth))
)" FRAY_VERDICT;

#undef FRAY_HEADS_AND_STEPS
#undef FRAY_VERDICT

// A table's new rows, a column for each field.
template <class... Fields>
struct Table {
  void add(Fields... fields) {
    std::apply([&](auto&... column) { (column.add(fields), ...); }, columns);
  }

  std::tuple<Column<Fields>...> columns;
};

using Number = std::int64_t;

class Batch {
 public:
  explicit Batch(Database& database) : database_(database) {}

  void add(const Entry& entry) {
    const Name match{entry.match};
    Number steps = entry.after_steps;
    for (const Step& step : entry.steps) steps_.add(match, ++steps, {step.input}, static_cast<Number>(step.digest));
    heads_.add(match, entry.fence.node, entry.fence.epoch, entry.after_steps, steps);
    if (entry.creation) add_creation(entry);
    if (entry.roster) rosters_.add(match, {*entry.roster});
    if (entry.checkpoint) checkpoints_.add(match, steps, {*entry.checkpoint});
    if (entry.listing) add_listing(match, *entry.listing);
    if (entry.result) results_.add(match, {*entry.result});
    if (entry.creation || entry.roster || entry.checkpoint || entry.listing || entry.result) only_steps_ = false;
  }

  void write() {
    if (only_steps_) return send(write_steps, heads_, steps_);
    send(write_everything, heads_, steps_, files_, matches_, rosters_, checkpoints_, listings_, results_);
  }

 private:
  void add_creation(const Entry& entry) {
    if (entry.after_steps != 0) database_.fail("the entry does not follow what is stored of its match");
    const Name hash{entry.creation->pack_hash};
    matches_.add({entry.match}, hash, {entry.creation->origin});
    if (!packs_seen_.insert(hash.content).second) return;
    if (database_.number("SELECT 1 FROM fray.packs WHERE hash = $1", hash) == 1) return;
    for (const auto& [path, text] : *entry.creation->pack) files_.add(hash, {path}, {text});
  }

  void add_listing(Name match, const Listing& listing) {
    std::string players;
    for (const std::string& player : listing.players) players += (players.empty() ? "" : "\n") + printable(player);
    listings_.add(match, {listing.scenario}, {listing.status}, Number{listing.in_lobby}, Number{listing.in_quick_pool},
                  {players}, {listing.summary});
  }

  void send(const char* sql, const auto&... tables) {
    std::apply([&](const auto&... columns) { database_.query(sql, columns...); }, std::tuple_cat(tables.columns...));
  }

  Database& database_;
  bool only_steps_ = true;
  std::set<std::string_view> packs_seen_;
  Table<Name, Number, Number, Number, Number> heads_;
  Table<Name, Number, Bytes, Number> steps_;
  Table<Name, Bytes, Bytes> files_;
  Table<Name, Name, Bytes> matches_;
  Table<Name, Bytes> rosters_;
  Table<Name, Number, Bytes> checkpoints_;
  Table<Name, Name, Name, Number, Number, Bytes, Bytes> listings_;
  Table<Name, Bytes> results_;
};

}  // namespace

void commit_entries(Database& database, std::span<const Entry> entries) {
  Batch batch(database);
  for (const Entry& entry : entries) batch.add(entry);
  batch.write();
}

}  // namespace fray::store::postgres
