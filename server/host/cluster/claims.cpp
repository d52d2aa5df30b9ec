#include "fray/host/cluster/claims.hpp"

#include <utility>

#include <spdlog/spdlog.h>

#include "fray/support/text.hpp"

namespace fray::host::cluster {
namespace {

void attempt(std::string_view what, const std::function<void()>& work) {
  try {
    work();
  } catch (const std::exception& fault) {
    spdlog::error("cannot {} matches: {}", what, printable(fault.what()));
  }
}

}  // namespace

void Claims::claim(const std::string& match, store::NodeId node, Done done) {
  add([&](Batch& batch) {
    batch.claims[node].matches.push_back(match);
    batch.claims[node].dones.push_back(std::move(done));
  });
}

void Claims::release(store::Holding holding) {
  add([&](Batch& batch) { batch.releases.push_back(std::move(holding)); });
}

void Claims::add(const std::function<void(Batch&)>& change) {
  std::unique_lock lock(mutex_);
  const bool is_first = !waiting_;
  change(is_first ? waiting_.emplace() : *waiting_);
  lock.unlock();
  if (is_first) journal_.run([this](store::Store& store) { send(*store.registry()); });
}

void Claims::send(store::Registry& registry) {
  std::unique_lock lock(mutex_);
  const Batch batch = *std::exchange(waiting_, {});
  lock.unlock();
  if (!batch.releases.empty()) attempt("release", [&] { registry.release(batch.releases); });
  for (const auto& entry : batch.claims) {
    const Requests& requests = entry.second;
    std::vector<store::Claim> claims;
    attempt("claim", [&] { claims = registry.claim(requests.matches, entry.first); });
    for (std::size_t nth = 0; nth < requests.dones.size(); ++nth) {
      requests.dones[nth](claims.empty() ? std::nullopt : std::optional(claims[nth]));
    }
  }
}

}  // namespace fray::host::cluster
