#include "fray/host/cluster/cluster.hpp"
#include "fray/host/match/failures.hpp"
#include "fray/host/match/match.hpp"

// How a match comes to be this node's, and stops being so.
namespace fray::host {

void Match::check_lease() {
  if (!has_lost_lease()) return;
  woken_ = true;
  work();
}

void Match::release() {
  if (fence_.node != 0) loader_.cluster()->claims().release({id_, std::exchange(fence_, {})});
}

// Every load begins with a new fence. So a commit whose answer was lost is either read back, or can never land.
void Match::claim() {
  cluster::Cluster& cluster = *loader_.cluster();
  const store::NodeId node = cluster.membership().node(now());
  if (node == 0) return redirect_jobs(cluster.redirect_to_any_node());
  if (is_new_) {
    fence_ = {node};
    return read();
  }
  busy_ = true;
  cluster.claims().claim(id_, node,
                         [self = shared_from_this(), payer = share(), node](const std::optional<store::Claim>& answer) {
                           self->loader_.queue().post(payer, [self, node, answer] {
                             self->busy_ = false;
                             self->claimed(node, answer);
                             self->work();
                             if (self->fence_.node == 0) self->loader_.note_missing(self->id_);
                           });
                         });
}

void Match::claimed(store::NodeId node, const std::optional<store::Claim>& claim) {
  using enum store::Claim::Outcome;
  if (!claim) {
    return loaded({.failure = unreadable_store()});
  }
  if (claim->outcome == taken) return redirect_jobs({claim->owner});
  // Under another lease, its followers may have missed what another owner did.
  if (fence_.node != node) audience_.tell_match_moved();
  if (claim->outcome == granted) {
    fence_ = claim->fence;
    return read();
  }
  fence_ = {job_ && job_->make ? node : 0};
  loaded({});
}

// A paused node finds this out from its own clock, before it shows anyone a state that may have passed.
bool Match::has_lost_lease() const {
  return fence_.node != 0 && loader_.cluster()->membership().node(now()) != fence_.node;
}

void Match::give_up_ownership() {
  fence_ = {};
  audience_.tell_match_moved();
  if (answer_ || is_unborn_) return discard_record(std::runtime_error("its node's lease ran out during a request"));
  drop_live();
}

void Match::redirect_jobs(const Redirect& redirect) {
  fence_ = {};
  is_new_ = false;
  audience_.tell_match_moved();
  const protocol::Error error(protocol::code::unavailable, "no server can take this match just now; send it again");
  std::vector<Job> jobs = std::exchange(waiting_, {});
  if (job_) jobs.insert(jobs.begin(), *std::exchange(job_, {}));
  for (const Job& job : jobs) job.finish(*this, with_redirect(job.refuse(error), redirect));
}

// If making a match fails, another node may have made it first. So its job stays, to find that out.
bool Match::looks_again() {
  if (!std::exchange(is_unborn_, false) || loader_.cluster() == nullptr) return false;
  job_->make = []() -> std::unique_ptr<MatchRecord> { throw store::StoreError("it could not be created"); };
  return true;
}

}  // namespace fray::host
