#include "fray/host/host.hpp"

#include <spdlog/spdlog.h>

#include "fray/host/match/alarms.hpp"
#include "fray/host/match/retention.hpp"
#include "fray/host/session/remote_session.hpp"
#include "fray/support/text.hpp"

namespace fray::host {
namespace {

constexpr std::chrono::seconds accounts_interval{2};

MatchPolicy policy_of(const Settings& settings) {
  return {.keeps_secrets = settings.locks.recordings,
          .feeds_every_turn = settings.has_backend,
          .hurry_delay = settings.hurry_delay,
          .bot_kind = settings.bot_kind};
}

}  // namespace

Host::Host(std::span<Loop* const> loops, store::Journal& journal, const std::vector<PackPointer>& packs, Tokens tokens,
           Settings settings, cluster::Cluster* cluster)
    : settings_(std::move(settings)),
      accounts_(settings_.quotas, static_cast<int>(loops.size())),
      admission_(tokens, settings_.admission),
      library_(packs, /*replays_own_packs=*/settings_.served_recordings.is_private),
      outages_(*loops.front(), /*is_in_cluster=*/cluster != nullptr),
      matches_(loops, {journal, library_, accounts_, outages_, policy_of(settings_), cluster}),
      matchmaker_(*loops.front(), matches_, library_, journal, /*is_in_cluster=*/cluster != nullptr),
      notices_(*loops.front(), journal),
      replays_(matches_, settings_.served_recordings, policy_of(settings_).keeps_secrets),
      services_{.requests_per_second = settings_.requests_per_second,
                .heartbeat = settings_.heartbeat,
                .locks = settings_.locks,
                .journal = journal,
                .accounts = accounts_,
                .admission = admission_,
                .library = library_,
                .matches = matches_,
                .matchmaker = matchmaker_,
                .notices = notices_,
                .replays = replays_,
                .cluster = cluster} {
  keep_alarms(*loops.front(), journal, outages_, matches_, cluster);
  loops.front()->post([this, &journal, &loop = *loops.front()] {
    keep_accounts(loop);
    keep_unlisting(loop, journal);
    const bool has_retention = settings_.retention > std::chrono::seconds::zero();
    keep_forgetting_turns(
        loop, journal,
        has_retention && settings_.retention < limits::turns_kept ? settings_.retention : limits::turns_kept);
    if (has_retention) keep_pruning(loop, journal, settings_.retention);
  });
}

void Host::join_cluster(std::string address, cluster::CallHandler serve_call, Loop::Task joined) {
  const auto make_proxy = [this](Loop& loop, const std::string& client_address, cluster::ReturnChannel channel) {
    return std::make_shared<RemoteSession>(services_, loop, client_address, std::move(channel));
  };
  cluster()->start(matches_, std::move(address), {make_proxy, std::move(serve_call)}, std::move(joined));
}

void Host::keep_accounts(Loop& loop) {
  accounts_.forget_settled(loop.now());
  journal().read([this, &loop](store::Store& store) {
    try {
      accounts_.totals().set_store(store.usage(), /*is_in_memory=*/!store.waits());
    } catch (const std::exception& fault) {
      spdlog::debug("cannot measure the store: {}", printable(fault.what()));
    }
    loop.post([this, &loop] { loop.at(loop.now() + accounts_interval, [this, &loop] { keep_accounts(loop); }); });
  });
}

}  // namespace fray::host
