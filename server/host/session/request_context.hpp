#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <utility>

#include "fray/host/session/session.hpp"

namespace fray::host {

// What a handler returns: the request's answer, or `answered_later` if a job will give it.
using Handled = std::optional<Answer>;
inline constexpr std::nullopt_t answered_later = std::nullopt;

// A session's open request, as its handler sees it. It lasts only for the handler's call, so no job may capture it.
// Whatever is missing or not allowed is thrown as a protocol::Error.
struct RequestContext {
  const Services& services() const { return session.services(); }
  const Locks& locks() const { return services().locks; }
  const Player& player() const { return *session.player(); }
  Account& account() const { return session.account(); }
  Time now() const { return session.loop().now(); }

  const Following& following() const;
  engine::Seat seat() const;
  const WatcherPointer& watcher() const;

  // Call this first if the request reads the store or makes a match. Those queues are shared by all addresses, so each
  // has only a few permits in them. If it returns false, return `answered_later`: the handler will be called again.
  [[nodiscard]] bool take_permit() const { return session.take_permit(id, line); }
  // Call this if repeating the request could fill the store.
  void check_storing() const { account().check_storing(Need::going_on, now()); }
  // For a match that the request may bring into memory. Returns its code without the spaces and small letters typed.
  std::string admit_to(std::string_view match) const;

  // A job that answers this request. `work` takes a LiveMatch and the Job, and returns an Answer.
  Job job(decltype(Job::run) work = nullptr) const { return {session.shared_from_this(), id, std::move(work)}; }
  Handled submit(const std::string& match, Job&& job) const;

  // To the match that the session follows, on whichever node that is.
  template <class Work>
  Handled submit_to_followed(Work work) const {
    const Following& followed = following();
    if (session.relay_to_owner()) return answered_later;
    return submit(followed.match, job([held = followed.seat, work = std::move(work)](LiveMatch& live, const Job& self) {
                    check_still_seated(live, self, held);
                    return work(live, self);
                  }));
  }

  Session& session;
  // As JSON, or empty.
  const std::string& id;
  std::string_view line;

 private:
  static void check_still_seated(const LiveMatch& live, const Job& job, Place seat);
};

}  // namespace fray::host
