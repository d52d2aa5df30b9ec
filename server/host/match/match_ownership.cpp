#include <stdexcept>

#include "fray/host/base/limits.hpp"
#include "fray/host/match/failures.hpp"
#include "fray/host/match/match.hpp"

// In a cluster: how a match comes to be this node's, and stops being so.
namespace fray::host {

void Match::check_lease() {
  if (has_lost_lease()) work();
}

void Match::release() {
  if (fence_.node != 0) environment_.ownership->release({id_, std::exchange(fence_, {})});
}

// Every load begins with a new fence. So a commit whose answer was lost is either read back, or can never land.
void Match::claim() {
  Ownership& ownership = *environment_.ownership;
  const store::NodeId node = ownership.node(now());
  if (node == 0) return redirect_jobs(ownership.redirect_to_any_node());
  if (state_.is(MatchState::fresh)) {
    fence_ = {node};
    return read();
  }
  state_.become(MatchState::claiming);
  auto done = [self = shared_from_this(), payer = share(), node](const std::optional<store::Claim>& answer) {
    self->environment_.queue.post(payer, [self, node, answer] {
      self->claimed(node, answer);
      self->work();
      if (self->fence_.node == 0) self->environment_.on_missing(self->id_);
    });
  };
  ownership.claim(id_, node, std::move(done));
}

void Match::claimed(store::NodeId node, const std::optional<store::Claim>& claim) {
  using enum store::Claim::Outcome;
  require(state_.is(MatchState::claiming), "only a claim under way can end");
  if (!claim) {
    unload();
    return refuse_job(unreadable_store());
  }
  if (claim->outcome == taken) return redirect_jobs({claim->owner});
  // Under another lease, its followers may have missed what another owner did.
  if (fence_.node != node) audience_.tell_match_moved();
  if (claim->outcome == granted) {
    fence_ = claim->fence;
    if (claim->was_orphan) time_lost_ = environment_.ownership->lease() + limits::grace;
    return read();
  }
  // The store has no such match. It becomes this node's only if the job makes it.
  const bool will_be_made = jobs_.has_current() && jobs_.current().make;
  fence_ = {will_be_made ? node : 0};
  state_.become(MatchState::loading);
  loaded({});
}

// A node that was paused finds this out from its own clock, before it shows anyone a state that may be out of date.
bool Match::has_lost_lease() const { return fence_.node != 0 && environment_.ownership->node(now()) != fence_.node; }

void Match::give_up_ownership() {
  fence_ = {};
  audience_.tell_match_moved();
  if (jobs_.has_answer() || state_.is(MatchState::created)) {
    return recover_from(std::runtime_error("its node's lease ran out during a request"));
  }
  unload();
}

void Match::redirect_jobs(const Redirect& redirect) {
  fence_ = {};
  unload();
  audience_.tell_match_moved();
  const protocol::Error error(protocol::code::unavailable, "no server can take this match just now; send it again");
  for (const Job& job : jobs_.take_all()) job.finish(*this, with_redirect(job.refuse(error), redirect));
}

}  // namespace fray::host
