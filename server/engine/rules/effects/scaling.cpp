#include "fray/engine/rules/effects/scaling.hpp"

#include <utility>

#include "fray/engine/rules/actors/health.hpp"
#include "fray/engine/rules/effects/unseen.hpp"

namespace fray::engine {
namespace {

bool is_a_partys_stat(const Term& term) {
  return term.operation == Operation::read && term.property == Property::stat && term.subject != Subject::giver;
}

bool is_read_again(const Term& term) {
  return is_a_partys_stat(term) || term.property == Property::amount ||
         (term.property == Property::full_hp && term.subject != Subject::giver);
}

}  // namespace

void track_scaling(World& world, const Hit& hit, const Modifiers& modifiers, const Entity& user, const Entity& target) {
  if (!hit.amount->reads(Property::stat) || !world.acting.seat || !hit.source.slot || hit.part == no_part) return;
  const Ability& skill = *user.actor().slots[*hit.source.slot].skill;
  if (!skill.cancellable || skill.timing != Timing::at_once || modifiers.roll_dice()) return;
  // A later refusal to fold its ledger again would tell of it.
  if (world.rules().cancels_by_knowledge && is_hidden_from_acting_seat(world, target)) return;

  ScaledFactors& scaled = world.indexes.scaled;
  for (const Term& term : hit.amount->terms()) {
    if (is_a_partys_stat(term))
      scaled.by_stats_of.emplace(term.subject == Subject::target ? target.id : user.id, scaled.list.size());
  }
  const Evaluator evaluator = rolling(world);
  const Scope scope{user, target, hit.occasion, hit.aim};
  const Formula watched = evaluator.fixed(*hit.amount, scope, is_a_partys_stat);
  scaled.list.push_back({target.id, hit, evaluator.fixed(*hit.amount, scope, is_read_again), watched,
                         estimating(world).exact(watched, scope), modifiers.fixed(evaluator, is_read_again)});
}

void rescale(World& world, const Entity& changed) {
  const Evaluator evaluator = estimating(world);
  const auto& index = world.indexes.scaled.by_stats_of;
  for (auto entry = index.lower_bound({changed.id, 0}); entry != index.end() && entry->first == changed.id; ++entry) {
    Scaled& scaled = world.indexes.scaled.list[entry->second];
    const Hit& hit = scaled.hit;
    // Under loose turns it may have left the battle in an ally's turn.
    if (std::as_const(world).find(scaled.target) == nullptr) continue;
    Entity& target = world.get(scaled.target);
    const Entity& user = world.get(hit.source.by);
    const Number value = evaluator.exact(scaled.watched, {user, target});
    if (std::exchange(scaled.value, value) == value) continue;
    if (world.step.edits) world.step.edits->scaled.push_back(entry->second);

    Factor anew;
    const Hp base = percent_of(evaluator.amount(scaled.amount, {user, target}), hit.percent);
    const Hp asked = Modifiers(world, scaled.modifiers, hit, user, target).apply(evaluator, base, &anew);
    if (ledger_to_change(world, target).update(hit.source, hit.part, asked, anew.modifications)) {
      publish_ledger(world, target);
    } else {
      world.step.action.refold_failed = true;
    }
  }
}

}  // namespace fray::engine
