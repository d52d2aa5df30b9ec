#include "fray/store/memory_store.hpp"

#include <algorithm>
#include <unordered_map>

#include "fray/store/memory_registry.hpp"

namespace fray::store {
namespace {

using Clock = std::chrono::steady_clock;

bool fits(const Listing& listing, const Query& query) {
  if (!query.scenario.empty() && query.scenario != listing.scenario) return false;
  if (!query.status.empty() && query.status != listing.status) return false;
  if (query.among == Query::Among::lobby) return listing.in_lobby;
  if (query.among == Query::Among::players_own) return std::ranges::count(listing.players, query.player) > 0;
  return true;
}

class MemoryStore final : public Store {
 public:
  explicit MemoryStore(LeaseClock clock)
      : registry_(std::move(clock), [this](const std::string& match) {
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
    return loaded;
  }

  Files load_pack(const std::string& hash) override {
    const auto found = packs_.find(hash);
    return found == packs_.end() ? Files() : *found->second.files;
  }

  std::vector<Listed> list(const Query& query) override {
    const Index& index = query.among == Query::Among::quick_pool ? quick_pool_ : listed_;
    std::vector<Listed> page;
    for (auto at = index.upper_bound(query.before); at != index.end() && std::ssize(page) < query.limit; ++at) {
      const Listing& listing = rows_.at(at->second).listing;
      if (fits(listing, query)) page.push_back({at->first, at->second, listing.summary});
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

  void set_aside(const std::string& match) override {
    if (Row* row = find(match)) {
      row->listing.in_lobby = false;
      quick_pool_.erase(row->number);
    }
  }

  int prune(std::chrono::seconds age, int most) override {
    const Clock::time_point cutoff = Clock::now() - age;
    std::map<std::int64_t, std::string> old;
    for (const auto& [match, row] : rows_) {
      if (row.changed <= cutoff) old.emplace(row.number, match);
    }
    int removed = 0;
    for (auto at = old.begin(); at != old.end() && removed < most; ++at, ++removed) remove(at->second);
    return removed;
  }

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
    Listing listing;
    Clock::time_point changed;
    // Its place, or 0.
    std::int64_t result = 0;
  };

  struct SharedPack {
    std::shared_ptr<const Files> files;
    int matches = 0;
  };

  // Matches by number, newest first.
  using Index = std::map<std::int64_t, std::string, std::greater<>>;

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
      ++packs_.try_emplace(entry.creation->pack_hash, SharedPack{entry.creation->pack}).first->second.matches;
      row.number = ++created_;
      row.fence = entry.fence;
      registry_.set_owner(entry.match, entry.fence.node);
      match.pack_hash = entry.creation->pack_hash;
      match.origin = entry.creation->origin;
    }
    row.changed = Clock::now();
    match.steps.insert(match.steps.end(), entry.steps.begin(), entry.steps.end());
    if (entry.roster) match.roster = *entry.roster;
    if (entry.checkpoint) {
      match.checkpoint = *entry.checkpoint;
      match.checkpoint_steps = std::ssize(match.steps);
    }
    if (entry.result) {
      row.result = ++finished_;
      results_[row.result] = {row.result, entry.match, *entry.result};
    }
    if (entry.listing) {
      row.listing = *entry.listing;
      listed_.emplace(row.number, entry.match);
      quick_pool_.erase(row.number);
      if (row.listing.in_quick_pool) quick_pool_.emplace(row.number, entry.match);
    }
  }

  void remove(const std::string& match) {
    const Row& row = rows_.at(match);
    if (--packs_.at(row.stored.pack_hash).matches == 0) packs_.erase(row.stored.pack_hash);
    listed_.erase(row.number);
    quick_pool_.erase(row.number);
    results_.erase(row.result);
    registry_.set_owner(match, 0);
    rows_.erase(match);
  }

  std::unordered_map<std::string, Row> rows_;
  Index listed_;
  Index quick_pool_;
  std::int64_t created_ = 0;
  std::map<std::int64_t, Result> results_;
  std::int64_t finished_ = 0;
  std::map<std::string, SharedPack> packs_;
  std::map<std::string, std::string> secrets_;
  MemoryRegistry registry_;
};

}  // namespace

std::unique_ptr<Store> make_memory_store(LeaseClock clock) { return std::make_unique<MemoryStore>(std::move(clock)); }

}  // namespace fray::store
