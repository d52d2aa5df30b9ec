#include "fray/host/lobby/rematch.hpp"

#include "fray/host/lobby/planning.hpp"
#include "fray/host/lobby/seating.hpp"
#include "fray/host/match/jobs.hpp"
#include "fray/host/match/redirect.hpp"

namespace fray::host::jobs {
namespace {

NewMatch plan(const Library& library, const replay::Origin& origin, const MatchMetadata& metadata,
              const Player& creator) {
  return plan_rematch(library.successor(origin), origin, metadata, creator);
}

}  // namespace

// The old match stores the new one's id first, and whoever then finds it missing makes it. So there is only ever one.
Job rematch(Job request, MatchDirectory& matches, const Library& library, Player player) {
  request.run = [&library, player](LiveMatch& live, const Job& job) {
    MatchRecord& record = live.record();
    // A backend's heroes have changed since, and its rewards would be earned twice.
    if (record.metadata().terms.by_backend())
      throw protocol::Error(protocol::code::unauthorized, "ask the game's backend for another match");
    require_status(record, engine::Phase::finished, "a rematch");
    if (record.metadata().rematch.empty()) {
      // Nobody is told of a rematch that cannot be made.
      plan(library, record.origin(), record.metadata(), player);
      record.change_metadata().rematch = new_match_id();
      live.announce();
    }
    return job.ok();
  };
  request.done = [&matches, &library, player = std::move(player)](Match& match, const Job& job, const Answer& answer) {
    if (answer.refusal) return job.reply(answer);
    const MatchRecord& old = match.record();
    Job joining{job.asker, job.id};
    joining.run = [player](LiveMatch& next, const Job& self) {
      return join(next, self, {player}, /*names_match=*/true);
    };
    joining.make = [&library, origin = old.origin(), metadata = old.metadata(), player] {
      return std::make_unique<MatchRecord>(metadata.rematch, plan(library, origin, metadata, player));
    };
    joining.done = [id = old.metadata().rematch](Match& /*match*/, const Job& self, const Answer& joined) {
      if (!joined.redirect || joined.redirect->is_guess) return self.reply(joined);
      self.reply(with_redirect(
          joined, Redirect{.node = joined.redirect->node,
                           .remainder = PortableRequest{PortableRequest::Kind::rematch_seat, self.id, "", {id}}}));
    };
    matches.submit(old.metadata().rematch, std::move(joining));
  };
  return request;
}

}  // namespace fray::host::jobs
