#pragma once

#include "fray/engine/world/world.hpp"
#include "fray/simulate/summary.hpp"

namespace fray::simulate {

// Adds up what each skill did in one battle.
class OutputCounter {
 public:
  // After every step.
  void read(const engine::World& world);
  std::map<Means, Output> finish() &&;

 private:
  void note(const engine::Entity& entity);
  void count(const engine::Event& event);
  void commit();
  Output& output_of(const engine::Source& source);

  // A shot may land after its owner has left the battle.
  std::map<engine::EntityId, std::string_view> kinds_;
  // A rescale or a dispel may still change these, so they count only when their ledger is settled.
  std::vector<engine::Factor> open_;
  std::map<Means, Output> outputs_;
};

}  // namespace fray::simulate
