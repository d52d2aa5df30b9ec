#include "fray/store/memory_store.hpp"

#include <unordered_map>

namespace fray::store {
namespace {

class MemoryStore final : public Store {
 public:
  void commit(std::span<const Entry> entries) override {
    for (const Entry& entry : entries) check(entry);
    for (const Entry& entry : entries) write(entry);
  }

  std::optional<StoredMatch> load(const std::string& match, From from) override {
    const auto found = matches_.find(match);
    if (found == matches_.end()) return {};
    const StoredMatch& whole = found->second;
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
    return found == packs_.end() ? Files() : *found->second;
  }

  std::string secret(const std::string& name, const std::string& proposed) override {
    return secrets_.try_emplace(name, proposed).first->second;
  }

  bool waits() const override { return false; }

 private:
  void check(const Entry& entry) const {
    const auto found = matches_.find(entry.match);
    const bool follows = found == matches_.end()
                             ? entry.creation && entry.after_steps == 0
                             : !entry.creation && entry.after_steps == std::ssize(found->second.steps);
    if (!follows) throw StoreError("the entry does not follow what is stored of its match");
  }

  void write(const Entry& entry) {
    StoredMatch& match = matches_[entry.match];
    if (entry.creation) {
      packs_.try_emplace(entry.creation->pack_hash, entry.creation->pack);
      match.pack_hash = entry.creation->pack_hash;
      match.origin = entry.creation->origin;
    }
    match.steps.insert(match.steps.end(), entry.steps.begin(), entry.steps.end());
    if (entry.roster) match.roster = *entry.roster;
    if (entry.checkpoint) {
      match.checkpoint = *entry.checkpoint;
      match.checkpoint_steps = std::ssize(match.steps);
    }
  }

  std::unordered_map<std::string, StoredMatch> matches_;
  std::map<std::string, std::shared_ptr<const Files>> packs_;
  std::map<std::string, std::string> secrets_;
};

}  // namespace

std::unique_ptr<Store> make_memory_store() { return std::make_unique<MemoryStore>(); }

}  // namespace fray::store
