#include "fray/host/rematch.hpp"

#include "fray/host/cluster/detour.hpp"
#include "fray/host/host.hpp"
#include "fray/host/jobs.hpp"
#include "fray/host/seating.hpp"

namespace fray::host::jobs {
namespace {

NewMatch plan(Host& host, const replay::Origin& origin, const Roster& roster, const Player& creator) {
  return plan_rematch(host.successor(origin), origin, roster, creator);
}

}  // namespace

// The old match stores the new one's id first, and whoever then finds it missing makes it. So there is only ever one.
Job rematch(Job request, Host& host, Player player) {
  request.run = [&host, player](Match& match, const Job& job) {
    Game& game = match.table().game();
    // Its heroes have changed since, and its rewards would be earned twice.
    if (game.roster().terms.by_backend())
      throw protocol::Error(protocol::code::unauthorized, "ask the game's backend for another match");
    require_status(game, engine::Phase::finished, "a rematch");
    if (game.roster().rematch.empty()) {
      // Nobody is told of a rematch that cannot be made.
      plan(host, game.origin(), game.roster(), player);
      game.change_roster().rematch = new_match_id();
      match.table().announce();
    }
    return job.ok();
  };
  request.done = [&host, player = std::move(player)](Match& match, const Job& job, const Answer& answer) {
    if (answer.refusal) return job.reply(answer);
    const Game& old = match.table().game();
    Job joining{job.asker, job.id};
    joining.run = [player](Match& next, const Job& self) {
      return join(next.table(), self, {player}, /*names_match=*/true);
    };
    joining.make = [&host, origin = old.origin(), roster = old.roster(), player] {
      return std::make_unique<Game>(roster.rematch, plan(host, origin, roster, player));
    };
    joining.done = [id = old.roster().rematch](Match& /*match*/, const Job& self, const Answer& joined) {
      if (!joined.detour || joined.detour->is_guess) return self.reply(joined);
      self.reply(with_detour(
          joined, Detour{.node = joined.detour->node, .instead = Errand{Errand::Kind::seat, self.id, "", {id}}}));
    };
    host.submit(old.roster().rematch, std::move(joining));
  };
  return request;
}

}  // namespace fray::host::jobs
