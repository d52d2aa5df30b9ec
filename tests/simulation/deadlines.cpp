#include "deadlines.hpp"

#include "fray/host/base/limits.hpp"
#include "fray/host/cluster/limits.hpp"
#include "fray/host/match/archive.hpp"

namespace fray::simulation {

void Deadlines::add(const store::Entry& entry) {
  host::Agenda next = host::Agenda::restore(entry.agenda);
  // Its writer may not have heard of the latest outage.
  if (entry.outages < outages_) next.postpone(outages_ - entry.outages);
  const host::Agenda& promised = promised_[entry.match];
  if (!entry.steps.empty() && !entry.creation) {
    const engine::Input input = host::stored_input(entry.steps.front()).input;
    const auto* timeout = std::get_if<engine::Timeout>(&input);
    const host::Agenda::Turn* turn = timeout != nullptr ? promised.turn_of(timeout->seat) : nullptr;
    if (turn != nullptr && turn->deadline) {
      schedule_.count("stored deadlines that fired");
      schedule_.require(entry.time >= *turn->deadline, "a turn of match {} expired before its deadline", entry.match);
    }
  }
  // Without a step the turns are the same ones, whatever has befallen the match since.
  for (const host::Agenda::Turn& turn : next.turns) {
    const host::Agenda::Turn* before = agendas_[entry.match].turn_of(turn.which.seat);
    if (!entry.steps.empty() || before == nullptr || !before->deadline || !turn.deadline) continue;
    const Duration moved = *turn.deadline - *before->deadline;
    if (moved > Duration::zero()) schedule_.count("deadlines moved by a failover or a failed write");
    schedule_.require(moved <= host::cluster::limits::lease + host::limits::grace &&
                          *turn.deadline >= promised.turn_of(turn.which.seat)->deadline.value() - 1ms,
                      "a deadline of match {} moved by {} ms", entry.match, moved / 1ms);
  }
  agendas_[entry.match] = next;
  promised_[entry.match] = std::move(next);
}

void Deadlines::note_outages(std::chrono::milliseconds outages) {
  if (outages == outages_) return;
  schedule_.count("outages that moved the deadlines");
  for (auto& entry : agendas_) entry.second.postpone(outages - outages_);
  outages_ = outages;
}

void Deadlines::check_none_is_overdue() const {
  for (const auto& [match, agenda] : agendas_) {
    for (const host::Agenda::Turn& turn : agenda.turns) {
      schedule_.require(turn.deadline.value_or(Date::max()) > schedule_.date() - 1s,
                        "a deadline of match {} has passed, and nothing happened", match);
    }
  }
}

}  // namespace fray::simulation
