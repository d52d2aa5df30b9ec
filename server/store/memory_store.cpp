#include "fray/store/memory_store.hpp"

#include <algorithm>
#include <deque>
#include <set>
#include <tuple>
#include <unordered_map>
#include <utility>

#include "fray/store/memory_registry.hpp"
#include "fray/store/terms.hpp"

namespace fray::store {
namespace {

// What a node of a map costs beside its value, with the allocator's header.
constexpr std::int64_t node_bytes = 48;

std::int64_t heap_bytes(const std::string& text) {
  return text.capacity() > std::string().capacity() ? static_cast<std::int64_t>(text.capacity()) + 16 : 0;
}

std::int64_t heap_bytes(const Files& files) {
  std::int64_t bytes = 0;
  for (const auto& [path, text] : files) bytes += node_bytes + heap_bytes(path) + heap_bytes(text);
  return bytes;
}

// A query's `among`, `player`, `scenario` and `status`. A match is indexed under each filter that finds it,
// and among all under each of its terms, in the place of a player.
using Filter = std::tuple<Query::Among, std::string, std::string, std::string>;

std::set<Filter> filters_of(const Listing& listing) {
  std::set<Filter> filters;
  const auto add = [&](Query::Among among, const std::string& player) {
    for (const std::string& scenario : {std::string(), listing.scenario}) {
      for (const std::string& status : {std::string(), listing.status})
        filters.emplace(among, player, scenario, status);
    }
  };
  add(Query::Among::all, "");
  if (listing.in_lobby) add(Query::Among::lobby, "");
  if (listing.in_quick_pool) add(Query::Among::quick_pool, "");
  for (const std::string& player : listing.players) add(Query::Among::players_own, player);
  for (const std::string& term : terms_of(listing)) filters.emplace(Query::Among::all, term, "", "");
  return filters;
}

class MemoryStore final : public Store {
 public:
  explicit MemoryStore(LeaseClock clock)
      : clock_(clock), registry_(std::move(clock), [this](const std::string& match) {
          Row* row = find(match);
          return row == nullptr ? nullptr : &row->fence;
        }) {}

  void commit(std::span<const Entry> entries) override {
    for (const Entry& entry : entries) check(entry);
    for (const Entry& entry : entries) write(entry);
  }

  std::optional<StoredMatch> load(const std::string& match, From from) override {
    const Row* row = find(match);
    if (row == nullptr) return {};
    const StoredMatch& whole = row->stored;
    StoredMatch loaded{whole.pack_hash, whole.origin, whole.roster};
    if (from == From::checkpoint) {
      loaded.checkpoint = whole.checkpoint;
      loaded.checkpoint_steps = whole.checkpoint_steps;
    }
    loaded.steps.assign(whole.steps.begin() + loaded.checkpoint_steps, whole.steps.end());
    loaded.created = whole.created;
    loaded.agenda = agenda_of(*row);
    loaded.outages = outages_;
    loaded.chat = whole.chat;
    if (from == From::start) {
      for (const std::int64_t place : row->marks) loaded.marks.push_back(marks_.at(place).mark.text);
    }
    return loaded;
  }

  Files load_pack(const std::string& hash) override {
    const auto found = packs_.find(hash);
    return found == packs_.end() ? Files() : *found->second.files;
  }

  std::vector<Listed> list(const Query& query) override {
    const std::string player = query.among == Query::Among::players_own ? query.player : "";
    const std::vector<std::string> terms = terms_of(query);
    const Numbers& numbers = terms.empty() ? numbers_under({query.among, player, query.scenario, query.status})
                                           : numbers_under({Query::Among::all, terms.front(), "", ""});
    std::vector<Listed> page;
    for (auto at = numbers.upper_bound(query.before); at != numbers.end() && std::ssize(page) < query.limit; ++at) {
      const std::string& match = names_.at(*at);
      const Row& row = rows_.at(match);
      if (!fits(row, query, terms)) continue;
      page.push_back({*at, match, row.listing.value().summary, row.stored.created.value(), row.date_changed,
                      std::ssize(row.stored.steps), agenda_of(row)});
      if (query.among == Query::Among::all || query.among == Query::Among::players_own)
        page.back().roster = row.stored.roster;
    }
    return page;
  }

  std::optional<std::string> result(const std::string& match) override {
    const Row* row = find(match);
    if (row == nullptr || row->result == 0) return {};
    return results_.at(row->result).text;
  }

  ResultPage results(std::int64_t first, std::int64_t limit) override {
    ResultPage page{.last_place = finished_};
    for (auto at = results_.lower_bound(first); at != results_.end() && std::ssize(page.results) < limit; ++at) {
      page.results.push_back(at->second);
    }
    return page;
  }

  ResultPage turns(std::int64_t first, std::int64_t limit) override {
    ResultPage page{.last_place = turns_opened_};
    auto at = std::ranges::lower_bound(turns_, first, {}, [](const DatedTurn& one) { return one.turn.place; });
    for (; at != turns_.end() && std::ssize(page.results) < limit; ++at) page.results.push_back(at->turn);
    return page;
  }

  int forget_turns(Date before, int most) override {
    int forgotten = 0;
    for (; forgotten < most && !turns_.empty() && turns_.front().time < before; ++forgotten) {
      bytes_ -= turns_.front().bytes();
      turns_.pop_front();
    }
    return forgotten;
  }

  std::vector<Result> marks(const MarkQuery& query) override {
    const std::string name = name_term(query.who);
    std::vector<Result> page;
    for (auto at = marks_.upper_bound(query.before); at != marks_.end() && std::ssize(page) < query.limit; ++at) {
      const auto& [match, time, mark] = at->second;
      if ((!query.match.empty() && query.match != match) || time < query.since || time > query.until) continue;
      if (query.who.empty() || query.who == mark.player || name == name_term(mark.name))
        page.push_back({at->first, match, mark.text});
    }
    return page;
  }

  std::chrono::milliseconds beat(Date now, std::chrono::milliseconds longest_gap,
                                 std::chrono::milliseconds grace) override {
    if (!alarms_.empty() && last_beat_ && now - *last_beat_ > longest_gap) outages_ += now - *last_beat_ + grace;
    last_beat_ = alarms_.empty() ? std::nullopt : std::optional(now);
    return outages_;
  }

  std::vector<Alarm> alarms(Date until, NodeId node, const Alarm& after, int most) override {
    std::vector<Alarm> page;
    for (auto at = alarms_.upper_bound({date_at(after.place), after.match});
         at != alarms_.end() && at->first + outages_ <= until && std::ssize(page) < most; ++at) {
      const NodeId owner = rows_.at(at->second).fence.node;
      if (owner == 0 || owner == node) page.push_back({millis_of(at->first), at->second});
    }
    return page;
  }

  void ban(const std::string& player, std::optional<Date> until) override {
    bans_.erase(player);
    if (until) bans_[player] = *until;
  }

  std::map<std::string, Date> bans(Date now) override {
    std::map<std::string, Date> lasting = bans_;
    std::erase_if(lasting, [&](const auto& entry) { return entry.second <= now; });
    return lasting;
  }

  void set_aside(const std::string& match) override {
    if (Row* row = find(match)) set_alarm(match, *row, {});
    hide(match);
  }

  void hide(const std::string& match) {
    Row* row = find(match);
    if (row == nullptr || !row->listing) return;
    Listing hidden = *row->listing;
    hidden.in_lobby = hidden.in_quick_pool = false;
    set_listing(*row, std::move(hidden));
    weigh(*row);
  }

  int unlist(std::chrono::seconds age, int most) override {
    std::set<std::string> abandoned;
    for (const Query::Among among : {Query::Among::lobby, Query::Among::quick_pool}) {
      for (const std::int64_t number : numbers_under({among, "", "", ""})) {
        if (std::ssize(abandoned) == most) break;
        const std::string& match = names_.at(number);
        if (unchanged_for(rows_.at(match)) >= age) abandoned.insert(match);
      }
    }
    for (const std::string& match : abandoned) hide(match);
    return static_cast<int>(abandoned.size());
  }

  std::vector<Idle> idle(std::chrono::seconds age, const Idle& after, int most) override {
    std::vector<Idle> page;
    for (auto at = names_.upper_bound(after.place); at != names_.end() && std::ssize(page) < most; ++at) {
      const Row& row = rows_.at(at->second);
      if (unchanged_for(row) < age) continue;
      page.push_back(
          {at->second, at->first, unchanged_for(row), row.listing ? row.listing->status : "", row.stored.roster});
    }
    return page;
  }

  bool remove(const std::string& match, std::chrono::seconds age) override {
    Row* row = find(match);
    if (row == nullptr || row->stored.agenda.alarm || unchanged_for(*row) < age) return false;
    if (SharedPack& pack = packs_.at(row->stored.pack_hash); --pack.matches == 0) {
      bytes_ -= heap_bytes(*pack.files);
      packs_.erase(row->stored.pack_hash);
    }
    set_listing(*row, {});
    bytes_ -= row->bytes;
    results_.erase(row->result);
    for (const std::int64_t place : row->marks) marks_.erase(place);
    names_.erase(row->number);
    registry_.set_owner(match, 0);
    rows_.erase(match);
    return true;
  }

  bool reclaim() override { return false; }
  Usage usage() override { return {bytes_}; }

  std::string secret(const std::string& name, const std::string& proposed) override {
    return secrets_.try_emplace(name, proposed).first->second;
  }

  bool waits() const override { return false; }
  Registry* registry() override { return &registry_; }

 private:
  struct Row {
    std::int64_t number = 0;
    Fence fence;
    StoredMatch stored;
    std::optional<Listing> listing;
    std::chrono::steady_clock::time_point changed;
    std::chrono::sys_seconds date_changed;
    // Their places.
    std::vector<std::int64_t> marks;
    // Its place, or 0.
    std::int64_t result = 0;
    // What its steps' inputs and its marks take, and its whole share of `bytes_`.
    std::int64_t input_bytes = 0;
    std::int64_t bytes = 0;
  };

  struct DatedMark {
    std::string match;
    Date time;
    Mark mark;
  };

  struct DatedTurn {
    Date time;
    Result turn;

    std::int64_t bytes() const {
      return static_cast<std::int64_t>(sizeof(DatedTurn)) + heap_bytes(turn.text) + heap_bytes(turn.player);
    }
  };

  struct SharedPack {
    std::shared_ptr<const Files> files;
    int matches = 0;
  };

  // Newest first.
  using Numbers = std::set<std::int64_t, std::greater<>>;

  std::chrono::seconds unchanged_for(const Row& row) const {
    return std::chrono::floor<std::chrono::seconds>(clock_() - row.changed);
  }

  const Numbers& numbers_under(const Filter& filter) const {
    static const Numbers none;
    const auto found = index_.find(filter);
    return found == index_.end() ? none : found->second;
  }

  bool fits(const Row& row, const Query& query, std::span<const std::string> terms) const {
    const Listing& listing = row.listing.value();
    const auto has = [&](const std::string& term) {
      return numbers_under({Query::Among::all, term, "", ""}).contains(row.number);
    };
    return (query.scenario.empty() || query.scenario == listing.scenario) &&
           (query.status.empty() || query.status == listing.status) &&
           (!query.since || row.date_changed >= *query.since) && (!query.until || row.stored.created <= query.until) &&
           std::ranges::all_of(terms, has);
  }

  Agenda agenda_of(const Row& row) const {
    Agenda agenda = row.stored.agenda;
    if (agenda.alarm) *agenda.alarm += outages_;
    return agenda;
  }

  // It is kept less the outages so far.
  void set_alarm(const std::string& match, Row& row, std::optional<Date> alarm,
                 std::chrono::milliseconds outages = {}) {
    std::optional<Date>& kept = row.stored.agenda.alarm;
    if (kept) alarms_.erase({*kept, match});
    kept = alarm ? std::optional(*alarm - outages) : std::nullopt;
    if (kept) alarms_.emplace(*kept, match);
  }

  void write_additions(const Entry& entry, Row& row) {
    row.stored.agenda.text = entry.agenda.text;
    set_alarm(entry.match, row, entry.agenda.alarm, entry.outages);
    if (entry.agenda.alarm && !last_beat_) last_beat_ = entry.time;
    for (const auto& [slot, text] : entry.chat) row.stored.chat[slot] = text;
    for (const Mark& mark : entry.marks) {
      marks_[row.marks.emplace_back(++marked_)] = {entry.match, entry.time, mark};
      row.input_bytes += (4 * node_bytes) + heap_bytes(mark.name) + heap_bytes(mark.text);
    }
    for (const Turn& turn : entry.turns) {
      turns_.push_back({entry.time, {++turns_opened_, entry.match, turn.text, turn.player}});
      bytes_ += turns_.back().bytes();
    }
  }

  Row* find(const std::string& match) {
    const auto found = rows_.find(match);
    return found == rows_.end() ? nullptr : &found->second;
  }

  void check(const Entry& entry) {
    const Row* row = find(entry.match);
    const bool follows = row == nullptr ? entry.creation && entry.after_steps == 0
                                        : !entry.creation && entry.after_steps == std::ssize(row->stored.steps);
    if (!follows) throw StoreError("the entry does not follow what is stored of its match");
    if (row != nullptr && row->fence != entry.fence) throw StoreError("the match has another owner");
    if (entry.result && row != nullptr && row->result != 0) throw StoreError("the match has a result already");
  }

  void write(const Entry& entry) {
    Row& row = rows_[entry.match];
    StoredMatch& match = row.stored;
    if (entry.creation) {
      SharedPack& pack = packs_.try_emplace(entry.creation->pack_hash, SharedPack{entry.creation->pack}).first->second;
      if (pack.matches++ == 0) bytes_ += heap_bytes(*pack.files);
      row.number = ++created_;
      names_[row.number] = entry.match;
      row.fence = entry.fence;
      registry_.set_owner(entry.match, entry.fence.node);
      match.pack_hash = entry.creation->pack_hash;
      match.origin = entry.creation->origin;
      match.created = std::chrono::floor<std::chrono::seconds>(entry.time);
    }
    if (entry.is_a_change()) {
      row.changed = clock_();
      row.date_changed = std::chrono::floor<std::chrono::seconds>(entry.time);
    }
    write_additions(entry, row);
    for (const Step& step : entry.steps) row.input_bytes += heap_bytes(match.steps.emplace_back(step).input);
    if (entry.roster) match.roster = *entry.roster;
    if (entry.checkpoint) {
      match.checkpoint = *entry.checkpoint;
      match.checkpoint_steps = std::ssize(match.steps);
    }
    if (entry.result) {
      row.result = ++finished_;
      results_[row.result] = {row.result, entry.match, *entry.result};
    }
    if (entry.listing) set_listing(row, entry.listing);
    weigh(row);
  }

  void set_listing(Row& row, std::optional<Listing> listing) {
    constexpr std::int64_t filter_bytes = node_bytes + sizeof(Filter) + sizeof(Numbers);
    for (const Filter& filter : row.listing ? filters_of(*row.listing) : std::set<Filter>()) {
      Numbers& numbers = index_.at(filter);
      numbers.erase(row.number);
      bytes_ -= node_bytes + (numbers.empty() ? filter_bytes : 0);
      if (numbers.empty()) index_.erase(filter);
    }
    for (const Filter& filter : listing ? filters_of(*listing) : std::set<Filter>()) {
      Numbers& numbers = index_[filter];
      bytes_ += node_bytes + (numbers.empty() ? filter_bytes : 0);
      numbers.insert(row.number);
    }
    row.listing = std::move(listing);
  }

  void weigh(Row& row) {
    const StoredMatch& match = row.stored;
    std::int64_t bytes =
        4 * node_bytes + static_cast<std::int64_t>(sizeof(Row) + match.steps.capacity() * sizeof(Step));
    bytes += row.input_bytes + heap_bytes(match.pack_hash) + heap_bytes(match.origin) + heap_bytes(match.roster);
    bytes += heap_bytes(match.checkpoint) + (row.listing ? heap_bytes(row.listing->summary) : 0);
    bytes += heap_bytes(match.agenda.text) + (match.agenda.alarm ? 2 * node_bytes : 0);
    for (const auto& line : match.chat) bytes += (2 * node_bytes) + heap_bytes(line.second);
    if (row.result != 0) bytes += node_bytes + heap_bytes(results_.at(row.result).text);
    bytes_ += bytes - std::exchange(row.bytes, bytes);
  }

  LeaseClock clock_;
  std::unordered_map<std::string, Row> rows_;
  // By number.
  std::map<std::int64_t, std::string> names_;
  std::map<Filter, Numbers> index_;
  std::int64_t bytes_ = 0;
  std::int64_t created_ = 0;
  std::map<std::int64_t, Result> results_;
  std::int64_t finished_ = 0;
  std::map<std::int64_t, DatedMark, std::greater<>> marks_;
  std::int64_t marked_ = 0;
  std::deque<DatedTurn> turns_;
  std::int64_t turns_opened_ = 0;
  std::set<std::pair<Date, std::string>> alarms_;
  // Empty while no alarm is set.
  std::optional<Date> last_beat_;
  std::chrono::milliseconds outages_{};
  std::map<std::string, Date> bans_;
  std::map<std::string, SharedPack> packs_;
  std::map<std::string, std::string> secrets_;
  MemoryRegistry registry_;
};

}  // namespace

std::unique_ptr<Store> make_memory_store(LeaseClock clock) { return std::make_unique<MemoryStore>(std::move(clock)); }

}  // namespace fray::store
