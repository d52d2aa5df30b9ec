#include "fray/engine/rules/modifiers.hpp"

#include <algorithm>

#include "fray/engine/rules/actors/belongings.hpp"
#include "fray/engine/rules/effects/unseen.hpp"

namespace fray::engine {
namespace {

// In a blow it is the weapon, if there is one.
Reference at_work_in(const Hit& hit) {
  const Reference& item = hit.occasion.item;
  return hit.source.what == nullptr || hit.source.what == item.what ? item : Reference{hit.source.what};
}

bool changes_the_amount(Method method) { return method != Method::redirect && method != Method::absorb; }

Number modified(Method method, const Number& amount, const Number& value) {
  if (method == Method::replace) return value;
  return method == Method::add ? amount + value : amount * value;
}

Hp take_from_shield(World& world, Entity& bearer, const Definition* kind, Hp most) {
  const auto status = std::ranges::find(bearer.actor().statuses, kind, &StatusInstance::kind);
  const Hp share = status != bearer.actor().statuses.end() ? std::min(status->shield, most) : 0;
  if (share == 0) return 0;
  status->shield -= share;
  world.note(bearer, aspect::statuses);
  return share;
}

Hp take_from_resource(World& world, Entity& holder, const Resource& resource, Hp most) {
  note_secret(world, only(holder.team));
  const Hp share = std::min(count_of(holder.actor().resources, resource), most);
  gain(world, holder, resource, -share);
  return share;
}

}  // namespace

const DamageType* type_of(const Pack& pack, const Hit& hit) {
  if (hit.change != Change::damage) return nullptr;
  return hit.type != nullptr ? hit.type : pack.default_damage_type;
}

Occasion occasion_of(const Pack& pack, const Hit& hit) {
  return {.source = at_work_in(hit), .type = type_of(pack, hit), .cause = hit.source.cause, .critical = hit.critical};
}

Modifiers::Modifiers(const World& world, Modified what, const Hit& hit, const Entity& user, const Entity& target)
    : pack_(world.pack()), hit_(hit), user_(user), target_(target) {
  const bool may_be_held = pack_.uses.modified.has(what);
  if (may_be_held && hit.source.by != EntityId::none)
    each_holding(world, user, [&](const Holding& holding) { add(holding, what, Party::dealing); });
  if (const DamageType* type = what == Modified::damage ? type_of(pack_, hit) : nullptr)
    add({&type->passives, Owner::damage_type, type}, what, {});
  if (may_be_held) each_holding(world, target, [&](const Holding& holding) { add(holding, what, Party::taking); });
}

Modifiers::Modifiers(const World& world, const Fixed& fixed, const Hit& hit, const Entity& user, const Entity& target)
    : pack_(world.pack()), hit_(hit), user_(user), target_(target) {
  for (const auto& [modifier, it] : fixed) stages_.push_back({&modifier, {nullptr, it.owner, it.what, it.known_to}});
}

void Modifiers::add(const Holding& holding, Modified what, std::optional<Party> party) {
  for (const Modifier& modifier : holding.passives->modifiers) {
    if (modifier.of != what || modifier.party != party.value_or(modifier.party)) continue;
    if (!passes_filter(modifier.tag, at_work_in(hit_).what)) continue;
    const auto order = [](const Stage& stage) { return stage.modifier->order; };
    stages_.insert(std::ranges::upper_bound(stages_, modifier.order, {}, order), {&modifier, holding});
  }
}

auto Modifiers::in_scope(const Stage& stage, const Number& amount, auto&& use) const {
  const bool is_dealers = stage.modifier->party == Party::dealing;
  const Entity& self = is_dealers ? user_ : target_;
  const Occasion occasion = stage.holding.own(occasion_of(pack_, hit_), self);
  return use(Scope{self, is_dealers ? target_ : user_, occasion, target_.at, &amount});
}

Modification Modifiers::modification_of(const Stage& stage, Hp left) {
  const auto& [modifier, holding] = stage;
  if (modifier->credited != nullptr) return {Owner::stat, modifier->credited, modifier->method, left};
  return {holding.owner, holding.what, modifier->method, left, holding.known_to};
}

bool Modifiers::roll_dice() const {
  return std::ranges::any_of(stages_, [](const Stage& stage) {
    const Modifier& modifier = *stage.modifier;
    return modifier.value.rolls_dice() || (modifier.condition && modifier.condition->rolls_dice());
  });
}

const Entity* Modifiers::redirect(const Evaluator& evaluator, Factor* factor) const {
  if (!pack_.uses.redirects) return nullptr;
  for (const Stage& stage : stages_) {
    const Modifier& modifier = *stage.modifier;
    if (modifier.method != Method::redirect) continue;
    const Entity* other = in_scope(stage, 0, [&](const Scope& scope) -> const Entity* {
      const Entity* to = modifier.to == Subject::self ? &scope.self : &scope.target;
      if (modifier.to == Subject::giver) to = evaluator.world().find(stage.holding.giver);
      const bool is_possible = to != nullptr && to->alive() && to->id != target_.id;
      return is_possible && evaluator.holds(modifier.condition, scope) ? to : nullptr;
    });
    if (other == nullptr) continue;
    if (factor != nullptr) factor->modifications.push_back(modification_of(stage, 0));
    return other;
  }
  return nullptr;
}

Hp Modifiers::apply(const Evaluator& evaluator, Hp amount, Factor* factor) const {
  if (stages_.empty()) return amount;
  Number exact = amount;
  for (const Stage& stage : stages_) {
    const Modifier& modifier = *stage.modifier;
    if (!changes_the_amount(modifier.method)) continue;
    const std::optional<Number> value = in_scope(stage, exact, [&](const Scope& scope) {
      return evaluator.holds(modifier.condition, scope) ? std::optional(evaluator.exact(modifier.value, scope))
                                                        : std::nullopt;
    });
    if (!value) continue;
    if (modifier.method == Method::stop) {
      if (factor == nullptr) return 0;
      factor->blocked = true;
      factor->modifications.push_back(modification_of(stage, 0));
      break;
    }
    const Number before =
        std::exchange(exact, std::clamp<Number>(modified(modifier.method, exact, *value), 0, limits::hp));
    if (factor != nullptr && exact != before)
      factor->modifications.push_back(modification_of(stage, exact.within(0, limits::hp)));
  }
  return exact.within(0, limits::hp);
}

void Modifiers::absorb(World& world, Factor& factor) const {
  for (const Stage& stage : stages_) {
    const Modifier& modifier = *stage.modifier;
    const Hp left = factor.asked - factor.absorbed;
    if (modifier.method != Method::absorb || left == 0) continue;
    if (!in_scope(stage, left, [&](const Scope& scope) { return rolling(world).holds(modifier.condition, scope); }))
      continue;
    Entity& target = world.get(target_.id);
    const Hp share = modifier.resource != nullptr ? take_from_resource(world, target, *modifier.resource, left)
                                                  : take_from_shield(world, target, stage.holding.what, left);
    factor.absorbed += share;
    if (share > 0) factor.modifications.push_back(modification_of(stage, left - share));
  }
}

Modifiers::Fixed Modifiers::fixed(const Evaluator& evaluator, bool (*stays)(const Term&)) const {
  Fixed all;
  for (const Stage& stage : stages_) {
    if (!changes_the_amount(stage.modifier->method)) continue;
    Modifier& modifier = all.emplace_back(*stage.modifier, modification_of(stage, 0)).first;
    in_scope(stage, 0, [&](const Scope& scope) {
      modifier.value = evaluator.fixed(modifier.value, scope, stays);
      if (modifier.condition) modifier.condition = evaluator.fixed(*modifier.condition, scope, stays);
    });
  }
  return all;
}

}  // namespace fray::engine
