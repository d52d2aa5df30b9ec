#include "fray/host/match/match_directory.hpp"

#include <algorithm>

namespace fray::host {
namespace {

constexpr std::chrono::seconds sweep_interval{5};

}  // namespace

MatchDirectory::Shard::Shard(MatchDirectory& directory, Loop& loop, const Parts& parts)
    : queue(loop, parts.accounts.totals()),
      loader(queue, parts.journal, parts.library, parts.accounts.totals(), parts.outages),
      environment{.queue = queue,
                  .loader = loader,
                  .journal = parts.journal,
                  .accounts = parts.accounts,
                  .outages = parts.outages,
                  .policy = parts.policy,
                  .ownership = parts.ownership,
                  // Codes that name nothing must not pile up until the next sweep.
                  .on_missing = [&directory](const std::string& match) { directory.forget_if_unused(match); }} {}

MatchDirectory::MatchDirectory(std::span<Loop* const> loops, const Parts& parts) : accounts_(parts.accounts) {
  for (Loop* loop : loops) shards_.emplace_back(*this, *loop, parts);
  for (Shard& shard : shards_) shard.queue.loop().post([this, &shard] { sweep(shard); });
}

void MatchDirectory::create(NewMatch match, Job job) {
  const std::string id = new_match_id();
  Shard& shard = shard_of(id);
  const SharePointer share = job.share = share_of(job);
  shard.queue.dispatch(share, [this, &shard, id, match = std::move(match), job = std::move(job)]() mutable {
    if (shard.matches.contains(id)) return create(std::move(match), std::move(job));
    job.make = [id, plan = std::move(match)] { return std::make_unique<MatchRecord>(id, plan); };
    hand_over(shard, id, MatchState::fresh, std::move(job));
  });
}

void MatchDirectory::submit(const std::string& match, Job job) {
  Shard& shard = shard_of(match);
  job.share = share_of(job);
  if (shard.queue.is_in_task()) return hand_over(shard, match, MatchState::unloaded, std::move(job));
  const SharePointer share = job.share;
  shard.queue.post(share, [&shard, match, job = std::move(job)]() mutable {
    hand_over(shard, match, MatchState::unloaded, std::move(job));
  });
}

void MatchDirectory::wake(const std::string& match, Loop::Task done) {
  Job job{.run = [](LiveMatch& /*live*/, const Job& /*job*/) { return Answer{}; },
          .done =
              [done = std::move(done)](Match& /*match*/, const Job& /*job*/, const Answer& /*answer*/) {
                if (done) done();
              }};
  job.share = accounts_.alarm_share();
  submit(match, std::move(job));
}

void MatchDirectory::leave(const std::string& match, const PeerPointer& peer) {
  Shard& shard = shard_of(match);
  // Under the peer's share, as its jobs are, so that a later job cannot overtake it.
  FairLoop(shard.queue, peer->share()).dispatch([&shard, match, peer] {
    if (const auto found = shard.matches.find(match); found != shard.matches.end()) found->second.match->leave(*peer);
  });
}

void MatchDirectory::check_leases() {
  for (Shard& shard : shards_) {
    shard.queue.loop().post([&shard] {
      // A task for each, since a match that redirects its jobs may bring others into the map.
      for (const auto& entry : shard.matches) {
        shard.queue.post(entry.second.match->share(), [match = entry.second.match] { match->check_lease(); });
      }
    });
  }
}

FairQueue& MatchDirectory::queue_of(const Loop& loop) {
  return std::ranges::find(shards_, &loop, [](const Shard& shard) { return &shard.queue.loop(); })->queue;
}

MatchDirectory::Shard& MatchDirectory::shard_of(const std::string& match) {
  if (shards_.size() == 1) return shards_.front();
  return shards_[std::hash<std::string>{}(match) % shards_.size()];
}

void MatchDirectory::hand_over(Shard& shard, const std::string& id, MatchState first, Job&& job) {
  Entry& entry = shard.matches[id];
  if (!entry.match) {
    const AccountPointer& account = job.share->account();
    entry = {std::make_shared<Match>(id, shard.environment, account, first), account};
    account->add_loaded(1);
  }
  entry.match->submit(std::move(job));
}

void MatchDirectory::forget_if_unused(const std::string& match) {
  auto& matches = shard_of(match).matches;
  const auto found = matches.find(match);
  if (found == matches.end() || !found->second.match->can_unload()) return;
  found->second.match->release();
  found->second.account->add_loaded(-1);
  matches.erase(found);
}

void MatchDirectory::sweep(Shard& shard) {
  // A task for each, since freeing a large match takes time.
  for (const auto& [id, entry] : shard.matches) {
    if (!entry.match->can_unload()) continue;
    shard.queue.post(entry.match->share(), [this, match = id] { forget_if_unused(match); });
  }
  Loop& loop = shard.queue.loop();
  loop.at(loop.now() + sweep_interval, [this, &shard] { sweep(shard); });
}

}  // namespace fray::host
