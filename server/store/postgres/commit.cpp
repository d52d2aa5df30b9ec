#include "fray/store/postgres/commit.hpp"

#include <set>

#include "fray/store/postgres/listings.hpp"
#include "fray/store/terms.hpp"

namespace fray::store::postgres {
namespace {

// Each table is written by an upsert from arrays, which leaves the planner no join to get wrong. A head whose match is
// unknown is inserted, and then refused by its foreign key.
// The first alarm also counts as a beat.
#define FRAY_HEADS_AND_STEPS                                                                                         \
  "WITH moved AS ("                                                                                                  \
  "  INSERT INTO fray.heads AS head (match, owner, epoch, steps_before, steps, changed, day, agenda, alarm)"         \
  "  SELECT match, owner, epoch, before, after, time, (time AT TIME ZONE 'UTC')::date, agenda, alarm"                \
  "  FROM unnest($2, $3, $4, $5, $6, $7, $8, $9) new(match, owner, epoch, before, after, is_change, agenda, alarm)," \
  "    LATERAL (SELECT CASE WHEN is_change = 1 THEN now() ELSE 'epoch' END) changed(time)"                           \
  "  ON CONFLICT (match) DO UPDATE SET"                                                                              \
  "    steps_before = head.steps, steps = excluded.steps, changed = greatest(head.changed, excluded.changed),"       \
  "    day = greatest(head.day, excluded.day), agenda = excluded.agenda, alarm = excluded.alarm"                     \
  "  WHERE head.owner = excluded.owner AND head.epoch = excluded.epoch"                                              \
  "    AND head.steps = excluded.steps_before"                                                                       \
  "  RETURNING 1),"                                                                                                  \
  "armed AS (UPDATE fray.pulse SET at = $1 WHERE $1 <> 0 AND at = 0),"                                               \
  "logged AS (INSERT INTO fray.steps SELECT * FROM unnest($10, $11, $12, $13, $14, $15))"
// This runs before the parts that it does not read, so the heads are locked first.
#define FRAY_VERDICT                                 \
  "SELECT fray.require(count(*) = cardinality($2), " \
  "'the entry does not follow what is stored of its match, or the match has another owner') FROM moved"

constexpr const char* write_steps = FRAY_HEADS_AND_STEPS FRAY_VERDICT;

// The row of `last_result` stays locked until the commit, so results and turns become visible in the order of their
// places.
constexpr const char* write_everything = FRAY_HEADS_AND_STEPS R"(,
packed AS (
  INSERT INTO fray.packs SELECT hash, array_agg(path), array_agg(text) FROM unnest($16, $17, $18) file(hash, path, text)
  GROUP BY hash ORDER BY hash ON CONFLICT DO NOTHING),
created AS (INSERT INTO fray.matches SELECT * FROM unnest($19, $20, $21)),
seated AS (
  INSERT INTO fray.rosters SELECT * FROM unnest($22, $23) ON CONFLICT (match) DO UPDATE SET text = excluded.text),
saved AS (
  INSERT INTO fray.checkpoints SELECT * FROM unnest($24, $25, $26)
  ON CONFLICT (match) DO UPDATE SET steps = excluded.steps, state = excluded.state),
listed AS (
  INSERT INTO fray.listings (match, scenario, status, in_lobby, in_quick_pool, players, summary, terms)
  SELECT match, scenario, status, lobby = 1, pool = 1, string_to_array(convert_from(players, 'UTF8'), E'\n'), summary,
    string_to_array(convert_from(terms, 'UTF8'), E'\n')
  FROM unnest($27, $28, $29, $30, $31, $32, $33, $34) listing(match, scenario, status, lobby, pool, players, summary, terms)
  ON CONFLICT (match) DO UPDATE SET scenario = excluded.scenario, status = excluded.status,
    in_lobby = excluded.in_lobby, in_quick_pool = excluded.in_quick_pool, players = excluded.players,
    summary = excluded.summary, terms = excluded.terms),
counted AS (
  UPDATE fray.last_result SET place = place + cardinality($35), turn = turn + cardinality($37)
  WHERE cardinality($35) + cardinality($37) > 0
  RETURNING place - cardinality($35) AS results_before, turn - cardinality($37) AS turns_before),
finished AS (
  INSERT INTO fray.results SELECT results_before + nth, match, text
  FROM counted, unnest($35, $36) WITH ORDINALITY result(match, text, nth)),
opened AS (
  INSERT INTO fray.turns SELECT turns_before + nth, match, time, player, text
  FROM counted, unnest($37, $38, $39, $40) WITH ORDINALITY turn(match, time, player, text, nth)),
marked AS (INSERT INTO fray.marks SELECT * FROM unnest($41, $42, $43, $44, $45)),
said AS (
  INSERT INTO fray.chat SELECT * FROM unnest($46, $47, $48) ON CONFLICT (match, slot) DO UPDATE SET text = excluded.text)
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
    for (const Step& step : entry.steps)
      steps_.add(match, ++steps, {step.input}, static_cast<Number>(step.digest), millis_of(step.time), step.author);
    heads_.add(match, entry.fence.node, entry.fence.epoch, entry.after_steps, steps, Number{entry.is_a_change()},
               {entry.agenda.text}, entry.agenda.alarm ? millis_of(*entry.agenda.alarm - entry.outages) : 0);
    if (entry.agenda.alarm) armed_at_ = entry.time;
    if (entry.creation) add_creation(entry);
    if (entry.roster) rosters_.add(match, {*entry.roster});
    if (entry.checkpoint) checkpoints_.add(match, steps, {*entry.checkpoint});
    if (entry.listing) add_listing(match, *entry.listing);
    if (entry.result) results_.add(match, {*entry.result});
    const Number time = millis_of(entry.time);
    for (const Turn& turn : entry.turns) turns_.add(match, time, {turn.player}, {turn.text});
    for (const Mark& mark : entry.marks) marks_.add(match, time, {mark.player}, {name_term(mark.name)}, {mark.text});
    for (const auto& [slot, text] : entry.chat) chat_.add(match, slot, {text});
    if (entry.has_more_than_steps()) only_steps_ = false;
  }

  void write() {
    if (only_steps_) return send(write_steps, heads_, steps_);
    send(write_everything, heads_, steps_, files_, matches_, rosters_, checkpoints_, listings_, results_, turns_,
         marks_, chat_);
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
    listings_.add(match, {listing.scenario}, {listing.status}, Number{listing.in_lobby}, Number{listing.in_quick_pool},
                  {as_lines(listing.players)}, {listing.summary}, {as_lines(terms_of(listing))});
  }

  void send(const char* sql, const auto&... tables) {
    std::apply([&](const auto&... columns) { database_.query(sql, millis_of(armed_at_), columns...); },
               std::tuple_cat(tables.columns...));
  }

  Database& database_;
  bool only_steps_ = true;
  std::set<std::string_view> packs_seen_;
  Date armed_at_;
  Table<Name, Number, Number, Number, Number, Number, Bytes, Number> heads_;
  Table<Name, Number, Bytes, Number, Number, Number> steps_;
  Table<Name, Bytes, Bytes> files_;
  Table<Name, Name, Bytes> matches_;
  Table<Name, Bytes> rosters_;
  Table<Name, Number, Bytes> checkpoints_;
  Table<Name, Name, Name, Number, Number, Bytes, Bytes, Bytes> listings_;
  Table<Name, Bytes> results_;
  Table<Name, Number, Name, Bytes> turns_;
  Table<Name, Number, Name, Name, Bytes> marks_;
  Table<Name, Number, Bytes> chat_;
};

}  // namespace

void commit_entries(Database& database, std::span<const Entry> entries) {
  Batch batch(database);
  for (const Entry& entry : entries) batch.add(entry);
  batch.write();
}

}  // namespace fray::store::postgres
