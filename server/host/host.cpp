#include "fray/host/host.hpp"

#include "fray/host/retention.hpp"

namespace fray::host {
namespace {

constexpr std::chrono::seconds sweep_interval{5};

}  // namespace

Host::Host(std::span<Loop* const> loops, store::Journal& journal, const std::vector<PackPointer>& packs, Tokens tokens,
           Settings settings, cluster::Cluster* cluster)
    : journal_(journal),
      cluster_(cluster),
      library_(packs),
      door_(tokens, settings.admission),
      settings_(std::move(settings)),
      matchmaker_(*this, *loops.front()) {
  // Codes that name nothing must not pile up until the next sweep.
  const auto on_missing = [this](const std::string& match) { forget_if_unused(match); };
  for (Loop* loop : loops) shards_.push_back({loop, Shelf(*loop, journal_, library_, cluster_, on_missing)});
  for (Shard& shard : shards_) shard.loop->post([this, &shard] { sweep(shard); });
  if (settings_.retention > std::chrono::seconds::zero()) {
    loops.front()->post([this, &loop = *loops.front()] { keep_pruning(loop, journal_, settings_.retention); });
  }
}

void Host::create(NewMatch match, Job job) {
  const std::string id = new_match_id();
  Shard& shard = shard_of(id);
  shard.loop->dispatch([this, &shard, id, match = std::move(match), job = std::move(job)]() mutable {
    if (shard.matches.contains(id)) return create(std::move(match), std::move(job));

    job.make = [id, plan = std::move(match)] { return std::make_unique<Game>(id, plan); };
    hand_over(shard, id, /*is_new=*/true, std::move(job));
  });
}

void Host::submit(const std::string& match, Job job) {
  Shard& shard = shard_of(match);
  shard.loop->dispatch([this, &shard, match, job = std::move(job)]() mutable {
    hand_over(shard, match, /*is_new=*/false, std::move(job));
  });
}

void Host::leave(const std::string& match, const PeerPointer& peer) {
  Shard& shard = shard_of(match);
  shard.loop->dispatch([&shard, match, peer] {
    if (const auto found = shard.matches.find(match); found != shard.matches.end()) found->second.match->leave(*peer);
  });
}

void Host::record(const std::string& match, const Shelf::Callback<std::string>& done) {
  shard_of(match).shelf.record(match, done);
}

void Host::peek(const std::string& match, const Shelf::Callback<Game>& done) {
  shard_of(match).shelf.load(match, done);
}

void Host::check_leases() {
  for (Shard& shard : shards_) {
    shard.loop->post([&shard] {
      // A match that turns its jobs away may bring others into the map.
      for (const auto& entry : shard.matches) shard.loop->post([match = entry.second.match] { match->check_lease(); });
    });
  }
}

void Host::list(const store::Query& query, Loop& loop, std::function<void(const MatchPage&)> done) {
  journal_.run([query, &loop, done = std::move(done)](store::Store& store) mutable {
    loop.post([page = find_page(store, query), done = std::move(done)] { done(page); });
  });
}

Host::Shard& Host::shard_of(const std::string& match) {
  return shards_[std::hash<std::string>{}(match) % shards_.size()];
}

void Host::hand_over(Shard& shard, const std::string& id, bool is_new, Job job) {
  Resident& resident = shard.matches[id];
  if (!resident.match) {
    resident = {std::make_shared<Match>(id, shard.shelf, is_new), job.asker ? job.asker->address() : ""};
    ++matches_in_memory_;
    loaded_.add(resident.address, 1);
  }
  resident.match->submit(std::move(job));
}

bool Host::lets_go(const Resident& resident) {
  if (!resident.match->can_unload()) return false;
  resident.match->release();
  --matches_in_memory_;
  loaded_.add(resident.address, -1);
  return true;
}

void Host::forget_if_unused(const std::string& match) {
  auto& matches = shard_of(match).matches;
  if (const auto found = matches.find(match); found != matches.end() && lets_go(found->second)) matches.erase(found);
}

void Host::sweep(Shard& shard) {
  std::erase_if(shard.matches, [this](const auto& entry) { return lets_go(entry.second); });
  shard.loop->at(shard.loop->now() + sweep_interval, [this, &shard] { sweep(shard); });
}

}  // namespace fray::host
