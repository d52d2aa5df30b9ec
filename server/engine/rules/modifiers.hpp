#pragma once

#include <vector>

#include <boost/container/small_vector.hpp>

#include "fray/engine/model/hit.hpp"
#include "fray/engine/rules/formulas/evaluator.hpp"
#include "fray/engine/rules/holdings.hpp"

namespace fray::engine {

// The damage type that counts for it, if any.
const DamageType* type_of(const Pack& pack, const Hit& hit);
// What modifiers and triggers are told of it.
Occasion occasion_of(const Pack& pack, const Hit& hit);

// The modifiers that bear on one hit, in their order. Of equals, the dealer's come first, then the damage type's, and
// then the target's. The hit and both entities must outlive it.
class Modifiers {
 public:
  using Fixed = std::vector<std::pair<Modifier, Modification>>;

  Modifiers(const World& world, Modified what, const Hit& hit, const Entity& user, const Entity& target);
  // Those that `fixed` gave, which must outlive it too.
  Modifiers(const World& world, const Fixed& fixed, const Hit& hit, const Entity& user, const Entity& target);

  bool empty() const { return stages_.empty(); }
  bool roll_dice() const;

  // Each of these three adds to the factor what it did. The first gives the actor who takes the hit instead, if any.
  const Entity* redirect(const Evaluator& evaluator, Factor* factor) const;
  // Works in exact fractions, never below 0, and rounds down once. It gives 0 for a hit that is stopped, unless it has
  // a factor to mark as blocked.
  Hp apply(const Evaluator& evaluator, Hp amount, Factor* factor) const;
  // Uses up the target's shields and resources.
  void absorb(World& world, Factor& factor) const;

  // Those that `apply` goes through, with all that they read fixed but for the terms that `stays` holds for.
  Fixed fixed(const Evaluator& evaluator, bool (*stays)(const Term&)) const;

 private:
  struct Stage {
    const Modifier* modifier = nullptr;
    Holding holding;
  };

  void add(const Holding& holding, Modified what, std::optional<Party> party);
  // Calls `use` with the scope of that stage's formulas.
  auto in_scope(const Stage& stage, const Number& amount, auto&& use) const;
  static Modification modification_of(const Stage& stage, Hp left);

  const Pack& pack_;
  const Hit& hit_;
  const Entity& user_;
  const Entity& target_;
  boost::container::small_vector<Stage, 4> stages_;
};

}  // namespace fray::engine
