#include "fray/engine/effects/effect.hpp"
#include "fray/engine/health.hpp"

namespace fray::engine::effects {
namespace {

class HpEffect final : public Effect {
 public:
  HpEffect(Change change, EffectFields& fields) : change_(change), amount_(fields.amount(name_of(change))) {}

  void apply(const Impact& impact) const override {
    const Hp asked = amount_.resolve(impact.world.roller(impact.user), impact.target.actor().ledger.max_hp());
    add_factor(impact.world, impact.target, {change_, asked, impact.source, impact.part});
  }

  bool rolls_dice() const override { return amount_.dice.is_random(); }

 private:
  Change change_;
  Amount amount_;
};

}  // namespace

std::unique_ptr<Effect> damage(EffectFields& fields) { return std::make_unique<HpEffect>(Change::damage, fields); }
std::unique_ptr<Effect> drain(EffectFields& fields) { return std::make_unique<HpEffect>(Change::drain, fields); }
std::unique_ptr<Effect> heal(EffectFields& fields) { return std::make_unique<HpEffect>(Change::heal, fields); }

}  // namespace fray::engine::effects
