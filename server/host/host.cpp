#include "fray/host/host.hpp"

#include <spdlog/spdlog.h>

#include "fray/host/match/retention.hpp"
#include "fray/support/text.hpp"

namespace fray::host {
namespace {

constexpr std::chrono::seconds sweep_interval{5};
constexpr std::chrono::seconds accounts_interval{2};

}  // namespace

Host::Host(std::span<Loop* const> loops, store::Journal& journal, const std::vector<PackPointer>& packs, Tokens tokens,
           Settings settings, cluster::Cluster* cluster)
    : journal_(journal),
      cluster_(cluster),
      library_(packs),
      admission_(tokens, settings.admission),
      settings_(std::move(settings)),
      accounts_(settings_.quotas, static_cast<int>(loops.size())),
      // Codes that name nothing must not pile up until the next sweep.
      parts_{journal_,  library_, accounts_,
             settings_, cluster_, [this](const std::string& match) { forget_if_unused(match); }},
      matchmaker_(*this, *loops.front()) {
  for (Loop* loop : loops) shards_.emplace_back(*loop, parts_);
  for (Shard& shard : shards_) shard.queue.loop().post([this, &shard] { sweep(shard); });
  loops.front()->post([this, &loop = *loops.front()] {
    keep_accounts(loop);
    keep_unlisting(loop, journal_);
    if (settings_.retention > std::chrono::seconds::zero()) keep_pruning(loop, journal_, settings_.retention);
  });
}

FairQueue& Host::queue_of(const Loop& loop) {
  return std::ranges::find(shards_, &loop, [](const Shard& shard) { return &shard.queue.loop(); })->queue;
}

OfferedScenario Host::successor(const replay::Origin& origin) const {
  // Such a server has no packs but its recording's.
  if (settings_.served_recordings.is_private) return {origin.pack, &origin.pack->rules->scenarios.at(origin.scenario)};
  return library_.successor(*origin.pack, origin.scenario);
}

void Host::create(NewMatch match, Job job) {
  const std::string id = new_match_id();
  Shard& shard = shard_of(id);
  const SharePointer share = job.share = share_of(job);
  shard.queue.dispatch(share, [this, &shard, id, match = std::move(match), job = std::move(job)]() mutable {
    if (shard.matches.contains(id)) return create(std::move(match), std::move(job));
    job.make = [id, plan = std::move(match)] { return std::make_unique<MatchRecord>(id, plan); };
    hand_over(shard, id, /*is_new=*/true, std::move(job));
  });
}

void Host::submit(const std::string& match, Job job) {
  Shard& shard = shard_of(match);
  const SharePointer share = job.share = share_of(job);
  shard.queue.dispatch(share, [this, &shard, match, job = std::move(job)]() mutable {
    hand_over(shard, match, /*is_new=*/false, std::move(job));
  });
}

void Host::leave(const std::string& match, const PeerPointer& peer) {
  Shard& shard = shard_of(match);
  // By the way that the peer's jobs take, so that a later one cannot overtake it.
  FairLoop(shard.queue, peer->share()).dispatch([&shard, match, peer] {
    if (const auto found = shard.matches.find(match); found != shard.matches.end()) found->second.match->leave(*peer);
  });
}

void Host::check_leases() {
  for (Shard& shard : shards_) {
    shard.queue.loop().post([&shard] {
      // A match that turns its jobs away may bring others into the map.
      for (const auto& entry : shard.matches) {
        shard.queue.post(entry.second.match->share(), [match = entry.second.match] { match->check_lease(); });
      }
    });
  }
}

void Host::list(const store::Query& query, Loop& loop, std::function<void(const MatchPage&)> done) {
  journal_.read([query, &loop, done = std::move(done)](store::Store& store) mutable {
    loop.post([page = find_page(store, query), done = std::move(done)] { done(page); });
  });
}

Host::Shard& Host::shard_of(const std::string& match) {
  return shards_[std::hash<std::string>{}(match) % shards_.size()];
}

void Host::hand_over(Shard& shard, const std::string& id, bool is_new, Job job) {
  Resident& resident = shard.matches[id];
  if (!resident.match) {
    const AccountPointer& account = job.share->account();
    resident = {std::make_shared<Match>(id, shard.loader, account, is_new), account};
    account->add_loaded(1);
  }
  resident.match->submit(std::move(job));
}

void Host::forget_if_unused(const std::string& match) {
  auto& matches = shard_of(match).matches;
  const auto found = matches.find(match);
  if (found == matches.end() || !found->second.match->can_unload()) return;
  found->second.match->release();
  found->second.account->add_loaded(-1);
  matches.erase(found);
}

void Host::sweep(Shard& shard) {
  // A task for each, since freeing a large match takes time.
  for (const auto& [id, resident] : shard.matches) {
    if (resident.match->can_unload())
      shard.queue.post(resident.match->share(), [this, match = id] { forget_if_unused(match); });
  }
  Loop& loop = shard.queue.loop();
  loop.at(loop.now() + sweep_interval, [this, &shard] { sweep(shard); });
}

void Host::keep_accounts(Loop& loop) {
  accounts_.forget_settled(loop.now());
  journal_.read([this, &loop](store::Store& store) {
    try {
      accounts_.totals().set_store(store.usage(), /*is_in_memory=*/!store.waits());
    } catch (const std::exception& fault) {
      spdlog::debug("cannot measure the store: {}", printable(fault.what()));
    }
    loop.post([this, &loop] { loop.at(loop.now() + accounts_interval, [this, &loop] { keep_accounts(loop); }); });
  });
}

}  // namespace fray::host
