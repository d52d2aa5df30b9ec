#include "fray/host/lobby/matchmaker.hpp"

#include <spdlog/spdlog.h>

#include "fray/host/lobby/lists.hpp"
#include "fray/host/lobby/planning.hpp"
#include "fray/host/lobby/seating.hpp"
#include "fray/host/match/redirect.hpp"
#include "fray/support/text.hpp"

namespace fray::host {
namespace {

namespace code = protocol::code;

// A match that refuses a seeker leaves the pool, so each try is at another one.
constexpr int most_tries = 16;
// Long enough for the agreed match to reach the pool, and too short for it to be removed and its code used again.
constexpr std::chrono::seconds agreement_term{30};

NewMatch plan_quick_match(const OfferedScenario& offered, const Player& player) {
  // Strangers cannot be trusted not to stall each other.
  return plan_match(offered, {.is_public = true, .pausable = false}, player);
}

bool was_not_open(const Answer& answer) {
  if (!answer.refusal) return false;
  const std::string& cause = answer.refusal->code();
  return cause == code::match_full || cause == code::not_found || cause == code::match_damaged;
}

}  // namespace

void Matchmaker::seek(Seeker seeker) {
  loop_.post([this, seeker = std::move(seeker)]() mutable {
    const std::string scenario = seeker.offered.full_name();
    std::list<Seeker>& queue = queues_[scenario];
    queue.push_back(std::move(seeker));
    if (queue.size() == 1) look(scenario);
  });
}

void Matchmaker::look(const std::string& scenario) {
  if (++queues_.at(scenario).front().tries > most_tries) return try_to_join(scenario, {});
  const store::Query query{.among = store::Query::Among::quick_pool, .scenario = scenario, .limit = 1};
  read_page(journal_, query, loop_, [this, scenario](const MatchPage& page) {
    if (page.matches.empty()) return open_match(scenario);
    try_to_join(scenario, page.matches.front().match);
  });
}

void Matchmaker::open_match(const std::string& scenario) {
  if (!is_in_cluster_) return try_to_join(scenario, {});
  journal_.run([this, scenario, stale = queues_.at(scenario).front().agreed](store::Store& store) {
    std::optional<std::string> match;
    try {
      match = store.registry()->agree("quick match " + scenario, stale, new_match_id(), agreement_term);
    } catch (const std::exception& fault) {
      spdlog::error("cannot agree on a quick match: {}", printable(fault.what()));
    }
    loop_.post([this, scenario, match] {
      queues_.at(scenario).front().agreed = match.value_or("");
      try_to_join(scenario, match);
    });
  });
}

void Matchmaker::try_to_join(const std::string& scenario, const std::optional<std::string>& match) {
  const Seeker& seeker = queues_.at(scenario).front();
  Job job = seeker.request;
  job.run = [this, wanted = jobs::SeatRequest{seeker.player, seeker.class_name}](LiveMatch& live, const Job& self) {
    return jobs::join_quickly(live, self, wanted, library_);
  };
  const auto intercept = std::bind_front(&Matchmaker::goes_on, this, scenario, match.has_value());
  const PortableRequest rest{PortableRequest::Kind::quick_seat, job.id, seeker.class_name, {match.value_or("")}};
  job.done = [intercept, rest](Match& /*match*/, const Job& self, const Answer& answer) {
    if (answer.redirect && !answer.redirect->is_guess && !rest.following.match.empty()) {
      return self.reply(with_redirect(answer, Redirect{answer.redirect->node, false, rest, intercept}));
    }
    if (!intercept(answer)) self.reply(with_redirect(answer, {}));
  };
  if (!match) return matches_.create(plan_quick_match(seeker.offered, seeker.player), std::move(job));
  if (match == seeker.agreed) {
    job.make = [id = *match, offered = seeker.offered, player = seeker.player] {
      return std::make_unique<MatchRecord>(id, plan_quick_match(offered, player));
    };
  }
  matches_.submit(*match, std::move(job));
}

bool Matchmaker::goes_on(const std::string& scenario, bool may_retry, const Answer& answer) {
  const bool again = may_retry && was_not_open(answer);
  loop_.post([this, scenario, again] {
    if (again) return look(scenario);
    serve_next(scenario);
  });
  return again;
}

void Matchmaker::serve_next(const std::string& scenario) {
  std::list<Seeker>& queue = queues_.at(scenario);
  queue.pop_front();
  if (!queue.empty()) return look(scenario);
  queues_.erase(scenario);
}

}  // namespace fray::host
