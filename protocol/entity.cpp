#include "fray/protocol/entity.hpp"

namespace fray::protocol {

bool Entity::is_actor() const { return type == "actor"; }

Cell Entity::cell() const { return {static_cast<int>(at[0]), static_cast<int>(at[1])}; }

Point Entity::position(double tick) const {
  const double flown = tick - static_cast<double>(since);
  return {at[0] + (velocity[0] * flown), at[1] + (velocity[1] * flown)};
}

}  // namespace fray::protocol
