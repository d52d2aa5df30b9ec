#include "fray/host/session/request_context.hpp"

#include "fray/host/base/random.hpp"

namespace fray::host {

const Following& RequestContext::following() const {
  if (session.following() == nullptr) throw protocol::Error(protocol::code::bad_request, "join a match first");
  return *session.following();
}

engine::Seat RequestContext::seat() const {
  if (!following().seat) throw protocol::Error(protocol::code::unauthorized, "a spectator has no seat");
  return *following().seat;
}

const WatcherPointer& RequestContext::watcher() const {
  if (session.watcher() == nullptr) throw protocol::Error(protocol::code::bad_request, "watch a recording first");
  return *session.watcher();
}

std::string RequestContext::admit_to(std::string_view match) const {
  account().admit_loading();
  return tidy_code(match);
}

Handled RequestContext::submit(const std::string& match, Job&& job) const {
  services().matches.submit(match, std::move(job));
  return answered_later;
}

// The news that a newer connection has taken the seat may still be on its way to the session.
void RequestContext::check_still_seated(const LiveMatch& live, const Job& job, Place seat) {
  if (!seat || live.audience().holds(*job.asker, *seat)) return;
  throw protocol::Error(protocol::code::unauthorized, "a newer connection has taken this seat");
}

}  // namespace fray::host
